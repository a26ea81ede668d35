"""HTML: whole pages, fragments, and the pieces of it that Markdown holds."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from bs4.dammit import EncodingDetector

from translation.core.languages import Language
from translation.documents import bidi
from translation.documents.decoding import decode
from translation.documents.html_tokens import BLOCKS, Token, names, tokenize
from translation.documents.runs import (
    BREAK,
    HARD,
    HIDDEN,
    TEMPLATE,
    TOKEN,
    Block,
    Parsed,
    Run,
    Tag,
    Translated,
    as_text,
    by_tag,
    carve,
    count,
    has_letters,
    words_of,
)

CODE = names("code kbd samp var tt pre")
_UNTOUCHED = CODE | names("script style math textarea xmp")
_APART = BLOCKS | names(
    "title meta link base script style button select option optgroup label textarea noscript "
    "template iframe video audio object canvas text desc"
)
_WORDED_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "label", "summary")
_WORDED_META = names(
    "description keywords og:title og:description twitter:title twitter:description"
)
_SPACES = re.compile(r"[ \t\r\n\f]+")
#: Elements that can hold no `<bdi>`.
_TEXT_ONLY = names("title option text tspan desc")
SCRIPTS = names("sub sup")
ABBREVIATIONS = names("abbr acronym")
_CODE_STYLE = "<style>pre, code, kbd, samp { direction: ltr; unicode-bidi: isolate }</style>"


class Markup:
    """The blocks of some HTML. A thing is a range of tokens, or a string."""

    def __init__(self, text: str, old: bool = False) -> None:
        self.tokens, self._old = tokenize(text), old
        for n, (token, inner) in enumerate(pairwise(() if old else self.tokens)):
            token.icon = token.closed and token.stop == n + 3 and token.draws_icon(inner.raw)
        self.blocks: list[Block] = []
        self.kept: Counter[str] = Counter()
        self.defined: list[tuple[str, str]] = []
        #: For each block, the tokens that it stands for, or a token and one of its attributes.
        self._places: list[range | tuple[Token, str]] = []
        self._walk(range(len(self.tokens)), True)

    def _walk(self, span: range, translate: bool) -> None:
        """Gathers stretches of inline content, and enters the elements that lie between them."""
        start = n = span.start
        while n < span.stop:
            token = self.tokens[n]
            if translate and self._is_inline(n):
                n = token.stop
                continue
            self._add(range(start, n))
            own = translate if token.translate is None else token.translate
            if token.name in _UNTOUCHED and not token.translate:
                self.kept["code block"] += token.name == "pre"
                self.kept["text field"] += token.name == "textarea" and token.stop > n + 2
            else:
                self.kept["marked element"] += translate and not own and not token.icon
                self._walk(range(n + 1, token.stop - token.closed), own)
            if own or (translate and token.icon):
                self._add_attributes(token)
            start = n = token.stop
        self._add(range(start, n))

    def _is_inline(self, n: int) -> bool:
        token = self.tokens[n]
        if token.name == "!doctype" or (token.kind == "start" and not token.closed):
            return False
        return not any(self.tokens[i].name in _APART for i in range(n, token.stop))

    def _add(self, span: range) -> None:
        if not span:
            return
        worded: list[Token] = []
        runs = menu_apart(_collapsed(list(self._runs(span, (), worded))))
        if has_letters(runs) or bidi.fragile(words_of(runs)):
            self.blocks.append(runs)
            self._places.append(span)
        for token in worded:
            self._add_attributes(token)

    def _runs(self, span: range, tags: tuple[Tag, ...], worded: list[Token]) -> Iterator[Run]:
        n = span.start
        while n < span.stop:
            token, whole = self.tokens[n], range(n, self.tokens[n].stop)
            n = token.stop
            if token.attributes and (token.icon or token.translate is not False):
                worded.append(token)
            if token.kind == "text":
                yield from carve(Run(html.unescape(token.raw), tags), TEMPLATE, TOKEN)
            elif token.name == "br":
                yield Run(BREAK, tags, whole)
            elif token.translate is False or token.name in _UNTOUCHED | {"img", "input", "svg"}:
                self.kept["marked element"] += token.translate is False and not token.icon
                yield Run(TOKEN, tags, whole)
            elif len(whole) <= 2:
                yield Run(HIDDEN, tags, whole)
            else:
                tag = Tag(whole, link=token.name == "a", script=token.name in SCRIPTS)
                inner = list(self._runs(whole[1:-1], (*tags, tag), worded))
                if token.name in ABBREVIATIONS and (title := token.attributes.get("title")):
                    self.defined.append((words_of(inner), title))
                # A note's number, or a link around a picture, moves as one.
                one = (token.name == "sup" or tag.link) and not has_letters(inner)
                shown = TOKEN if any(run.text.strip() for run in inner) else HIDDEN
                yield from [Run(shown, tags, whole)] if one else inner

    def _add_attributes(self, token: Token) -> None:
        said = token.attributes
        wanted = list(_WORDED_ATTRIBUTES) if token.name not in ("link", "style") else []
        if token.name == "meta" and said.get("name", said.get("property")) in _WORDED_META:
            wanted.append("content")
        if token.name == "input" and said.get("type") in ("submit", "button", "reset"):
            # A button with a name submits its label, which the server expects in English.
            submitted = said["type"] == "submit" and bool(said.get("name")) and not self._old
            self.kept["submitted label"] += submitted and bool(said.get("value"))
            wanted += [] if submitted else ["value"]
        for name in wanted:
            if said.get(name):
                self.blocks.append(list(carve(Run(_SPACES.sub(" ", said[name])), TEMPLATE, TOKEN)))
                self._places.append((token, name))

    def render(self, translated: Translated, language: Language) -> str:
        inline: list[tuple[range, Block]] = []
        for place, old, new in zip(self._places, self.blocks, translated, strict=True):
            if isinstance(place, tuple):
                if new:
                    place[0].set(place[1], as_text(bidi.marked(new) if language.rtl else new))
            elif new or (language.rtl and not has_letters(old)):
                inline.append((place, self._fitted(place, old, new or old, language)))
        pieces = [token.raw for token in self.tokens]
        for place, runs in inline:
            pieces[place.start : place.stop] = [self._inline(runs, 0)] + [""] * (len(place) - 1)
        return "".join(pieces)

    def _fitted(self, place: range, old: Block, new: Block, language: Language) -> Block:
        parent = self.tokens[place.start - 1] if place.start else Token("other")
        if parent.name == "option" and parent.kind == "start" and "value" not in parent.attributes:
            # Without a value, the form would submit the translated label.
            parent.set("value", as_text(r for r in old if not isinstance(r.thing, range)).strip())
        if not language.rtl:
            return new
        if parent.name in _TEXT_ONLY and parent.kind == "start":
            return bidi.marked(new)
        return bidi.isolate(new, lambda: Tag(None))

    def _inline(self, runs: Block, depth: int) -> str:
        pieces = []
        for tag, group in by_tag(runs, depth):
            if tag and tag.value is None:
                pieces.append(f'<bdi dir="ltr">{self._inline(group, depth + 1)}</bdi>')
                continue
            if tag:
                start, end = self.tokens[tag.value[0]], self.tokens[tag.value[-1]]
                pieces += [start.raw, self._inline(group, depth + 1), end.raw]
                continue
            for run in group:
                if isinstance(run.thing, range):
                    pieces += [self.tokens[n].raw for n in run.thing]
                else:
                    text = run.text if run.thing is None else run.thing
                    pieces.append(html.escape(text, quote=False).replace("\xa0", "&nbsp;"))
        return "".join(pieces)


def _collapsed(runs: Block) -> Block:
    """White space as a browser shows it."""
    result, spaced = [], False
    for run in runs:
        if run.thing is None:
            text = _SPACES.sub(" ", run.text)
            run = Run(text.lstrip(" ") if spaced else text, run.tags)
        spaced = run.text.endswith(" ") if run.text else spaced
        result.append(run)
    return result


def menu_apart(runs: Block) -> Block:
    """Links with no words between them are a menu, not a sentence."""
    groups = list(by_tag(runs, 0))
    unlinked = (runs for _, runs in groups if not any(t.link for run in runs for t in run.tags))
    if any(map(has_letters, unlinked)):
        return runs
    return [run for _, group in groups for run in (*group, Run(HARD, thing=""))]


def left_alone(kept: Counter[str]) -> list[str]:
    reasons = {
        "code block": ("as code", "code block"),
        "marked element": ("as marked not to be translated", "element"),
        "submitted label": ("because a form submits it", "button label"),
        "text field": ("because a form submits it", "text field"),
    }
    return [f"Left {reasons[k][0]}: {count(n, reasons[k][1])}." for k, n in kept.items() if n]


def parse(data: bytes, old: bool = False) -> Parsed:
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    # Pages carry these labels whatever they really hold.
    vague = re.match("utf|iso-8859-1$|us-ascii|latin1", declared or "utf")
    decoded = decode(data, "" if vague else declared or "", old=old)
    markup = Markup(decoded.text, old)

    def write(translated: Translated, language: Language) -> bytes:
        before, after = _declare(markup.tokens, language)
        return decoded.encode(before + markup.render(translated, language) + after)

    left = [*decoded.notes, *left_alone(markup.kept)]
    return Parsed(markup.blocks, write, left, defined=markup.defined)


def _declare(tokens: list[Token], language: Language) -> tuple[str, str]:
    """Says the page's language, direction and encoding. A fragment needs a wrapper for that."""
    first = {t.name: t for t in reversed(tokens) if t.name and t.kind != "end"}
    additions = '<meta charset="utf-8">'
    for token in tokens:
        said = token.attributes
        if token.name == "meta" and "charset" in said:
            token.set("charset", "utf-8")
            additions = ""
        elif token.name == "meta" and said.get("http-equiv", "").lower() == "content-type":
            token.set("content", "text/html; charset=utf-8")
            additions = ""
        elif token.kind == "other" and token.raw.startswith("<?xml"):
            token.raw = re.sub(r"""(encoding=["'])[\w-]+""", r"\1utf-8", token.raw)
        elif token.translate is not False and token.name not in CODE:
            for name in ("lang", "xml:lang"):
                if said.get(name, "").lower().partition("-")[0] == "en" != language.code:
                    token.set(name, language.code)
            if language.rtl and said.get("dir", "").lower() == "ltr":
                token.set("dir", "rtl")
    for token, inner in pairwise(tokens if language.rtl else ()):
        if token.translate is False and "dir" not in token.attributes and bidi.fragile(inner.raw):
            token.set("dir", "auto")
    if language.rtl and CODE & first.keys():
        additions += _CODE_STYLE
    said_here = f'lang="{language.code}"' + ' dir="rtl"' * language.rtl
    root = first.get("html")
    if root:
        if language.code != "en":
            root.set("lang", language.code)
        if language.rtl:
            root.set("dir", "rtl")
        first.get("head", root).raw += additions
    elif "!doctype" in first:
        first["!doctype"].raw += f"<html {said_here}>"
        first.get("head", first["!doctype"]).raw += additions
    elif first.keys() & {"head", "body", "title"}:
        return f"<html {said_here}>{additions}", "</html>"
    elif language.rtl:
        # A fragment has no head for the style.
        for token in tokens:
            if token.name in CODE and token.kind == "start" and "dir" not in token.attributes:
                token.set("dir", "ltr")
        return f"<div {said_here}>", "</div>"
    return "", ""
