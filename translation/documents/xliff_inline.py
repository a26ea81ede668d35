"""The content of an XLIFF source as runs, and back into a target."""

import re
from collections.abc import Iterator
from copy import deepcopy

from translation.documents.limits import check_depth
from translation.documents.runs import (
    BREAK,
    HIDDEN,
    TEMPLATE,
    TOKEN,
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
#: What programs fill in, and tags that were not made inline elements: `%s`, `{name}`, `<b>`.
_VARIABLE = re.compile(
    TEMPLATE.pattern + r"|%(?:\d+\$|\(\w+\))?[.\d]{0,5}l{0,2}[sdif@](?![a-z])|\$?\{\w{1,50}\}"
    r"|</?[a-z][^<>]{0,300}>"
)
_LINE_BREAK = re.compile(r"\n\s*")


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _words(text: str | None, tags: tuple[Tag, ...], preserve: bool) -> Iterator[Run]:
    if text:
        run = Run(text if preserve else re.sub(r"[ \t\r\n]+", " ", text), tags)
        for line in carve(run, _LINE_BREAK, BREAK):
            yield from carve(line, _VARIABLE, TOKEN)


def _pair_key(element: Element) -> str | None:
    return element.get("startRef") or element.get("rid") or element.get("id")


def read_runs(parent: Element, tags: tuple[Tag, ...] = ()) -> Iterator[Run]:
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
        elif n in pairs and protected:
            yield Run(TOKEN, tags, children[n : pairs[n] + 1])
            n = pairs[n]
        elif n in pairs:
            opened.append(pairs[n])
            tags = (*tags, Tag((element, children[pairs[n]]), _is_link(element)))
        elif name in _WRAPPERS and not protected and text_of(element):
            inner = list(read_runs(element, (*tags, Tag(element, _is_link(element)))))
            yield from inner if words_of(inner) else [Run(TOKEN, tags, [element])]
        else:
            yield Run(HIDDEN if name in ("", "sm", "em") else TOKEN, tags, [element])
        yield from _words(children[n].tail, tags, preserve)
        n += 1


def _is_link(element: Element) -> bool:
    return "link" in (element.get("ctype"), element.get("type"))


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
