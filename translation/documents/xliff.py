"""XLIFF 1.2 and 2. Each source gets a target with the same inline tags."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from translation.core.languages import Language
from translation.documents import bidi, xliff_status
from translation.documents.limits import DocumentError
from translation.documents.runs import (
    Block,
    Parsed,
    State,
    Target,
    Translated,
    count,
    has_letters,
    primary,
    words_of,
)
from translation.documents.safe_xml import (
    XML_LANG,
    XML_SPACE,
    Element,
    name_of,
    parse_xml,
    to_bytes,
)
from translation.documents.xliff_inline import fill, for_target, read_runs, read_target, text_of


@dataclass(frozen=True)
class _Segment:
    #: A `trans-unit` of version 1, or a `segment` of version 2.
    unit: Element
    #: Its `source`, or its `seg-source` if a CAT tool has cut that into segments.
    whole: Element
    #: That element, or one `mrk` in it.
    source: Element
    #: Trados's record of it.
    definition: Element | None
    #: The `target` or its `mrk`, if that has words which are no idle copy of the source.
    translation: Element | None
    state: State
    barred: bool


def parse(data: bytes, old: bool = False) -> Parsed:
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
        if primary(said := holder.get(source_language) or "en") != "en":
            raise DocumentError(f"This file's source language is “{said[:20]}”, not English.")
    named = {holder: primary(holder.get(target_language, "")) for holder in holders}
    found = [(h, s) for h in holders for unit in h.iter(unit_name) for s in _segments(unit, old)]
    segments = [(holder, segment) for holder, segment in found if not segment.barred]
    blocks = [list(read_runs(segment.source, old=old)) for _, segment in segments]

    def fits(holder: Element, code: str) -> bool:
        """Targets in another language cannot stay in a file that is to name this one."""
        return code != "en" and named[holder] in ("", primary(code))

    def existing(code: str) -> dict[int, Target]:
        return {
            n: Target(read_target(segment.translation, blocks[n]), segment.state)
            for n, (holder, segment) in enumerate(segments)
            if segment.translation is not None and segment.state and fits(holder, code)
        }

    def write(translated: Translated, language: Language) -> bytes:
        targets = _Targets(language)
        for (holder, segment), source, new in zip(segments, blocks, translated, strict=True):
            if language.code == "en":
                fill(segment.source, new or source)
                continue
            if named[holder] != primary(language.code):
                holder.set(target_language, language.code)
            if new or segment.translation is None or not fits(holder, language.code):
                targets.set(segment, source, new)
        return to_bytes(root)

    left = []
    if barred := len(found) - len(segments):
        left.append(f"Left as locked or marked not to be translated: {count(barred, 'segment')}.")
    if done := sum(bool(segment.state) for _, segment in segments):
        left.append(
            f"Already translated: {count(done, 'segment')}. Those translations are kept, "
            "unless you edit them or the file names another target language."
        )
    if inner := sum(bool(text_of(e)) for _, s in segments for e in s.source.iter("{*}sub")):
        left.append(f"Not translated: the text inside {count(inner, 'inline tag')}.")
    return Parsed(blocks, write, left, existing=existing)


def _marks(parent: Element | None) -> dict[str, Element]:
    marks = () if parent is None else parent.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid", ""): mark for mark in marks}


def _segments(unit: Element, old: bool) -> Iterator[_Segment]:
    target = unit.find("{*}target")
    said = (element.get("translate") for element in (unit, *unit.iterancestors()))
    barred = next(filter(None, said), "yes") == "no" or xliff_status.is_locked(unit)
    definitions = {e.get("id"): e for e in unit.iterfind("{*}seg-defs/{*}seg")}
    sources, targets = unit.findall("{*}source"), _marks(target)
    # A translation that is not cut into segments can be matched only with the whole source.
    uncut = not old and not targets and target is not None and _is_new(target, *sources[:1])
    for whole in ((not uncut and unit.findall("{*}seg-source")) or sources)[:1]:
        for key, source in (_marks(whole) or {"": whole}).items():
            own = targets.get(key) if targets and source is not whole else target
            definition = definitions.get(key)
            state = xliff_status.read(unit, definition)
            # Names and codes are rightly the same in both languages, if somebody has said so.
            originals = () if state and state >= State.EDITED else (source, whole)
            if own is None or not _is_new(own, *originals):
                own, state = None, State.UNFINISHED
            locked = barred or (definition is not None and xliff_status.is_locked(definition))
            state = State.EDITED if state is None else state
            yield _Segment(unit, whole, source, definition, own, state, locked)


def _is_new(target: Element, *sources: Element) -> bool:
    words = words_of(read_runs(target)).strip()
    return bool(words) and text_of(target) not in map(text_of, sources)


class _Targets:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._marks: dict[Element, dict[str, Element]] = {}
        self._states: dict[Element, State] = {}

    def set(self, segment: _Segment, source: Block, new: Target | None) -> None:
        unit, target = segment.unit, self._target(segment)
        place = target if segment.source is segment.whole else self._mark(segment, target)
        # A segment of figures and tags is copied, and there is nothing to translate in it.
        missing = not new and has_letters(source)
        state = new.state if new else State.UNFINISHED if missing else State.DRAFT
        self._states[unit] = min(state, self._states.get(unit, state))
        xliff_status.write(unit, target, self._states[unit])
        if missing and xliff_status.uses_own_status(unit):
            fill(place, [])
            xliff_status.clear(unit, segment.definition)
            return
        runs = bidi.marked(new) if new and self._language.rtl else new or source
        fill(place, for_target(runs, source))
        origin = ("interactive" if new.edited else "mt") if new else "source"
        key = segment.source.get("mid", "")
        xliff_status.write_trados(unit, segment.definition, key, state, origin)
        if self._language.rtl and name_of(unit) == "segment":
            for file in unit.iterancestors("{*}file"):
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
