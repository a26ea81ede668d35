"""The content of an XLIFF source as runs, and back into a target."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from translation.documents.limits import check_depth
from translation.documents.runs import (
    BREAK,
    HIDDEN,
    TOKEN,
    VARIABLE,
    Block,
    Run,
    Tag,
    by_tag,
    carve,
    words_of,
)
from translation.documents.safe_xml import XML_SPACE, Element, name_of, shell

_WRAPPERS = {"g", "pc", "mrk"}
_CLOSERS = {"bx": "ex", "bpt": "ept", "sc": "ec", "sm": "em"}
_LINE_BREAK = re.compile(r"\n\s*")


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _tracked(element: Element) -> str:
    """`del` or `ins` for a change that Trados or memoQ tracks."""
    kind = element.get("mtype", "")
    if kind == "x-mq-tc":
        return element.get("{MQXliff}tctype", "")
    return {"x-sdl-deleted": "del", "x-sdl-added": "ins"}.get(kind, "")


def _words(text: str | None, tags: tuple[Tag, ...], preserve: bool) -> Iterator[Run]:
    if text:
        run = Run(text if preserve else re.sub(r"[ \t\r\n]+", " ", text), tags)
        for line in carve(run, _LINE_BREAK, BREAK):
            yield from carve(line, VARIABLE, TOKEN)


def _pair_key(element: Element) -> str | None:
    return element.get("startRef") or element.get("rid") or element.get("id")


def read_runs(parent: Element, tags: tuple[Tag, ...] = (), old: bool = False) -> Iterator[Run]:
    """A thing is a string or a list of elements. A tag is an element, or a pair of them."""
    spaces = (e.get(XML_SPACE) for e in (parent, *parent.iterancestors()))
    # Many tools keep line breaks without saying so; only indentation is surely not meant.
    preserve = next(filter(None, spaces), "") == "preserve" or "\n " not in text_of(parent)
    children = list(parent)
    pairs = _pairs(children)
    yield from _words(parent.text, tags, preserve)
    n, opened = 0, list[int]()
    while n < len(children):
        element = children[n]
        name, kind = name_of(element), element.get("mtype", "")
        protected = element.get("translate") == "no" or kind == "protected"
        if opened and opened[-1] == n:
            opened.pop()
            tags = tags[:-1]
        elif not old and (_tracked(element) == "del" or kind == "x-sdl-location"):
            yield Run(HIDDEN, tags, [element])
        elif n in pairs and protected:
            yield Run(TOKEN, tags, children[n : pairs[n] + 1])
            n = pairs[n]
        elif n in pairs:
            opened.append(pairs[n])
            tags = (*tags, _tag((element, children[pairs[n]]), element))
        elif name in _WRAPPERS and not protected and text_of(element):
            inner = list(read_runs(element, (*tags, _tag(element, element)), old))
            yield from inner if words_of(inner) else [Run(TOKEN, tags, [element])]
        else:
            yield Run(HIDDEN if name in ("", "sm", "em") else TOKEN, tags, [element])
        yield from _words(children[n].tail, tags, preserve)
        n += 1


def _tag(value: Element | tuple[Element, Element], opening: Element) -> Tag:
    code = "" if opening is value else opening.text
    said = f"{opening.get('ctype')} {opening.get('subType')} {code}"
    link = "link" in (opening.get("ctype"), opening.get("type"))
    return Tag(value, link, script=bool(re.search(r"(?i)\bsu[bp]\b|su(?:b|per)script", said)))


def _identity(value: Element | Sequence[Element]) -> tuple[str, str | None]:
    element = value[0] if isinstance(value, tuple | list) else value
    assert isinstance(element, Element)
    return name_of(element), element.get("id") or _pair_key(element) or text_of(element)


def read_target(target: Element, source: Block) -> Block:
    """With the source's own tags and things in place of their twins."""
    tags = {_identity(tag.value): tag for run in source for tag in run.tags}
    things = {_identity(run.thing): run.thing for run in source if isinstance(run.thing, list)}
    return [
        Run(
            run.text,
            tuple(tags.get(_identity(tag.value), tag) for tag in run.tags),
            things.get(_identity(run.thing), run.thing)
            if isinstance(run.thing, list)
            else run.thing,
        )
        for run in read_runs(target)
    ]


def for_target(runs: Block, source: Block) -> Block:
    """Without the source's tracked changes, and with every tag, as CAT tools insist."""

    def kept(tags: Iterable[Tag]) -> tuple[Tag, ...]:
        return tuple(t for t in tags if isinstance(t.value, tuple) or not _tracked(t.value))

    present = {tag for run in runs for tag in run.tags}
    dropped = dict.fromkeys(tag for run in source for tag in kept(run.tags) if tag not in present)
    return [
        replace(run, tags=kept(run.tags))
        for run in runs
        if not (isinstance(run.thing, list) and _tracked(run.thing[0]) == "del")
    ] + [Run("", (tag,)) for tag in dropped]


def _pairs(children: list[Element]) -> dict[int, int]:
    """Where the closing half is, for each opening tag that has one, nests, and holds text."""
    pairs, opened, last_text = {}, list[int](), -1
    for n, element in enumerate(children):
        if name_of(element) in _CLOSERS:
            opened.append(n)
            check_depth(len(opened))
        elif opened and name_of(element) in _CLOSERS.values():
            start = opened.pop()
            first = children[start]
            if _CLOSERS[name_of(first)] != name_of(element) or (
                _pair_key(first) != _pair_key(element)
                and (first.get("rid") or element.get("startRef"))
            ):
                opened.clear()
            elif last_text >= start:
                pairs[start] = n
        if (element.tail or "").strip():
            last_text = n
    return pairs


def fill(parent: Element, runs: Block) -> None:
    content = shell(parent)
    _write(content, runs, 0)
    parent.text = content.text
    parent[:] = list(content)


def _write(parent: Element, runs: Block, depth: int) -> None:
    for tag, group in by_tag(runs, depth):
        if tag is None:
            for run in group:
                _append(parent, run.text if run.thing is None else run.thing)
        elif isinstance(tag.value, tuple):
            _append(parent, [tag.value[0]])
            _write(parent, group, depth + 1)
            _append(parent, [tag.value[1]])
        else:
            parent.append(shell(tag.value))
            _write(parent[-1], group, depth + 1)


def _append(parent: Element, content: str | list[Element]) -> None:
    if not isinstance(content, str):
        parent.extend(map(deepcopy, content))
        parent[-1].tail = None
    elif (last := next(parent.iterchildren(reversed=True), None)) is not None:
        last.tail = (last.tail or "") + content
    else:
        parent.text = (parent.text or "") + content
