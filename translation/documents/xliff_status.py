"""How far a segment's translation has come, in the words of XLIFF and of each CAT tool."""

from lxml import etree

from translation.documents.runs import State
from translation.documents.safe_xml import Element, name_of

_TRADOS = "http://sdl.com/FileTypes/SdlXliff/1.0"
_MEMOQ = "MQXliff"
_PHRASE = "{http://www.memsource.com/mxlf/2.0}"

#: XLIFF 1.2.
STATES = {
    State.UNFINISHED: "needs-translation",
    State.DRAFT: "needs-review-translation",
    State.EDITED: "translated",
    State.CONFIRMED: "final",
}
#: XLIFF 2 has no state for a draft, so a `subState` says that.
_STATES_2 = {State.UNFINISHED: "initial", State.CONFIRMED: "final"}
_DRAFT_2 = "icetea:needs-review"
_MEMOQ_STATES = {State.EDITED: "PartiallyEdited", State.CONFIRMED: "ManuallyConfirmed"}
_MEANINGS = {
    word: state
    for state, words in {
        State.UNFINISHED: "new needs-translation needs-l10n initial",
        State.DRAFT: "needs-review-translation needs-review-l10n needs-review-adaptation "
        f"needs-adaptation {_DRAFT_2} Draft RejectedTranslation RejectedSignOff NotStarted "
        "PreTranslated MachineTranslated AssembledFromFragments Rejected",
        State.EDITED: "translated PartiallyEdited",
        State.CONFIRMED: "final signed-off reviewed Translated ApprovedTranslation ApprovedSignOff "
        "ManuallyConfirmed Reviewer1Confirmed Reviewer2Confirmed Proofread",
    }.items()
    for word in words.split()
}


def is_locked(element: Element) -> bool:
    """Trados, memoQ and Phrase each say it in a namespace of their own."""
    return any(
        name.rpartition("}")[2] == "locked" and value.lower() in ("true", "locked")
        for name, value in element.items()
    )


def read(unit: Element, definition: Element | None) -> State | None:
    """None if the file does not say. `definition` is Trados's record of the segment."""
    target = unit.find("{*}target")
    if unit.get("approved") == "yes" or unit.get(f"{_PHRASE}confirmed", "0") not in ("0", "false"):
        return State.CONFIRMED
    said = (
        None if definition is None else definition.get("conf"),
        unit.get(f"{{{_MEMOQ}}}status"),
        unit.get("subState"),
        unit.get("state"),
        None if target is None else target.get("state"),
    )
    return next((_MEANINGS[word] for word in said if word in _MEANINGS), None)


def uses_own_status(unit: Element) -> bool:
    return bool({_TRADOS, _MEMOQ} & set(unit.nsmap.values()))


def write(unit: Element, target: Element, state: State) -> None:
    """For a whole unit, whose state is that of its least finished segment."""
    if name_of(unit) == "segment":
        unit.set("state", _STATES_2.get(state, "translated"))
        unit.attrib.pop("subState", None)
        if state == State.DRAFT:
            unit.set("subState", _DRAFT_2)
        return
    unit.attrib.pop("approved", None)
    target.attrib.pop("state-qualifier", None)
    if _TRADOS not in unit.nsmap.values() or target.get("state"):
        target.set("state", STATES[state])
    if _MEMOQ in unit.nsmap.values():
        unit.set(f"{{{_MEMOQ}}}status", _MEMOQ_STATES.get(state, "MachineTranslated"))
        unit.attrib.pop(f"{{{_MEMOQ}}}percent", None)
    if unit.get(f"{_PHRASE}confirmed"):
        level = next(unit.iterancestors("{*}xliff")).get(f"{_PHRASE}level", "1")
        unit.set(f"{_PHRASE}confirmed", level if state == State.CONFIRMED else "0")


def write_trados(
    unit: Element, definition: Element | None, key: str, state: State, origin: str
) -> None:
    """`origin` is `mt`, `interactive` for a translator's own words, or `source` for a copy."""
    if definition is None:
        if not key or _TRADOS not in unit.nsmap.values():
            return
        definitions = unit.find("{*}seg-defs")
        if definitions is None:
            definitions = etree.SubElement(unit, f"{{{_TRADOS}}}seg-defs")
        definition = etree.SubElement(definitions, f"{{{_TRADOS}}}seg", id=key)
    for stale in ("percent", "text-match", "struct-match", "origin-system"):
        definition.attrib.pop(stale, None)
    definition.set("conf", "Translated" if state == State.CONFIRMED else "Draft")
    definition.set("origin", origin)
    if origin == "mt":
        definition.set("origin-system", "ICE-TEA")


def clear(unit: Element, definition: Element | None) -> None:
    """For a segment that has no translation any more."""
    if unit.get(f"{{{_MEMOQ}}}status"):
        unit.set(f"{{{_MEMOQ}}}status", "NotStarted")
    if definition is not None:
        for name in ("conf", "origin", "origin-system", "percent"):
            definition.attrib.pop(name, None)
