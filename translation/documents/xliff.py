"""XLIFF 1.2 and 2. Each source gets a target with the same inline tags."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from translation.core.languages import Language
from translation.documents.limits import DocumentError
from translation.documents.runs import Block, Parsed, Translated, count
from translation.documents.safe_xml import (
    XML_LANG,
    XML_SPACE,
    Element,
    name_of,
    parse_xml,
    to_bytes,
)
from translation.documents.xliff_inline import fill, read_runs, text_of

_UNFINISHED = {"new", "needs-translation", "needs-l10n", "initial"}
_FINAL = {"final", "signed-off"}


@dataclass(frozen=True)
class _Segment:
    #: A `trans-unit` of version 1, or a `segment` of version 2.
    unit: Element
    #: Its `source`, or its `seg-source` if a CAT tool has cut that into segments.
    whole: Element
    #: That element, or one `mrk` in it.
    source: Element
    #: Whether it has a translation that is worth keeping.
    done: bool
    barred: bool


def parse(data: bytes) -> Parsed:
    root = parse_xml(data, "XLIFF")
    if name_of(root) != "xliff":
        raise DocumentError("This file is XML, but it is not XLIFF. Give it the right extension.")
    second = root.get("version", "").startswith("2") or ":2." in str(root.tag)
    source_language, target_language, unit_name = (
        ("srcLang", "trgLang", "{*}segment")
        if second
        else ("source-language", "target-language", "{*}trans-unit")
    )
    holders = [root] if second else root.findall("{*}file")
    for holder in holders:
        if _primary(said := holder.get(source_language) or "en") != "en":
            raise DocumentError(f"This file's source language is “{said[:20]}”, not English.")
    found = [(h, s) for h in holders for unit in h.iter(unit_name) for s in _segments(unit)]
    segments = [(holder, segment) for holder, segment in found if not segment.barred]
    blocks = [list(read_runs(segment.source)) for _, segment in segments]

    def write(translated: Translated, language: Language) -> bytes:
        named = {holder: _primary(holder.get(target_language, "")) for holder in holders}
        targets = _Targets(language)
        for (holder, segment), old, new in zip(segments, blocks, translated, strict=True):
            if language.code == "en":
                fill(segment.source, new or old)
                continue
            if named[holder] != _primary(language.code):
                holder.set(target_language, language.code)
            # Targets in another language cannot stay in a file that now names this one.
            if not segment.done or named[holder] not in ("", _primary(language.code)):
                targets.set(segment, new or old, translated=bool(new))
        return to_bytes(root)

    left = []
    if barred := len(found) - len(segments):
        left.append(f"Left as locked or marked not to be translated: {count(barred, 'segment')}.")
    if done := sum(segment.done for _, segment in segments):
        left.append(
            f"Already translated: {count(done, 'segment')}. Those translations are kept, "
            "unless the file names another target language."
        )
    return Parsed(blocks, write, left)


def _primary(code: str) -> str:
    return re.split("[-_]", code.lower())[0]


def _marks(parent: Element | None) -> dict[str, Element]:
    marks = () if parent is None else parent.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid", ""): mark for mark in marks}


def _is_locked(element: Element) -> bool:
    """Trados, memoQ and Phrase each say it in a namespace of their own."""
    return any(
        name.rpartition("}")[2] == "locked" and value.lower() in ("true", "locked")
        for name, value in element.items()
    )


def _segments(unit: Element) -> Iterator[_Segment]:
    target = unit.find("{*}target")
    states = {element.get("state") for element in (unit, target) if element is not None}
    final = bool(states & _FINAL) or unit.get("approved") == "yes"
    said = (element.get("translate") for element in (unit, *unit.iterancestors()))
    barred = next(filter(None, said), "yes") == "no" or _is_locked(unit)
    locked = {e.get("id") for e in unit.iterfind("{*}seg-defs/{*}seg") if _is_locked(e)}
    for whole in (unit.findall("{*}seg-source") or unit.findall("{*}source"))[:1]:
        targets = {key: text_of(mark) for key, mark in _marks(target).items()}
        english, translation = text_of(whole), "" if target is None else text_of(target)
        for key, source in (_marks(whole) or {"": whole}).items():
            # A target that is not cut into segments translates them all.
            text = targets.get(key, "") if targets and source is not whole else translation
            copied = not final and text in (text_of(source), english)
            done = bool(text) and not copied and not states & _UNFINISHED
            yield _Segment(unit, whole, source, done, barred or key in locked)


class _Targets:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._marks: dict[Element, dict[str, Element]] = {}

    def set(self, segment: _Segment, runs: Block, *, translated: bool) -> None:
        unit, target = segment.unit, self._target(segment)
        fill(target if segment.source is segment.whole else self._mark(segment, target), runs)
        if name_of(unit) == "trans-unit":
            unit.attrib.pop("approved", None)
            if translated or segment.source is segment.whole:
                target.set(
                    "state", "needs-review-translation" if translated else "needs-translation"
                )
            return
        unit.set("state", "translated" if translated else "initial")
        unit.attrib.pop("subState", None)
        for file in unit.iterancestors("{*}file") if self._language.rtl else ():
            file.set("trgDir", "rtl")

    def _target(self, segment: _Segment) -> Element:
        whole, target = segment.whole, segment.unit.find("{*}target")
        if target is None:
            target = whole.makeelement(re.sub("(seg-)?source$", "target", str(whole.tag)))
            target.tail = whole.tail
            whole.addnext(target)
            whole.tail = segment.unit.text
        if space := whole.get(XML_SPACE):
            target.set(XML_SPACE, space)
        if target.get(XML_LANG):
            target.set(XML_LANG, self._language.code)
        return target

    def _mark(self, segment: _Segment, target: Element) -> Element:
        """The segment's place in a target, which gets all the source's marks that it lacks."""
        if target not in self._marks:
            before = _marks(target)
            if before.keys() != _marks(segment.whole).keys():
                target.text, target[:] = segment.whole.text, [deepcopy(e) for e in segment.whole]
                for key, mark in _marks(target).items():
                    if key in before:
                        mark.text, mark[:] = before[key].text, list(before[key])
            self._marks[target] = _marks(target)
        return self._marks[target][segment.source.get("mid", "")]
