"""The inline content of Markdown as runs, and back. A thing is its own source."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from translation.core.languages import Language
from translation.core.literals import LITERAL
from translation.documents import bidi, html_tokens, limits
from translation.documents.html import ABBREVIATIONS, CODE, SCRIPTS, menu_apart
from translation.documents.runs import (
    BREAK,
    HARD,
    HIDDEN,
    TEMPLATE,
    TOKEN,
    Block,
    Run,
    Tag,
    Translated,
    by_tag,
    carve,
    words_of,
)

#: A task's box, or the label of an alert.
_LABEL = re.compile(r"^\[(?:[ xX]|![A-Z]+)\](?: +|$)")
#: A heading's id, or an emoji's name.
_KEPT = re.compile(rf"{TEMPLATE.pattern}|\{{#[\w-]+\}}|(?<!\S):[a-z][a-z_]{{1,30}}:(?!\w)")
#: The label of a callout in any case, and attributes at the end of a block: `{ #id .class }`.
_CALLOUT = re.compile(r"^\[(?:[ xX]|![A-Za-z-]+)\][+-]?(?: +|$)")
_ATTRIBUTES = re.compile(r" ?\{:? ?[#.][^{}]{1,200}\}$")
_WIKI_LINK = re.compile(r"\[\[[^\[\]]{1,200}\]\]")
_TITLE = re.compile(r"""\s["'(](?=[^\s])""")
_SPECIAL = re.compile(r"[\\`*\[\]~]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)|\$(?=[^\s\d])")
_BLOCK_START = re.compile(r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=[#>+=-]))")


@dataclass
class _Link:
    """The end of a link or an image, whose title is a block of its own."""

    target: str
    title: str = ""

    def __str__(self) -> str:
        if not self.title:
            return f"]{self.target}"
        title = re.sub(r'["\\]', r"\\\g<0>", self.title)
        return f']{self.target} "{title}")'


@dataclass
class _Image:
    label: str
    end: _Link

    def __str__(self) -> str:
        return f"![{self.label}{self.end}"


class Inline:
    """The first block is the content; the others are titles and descriptions of images."""

    def __init__(self, token: Token, cell: bool, old: bool) -> None:
        self.kept: Counter[str] = Counter()
        self.blocks: list[Block] = [[]]
        self.defined: list[tuple[str, str]] = []
        self._cell, self._old = cell, old
        self._places: list[_Link | _Image | tuple[html_tokens.Token, str]] = []
        children = token.children or []
        self._closers = _pair_html(children)
        runs = list(self._runs(children))
        if (
            runs
            and (label := (_LABEL if old else _CALLOUT).match(runs[0].text))
            and runs[0].thing is None
        ):
            alone = label.end() == len(runs[0].text) and "!" in label[0] and len(runs) > 1
            rest = [] if alone else [Run(runs[0].text[label.end() :])]
            runs[: 1 + alone] = [Run(HARD, thing=label[0] + "\n" * alone), *rest]
        if not old and runs:
            runs = [piece for run in runs for piece in carve(run, _WIKI_LINK, TOKEN)]
            last = runs[-1]
            if isinstance(last.thing, str) and _ATTRIBUTES.match(last.thing):
                runs[-1] = Run(HARD, thing=last.thing)
            elif not last.tags:
                runs[-1:] = carve(last, _ATTRIBUTES, HARD)
        self.blocks[0] = menu_apart(runs)

    def _runs(self, children: Sequence[Token]) -> Iterator[Run]:
        tags: tuple[Tag, ...] = ()
        ends = set(self._closers.values())
        n = 0
        while n < len(children):
            token = children[n]
            if token.type == "text":
                yield from carve(Run(token.content, tags), _KEPT, TOKEN) if token.content else ()
            elif token.type == "softbreak":
                yield Run(" ", tags)
            elif token.type == "hardbreak":
                yield Run(BREAK, tags, "  \n")
            elif token.markup == "autolink":
                yield Run(TOKEN, tags, token.meta["source"])
                n += 2
            elif token.type == "link_open" and children[n + 1].type == "link_close":
                yield Run(HIDDEN, tags, token.meta["source"])
                n += 1
            elif token.nesting < 0 or n in ends:
                tags = tags[:-1]
            elif token.type == "link_open":
                tags = (*tags, Tag(("[", self._link(token)), link=True))
            elif token.nesting > 0:
                tags = (*tags, Tag((token.markup, token.markup)))
            elif token.type == "image":
                yield Run(TOKEN, tags, self._image(token))
            elif token.type != "html_inline":
                yield Run(TOKEN, tags, token.meta.get("source", token.content).replace("\n", " "))
            else:
                tag, end = html_tokens.tokenize(token.content)[0], self._closers.get(n)
                tag.icon = (
                    not self._old and end == n + 2 and tag.draws_icon(children[n + 1].content)
                )
                if end and (tag.translate is False or tag.name in CODE or end == n + 1):
                    self.kept["marked element"] += tag.translate is False and not tag.icon
                    yield Run(
                        TOKEN if end > n + 1 else HIDDEN, tags, _source(children[n : end + 1])
                    )
                    n = end
                elif end:
                    if tag.name in ABBREVIATIONS and (title := tag.attributes.get("title")):
                        words = (c.content for c in children[n:end] if c.type == "text")
                        self.defined.append(("".join(words), title))
                    pair = self._html(tag), children[end].content
                    tags = (*tags, Tag(pair, tag.name == "a", tag.name in SCRIPTS))
                else:
                    shown = {"br": BREAK, "img": TOKEN, "": HIDDEN}.get(tag.name, TOKEN)
                    yield Run(shown, tags, self._html(tag))
            limits.check_depth(len(tags))
            n += 1

    def _extra(self, text: str, place: _Link | _Image | tuple[html_tokens.Token, str]) -> None:
        self.blocks.append([Run(" ".join(text.split()))])
        self._places.append(place)

    def _html(self, tag: html_tokens.Token) -> html_tokens.Token:
        for name in ("alt", "title"):
            if tag.attributes.get(name) and tag.translate is not False:
                self._extra(tag.attributes[name], (tag, name))
        return tag

    def _link(self, token: Token) -> _Link:
        target = token.meta["target"].replace("\n", " ")
        if target in ("", "[]"):
            # Its words were also the name of its reference.
            return _Link(f"[{' '.join(token.meta['label'].split())}]")
        title = _TITLE.search(target) if target.startswith("(") and "<" not in target else None
        if not title or not token.attrs.get("title"):
            return _Link(target)
        link = _Link(target[: title.start()].rstrip(), str(token.attrs["title"]))
        self._extra(link.title, link)
        return link

    def _image(self, token: Token) -> _Image:
        image = _Image(token.meta["label"], self._link(token))
        self._extra(
            "".join(child.content or " " * (not child.nesting) for child in token.children or ()),
            image,
        )
        return image

    def render(self, translated: Translated, language: Language) -> str:
        for place, runs in zip(self._places, translated[1:], strict=True):
            if runs and isinstance(place, _Link):
                place.title = words_of(runs)
            elif runs and isinstance(place, _Image):
                place.label = _escape(words_of(runs))
            elif runs and isinstance(place, tuple):
                place[0].set(place[1], words_of(runs))
        new = translated[0]
        text = _render(bidi.marked(new) if new and language.rtl else new or self.blocks[0], 0)
        if self._cell:
            return text.replace("|", "\\|")
        return "\n".join(
            _BLOCK_START.sub(r"\g<0>\\", line.lstrip(" ")) for line in text.split("\n")
        )


def _pair_html(children: Sequence[Token]) -> dict[int, int]:
    """Where each HTML element ends, if it nests properly with the Markdown around it."""
    pairs, opened = {}, list[tuple[str, int]]()
    for n, token in enumerate(children):
        tag = (
            re.match(r"<(/?)([a-zA-Z][\w-]*)", token.content)
            if token.type == "html_inline"
            else None
        )
        if token.nesting > 0:
            opened.append(("", n))
        elif token.nesting < 0:
            while opened and opened.pop()[0]:
                pass
        elif tag and not tag[1] and tag[2].lower() not in html_tokens.VOID:
            opened.append((tag[2].lower(), n))
        elif tag and tag[1] and opened and opened[-1][0] == tag[2].lower():
            pairs[opened.pop()[1]] = n
    return pairs


def _source(children: Sequence[Token]) -> str:
    def spelling(token: Token) -> str:
        if token.type == "text":
            return "" if hidden else _escape(token.content)
        if token.type == "link_close" or hidden:
            return ""
        return str(token.meta.get("source") or token.content or token.markup or " ")

    pieces, hidden = [], False
    for token in children:
        pieces.append(spelling(token))
        hidden = token.type == "link_open" or (hidden and token.type != "link_close")
    return "".join(pieces)


def _written(thing: object) -> str:
    return thing.raw if isinstance(thing, html_tokens.Token) else str(thing)


def _render(runs: Block, depth: int) -> str:
    pieces = []
    for tag, group in by_tag(runs, depth):
        if tag is None:
            pieces += [_escape(r.text) if r.thing is None else _written(r.thing) for r in group]
            continue
        inner = _render(group, depth + 1)
        words = inner.strip()
        opening, closing = map(_written, tag.value)
        if opening == "[" and pieces and pieces[-1].endswith("!"):
            pieces[-1] = pieces[-1][:-1] + "\\!"
        # Emphasis may not be empty, nor begin or end with a space.
        keep = words or opening != closing
        pieces.append(inner.replace(words, opening + words + closing, 1) if keep else inner)
    return "".join(pieces)


def _escape(text: str) -> str:
    """Text that will be read as text. Bare addresses stay as they are, or they would not link."""
    pieces = re.split(f"({LITERAL.pattern})", text)
    return "".join(
        piece if n % 2 and not re.search(r"[][`*]|^_", piece) else _SPECIAL.sub(r"\\\g<0>", piece)
        for n, piece in enumerate(pieces)
    )
