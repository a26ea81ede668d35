"""XLIFF 1.2 and 2. Each source gets a target with the same inline tags."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from translation.core.languages import Language
from translation.documents.limits import DocumentError, check_depth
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
    by_tag,
    carve,
    count,
    words_of,
)
from translation.documents.safe_xml import XML_SPACE, Element, name_of, parse_xml, shell, to_bytes

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_WRAPPERS = {"g", "pc", "mrk"}
_CLOSERS = {"bx": "ex", "bpt": "ept", "sc": "ec", "sm": "em"}
_UNFINISHED = {"new", "needs-translation", "needs-l10n", "initial"}
#: What programs fill in, and tags that were not made inline elements: `%s`, `{name}`, `<b>`.
_VARIABLE = re.compile(
    TEMPLATE.pattern + r"|%(?:\d+\$|\(\w+\))?[.\d]{0,5}l{0,2}[sdif@](?![a-z])|\$?\{\w{1,50}\}"
    r"|</?[a-z][^<>]{0,300}>"
)
_LINE_BREAK = re.compile(r"\n\s*")


@dataclass(frozen=True)
class _Unit:
    """A `trans-unit` of version 1, or a `segment` of version 2."""

    element: Element
    source: Element
    #: What says which language its target is in: a `file` in version 1, the root in version 2.
    holder: Element
    attribute: str

    @property
    def target(self) -> Element | None:
        return self.element.find("{*}target")

    @property
    def done(self) -> bool:
        target = self.target
        if target is None or _UNFINISHED & {target.get("state"), self.element.get("state")}:
            return False
        final = {target.get("state"), self.element.get("state")} & {"final", "signed-off"}
        return bool(final) or _text(target) not in ("", _text(self.source))


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _primary(code: str) -> str:
    return re.split("[-_]", code.lower())[0]


def _allowed(element: Element) -> bool:
    said = (e.get("translate") for e in (element, *element.iterancestors()))
    return next((value for value in said if value), "yes") != "no"


def parse(data: bytes) -> Parsed:
    root = parse_xml(data, "XLIFF")
    if name_of(root) != "xliff":
        raise DocumentError("This file is XML, but it is not XLIFF. Give it the right extension.")
    second = root.get("version", "").startswith("2") or ":2." in str(root.tag)
    units, kept = [], 0
    for holder in [root] if second else root.findall("{*}file"):
        said = holder.get("srcLang" if second else "source-language", "en")
        if _primary(said) != "en":
            raise DocumentError(f"This file's source language is “{said[:20]}”, not English.")
        for element in holder.iter("{*}segment" if second else "{*}trans-unit"):
            source = next(
                filter(_is_element, map(element.find, ("{*}seg-source", "{*}source"))), None
            )
            if source is not None and _allowed(element):
                units.append(
                    _Unit(element, source, holder, "trgLang" if second else "target-language")
                )
            else:
                kept += 1
    blocks = [list(_runs(unit.source, ())) for unit in units]

    def write(translated: Translated, language: Language) -> bytes:
        # Targets in another language cannot stay in a file that now names this one.
        foreign = {
            u.holder
            for u in units
            if _primary(u.holder.get(u.attribute, "")) not in ("", language.code)
        }
        for unit, old, new in zip(units, blocks, translated, strict=True):
            if language.code == "en":
                _fill(unit.source, new or old)
            elif unit.holder in foreign or not unit.done:
                if unit.holder in foreign or not unit.holder.get(unit.attribute):
                    unit.holder.set(unit.attribute, language.code)
                _set_target(unit, new or old, bool(new), language)
        return to_bytes(root)

    left = [f"Left as marked not to be translated: {count(kept, 'unit')}."] * bool(kept)
    if done := sum(unit.done for unit in units):
        left.append(
            f"Already translated: {count(done, 'unit')}. Those translations are kept, "
            "unless the file names another target language."
        )
    return Parsed(blocks, write, left)


def _is_element(found: Element | None) -> bool:
    return found is not None


def _words(text: str | None, tags: tuple[Tag, ...], preserve: bool) -> Iterator[Run]:
    if text:
        run = Run(text if preserve else re.sub(r"[ \t\r\n]+", " ", text), tags)
        for line in carve(run, _LINE_BREAK, BREAK):
            yield from carve(line, _VARIABLE, TOKEN)


def _pair_key(element: Element) -> str | None:
    return element.get("startRef") or element.get("rid") or element.get("id")


def _runs(parent: Element, tags: tuple[Tag, ...]) -> Iterator[Run]:
    """A thing is a string or a list of elements. A tag is an element, or a pair of them."""
    spaces = (e.get(XML_SPACE) for e in (parent, *parent.iterancestors()))
    # Many tools keep line breaks without saying so; only indentation is surely not meant.
    preserve = next(filter(None, spaces), "") == "preserve" or "\n " not in _text(parent)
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
        elif name in _WRAPPERS and not protected and _text(element):
            inner = list(_runs(element, (*tags, Tag(element, _is_link(element)))))
            edge = [Run(HARD, tags, "")] * (kind == "seg")
            yield from [*edge, *inner, *edge] if words_of(inner) else [Run(TOKEN, tags, [element])]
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


def _set_target(unit: _Unit, runs: Block, translated: bool, language: Language) -> None:
    target = unit.target
    if target is None:
        target = unit.source.makeelement(re.sub("(seg-)?source$", "target", str(unit.source.tag)))
        target.tail = unit.source.tail
        unit.source.addnext(target)
        unit.source.tail = unit.element.text
    if space := unit.source.get(XML_SPACE):
        target.set(XML_SPACE, space)
    if target.get(_LANG):
        target.set(_LANG, unit.holder.get(unit.attribute, language.code))
    _fill(target, runs)
    if name_of(unit.element) == "trans-unit":
        unit.element.attrib.pop("approved", None)
        target.set("state", "needs-review-translation" if translated else "needs-translation")
        return
    unit.element.set("state", "translated" if translated else "initial")
    unit.element.attrib.pop("subState", None)
    if language.rtl:
        next(unit.element.iterancestors("{*}file"), unit.holder).set("trgDir", "rtl")


def _fill(parent: Element, runs: Block) -> None:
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
