"""The stretches of an English sentence that the methods replace."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from expansion.core.analysis import Reading, Span
from expansion.core.glossary import Expansion, Term
from translation.core import syntax, values
from translation.core.literals import LITERAL
from translation.core.names import name_around
from translation.core.units import Unit

_POSSESSIVE = re.compile(r"['’][sS]?$")
_ONLY_BRACKETS = re.compile(r"(?:['’]s)?\W*(?:the\W+)?")

Form = Literal["full", "short", "both"]
#: "definition" is all of `Long Form (LF)`, and "long" the long form of one that has other words
#: before its abbreviation. "words" is a term that the text spells out. "name" is `Audi TT`.
Kind = Literal["mention", "definition", "long", "words", "name"]


@dataclass(frozen=True)
class Slot:
    """A mention with the words that belong to it, and what it should become."""

    reading: Reading
    start: int
    end: int
    kind: Kind
    #: What stays if it is not expanded: the mention without a possessive ending, or a whole name.
    written: str
    role: syntax.Role
    #: It is the document's first mention with this meaning; the document has others.
    first: bool = False
    repeated: bool = False
    plural: bool = False
    possessive: bool = False
    #: It takes in a noun that its expansion has already: `IRA accounts`, `PIN number`.
    redundant: bool = False
    #: It is the unit of a number, which the check on values looks after: `5 km`.
    measure: bool = False
    #: It is one of the unit's `ordinary` readings.
    ordinary: bool = False

    # The rest depends on the target language, and is filled in by `terms.with_term`.
    #: The stored term; else the engine's translation of the expansion; None with neither.
    term: Term | None = None
    stored: bool = False
    form: Form = "full"
    #: The style asks for the full form in so many words.
    must_expand: bool = False
    #: Languages in Latin letters borrow an abbreviation that has no term, or that is a name's.
    may_stay: bool = False
    #: The other meanings in English, with their terms.
    rivals: tuple[tuple[str, Term], ...] = ()
    #: Why the engine's translation of the expansion was refused.
    refusal: str = ""

    @property
    def name(self) -> str:
        whole = self.kind in ("name", "words")
        return self.written if whole else self.reading.mention.abbreviation

    @property
    def meaning(self) -> Expansion | None:
        """The expansion, if it may be printed: not a doubtful guess, and not inside a name."""
        return None if self.reading.doubtful or self.kind == "name" else self.reading.expansion

    @property
    def proper(self) -> bool:
        """Whether its expansion is a name."""
        return bool(self.meaning and self.meaning.text[0].isupper())

    @property
    def modifier(self) -> bool:
        """Whether it stands before another noun: `the WHO team`, `a WHO-led team`."""
        return bool(self.role.head) and not self.possessive

    @property
    def shortened(self) -> bool:
        """Whether it is an ordinary word cut short, such as `approx.` or `Fig.`."""
        return self.ordinary or (self.kind == "mention" and sum(map(str.isupper, self.written)) < 2)


def find_slots(unit: Unit) -> tuple[Slot, ...]:
    """In order and without overlap: a mention inside a long form goes with its definition."""
    if not unit.readings and not unit.ordinary:
        return ()
    taken = {i for match in LITERAL.finditer(unit.text) for i in range(*match.span())}
    amounts = {i: v for v in values.find(unit.text) for i in range(v.span.start, v.span.end)}
    slots: list[Slot] = []
    found = [_slot(unit, reading) for reading in _with_compounds(unit)]
    found += (_shortened(reading) for reading in unit.ordinary if not reading.doubtful)
    for slot in sorted(found, key=lambda slot: (slot.start, -slot.end)):
        mention = slot.reading.mention
        # `US$5` and `GMT+3` are notations, which a word in their middle would break.
        if mention.start in taken or re.match(r"[$£€]|\+\d", unit.text[slot.end : slot.end + 2]):
            continue
        if slot.kind != "words" and not taken.isdisjoint(range(slot.start, slot.end)):
            continue
        if (amount := amounts.get(mention.start)) and mention.end <= amount.span.end + 1:
            # Only the unit of `5 km` and the `m` of `40m` are mentions; a price is one value.
            needed = amount.is_measure or (amount.ambiguous and slot.ordinary)
            if not slot.meaning or not (needed or slot.reading.basis == "chosen"):
                continue
            slot = replace(slot, measure=amount.is_measure)
        if not slots or slots[-1].end <= slot.start:
            slots.append(slot)
    return tuple(slots)


def _with_compounds(unit: Unit) -> list[Reading]:
    """`MDR-TB` becomes one reading. `EU-US` stays two, since neither name describes the other."""
    readings: list[Reading] = []
    for reading in unit.readings:
        last = readings[-1] if readings else reading
        one, two = last.mention, reading.mention
        hyphened = unit.text[one.end : two.start] in ("-", "‑") and not last.definition
        parts = [r.expansion for r in (last, reading) if r.expansion]
        if not hyphened or reading.mention.spelled_out or any(p.text[0].isupper() for p in parts):
            readings.append(reading)
            continue
        name = f"{one.abbreviation}-{two.abbreviation}"
        text = unit.text[one.start : two.end]
        mention = replace(two, start=one.start, text=text, abbreviation=name)
        if len(parts) < 2:
            readings[-1] = Reading(mention, None, 0.0, "unknown")
        else:
            weaker = min(last, reading, key=lambda each: each.confidence)
            whole = Expansion(name, f"{parts[0].text} {parts[1].text}")
            readings[-1] = Reading(mention, whole, weaker.confidence, weaker.basis)
    return readings


def _shortened(reading: Reading) -> Slot:
    mention = reading.mention
    written, role = _POSSESSIVE.sub("", mention.text), syntax.Role()
    slot = Slot(reading, mention.start, mention.end, "mention", written, role, ordinary=True)
    return replace(slot, plural=mention.plural, possessive=mention.possessive)


def _slot(unit: Unit, reading: Reading) -> Slot:
    mention, definition, text = reading.mention, reading.definition, unit.text
    start, end, possessive = mention.start, mention.end, mention.possessive
    written = _POSSESSIVE.sub("", mention.text)
    kind: Kind = "mention"
    if reading.mention.spelled_out:
        kind = "words"
    elif definition and reading.expansion:
        whole, long = definition.whole, definition.long
        one, two = sorted([(start, end), (long.start, long.end)])
        joints = text[whole.start : one[0]], text[one[1] : two[0]], text[two[1] : whole.end]
        if all(_ONLY_BRACKETS.fullmatch(joint) for joint in joints):
            kind, start, end = "definition", whole.start, whole.end
            possessive |= bool(re.search(r"['’]s\b", text[long.end - 2 : long.end + 2]))
        else:
            kind, start, end, possessive = "long", long.start, long.end, False
    elif (name := name_around(text, reading)) and name != Span(start, end):
        kind, start, end = "name", name.start, name.end
        written = _POSSESSIVE.sub("", text[start:end])
    plural, redundant = mention.plural, False
    expansion = None if reading.doubtful else reading.expansion
    if kind == "mention" and expansion and not possessive:
        *modifiers, head = expansion.text.lower().split()
        again = re.compile(rf" {re.escape(head)}(s|es)?(?![\w'’-])").match(text, end)
        if modifiers and again:
            end, plural, redundant = again.end(), bool(again[1]), True
    title = bool(expansion and expansion.text[0].islower())
    role = syntax.role(text, start, end, plural=plural, possessive=possessive, title=title)
    first, repeated = mention.start in unit.first, mention.start in unit.repeated
    return Slot(
        reading, start, end, kind, written, role, first, repeated, plural, possessive, redundant
    )
