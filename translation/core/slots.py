"""The stretches of an English sentence that the methods replace, and their part in it."""

import re
from dataclasses import dataclass
from typing import Literal

from expansion.core.analysis import Reading
from expansion.core.glossary import Term
from expansion.core.text.words import TOOL_WORDS
from translation.core.languages.base import word_set
from translation.core.literals import LITERAL, MARKER
from translation.core.units import Unit

DEFINITE = word_set("the this that these those my your his her its our their whose")
INDEFINITE = word_set(
    "a an any some no each every another many several few other more such "
    "one two three four five six seven eight nine ten"
)
#: Words that begin or end a noun phrase, so that they neither modify a mention nor are modified.
FUNCTION_WORDS = (TOOL_WORDS["en"] - DEFINITE - INDEFINITE - {"own", "same", "very"}) | word_set(
    "according including inside last like next outside today versus yesterday"
)
#: The commonest verbs after a named body that the ending -ed does not give away.
VERBS = word_set(
    "says said told tells met meets made makes took takes gave gives found finds wrote writes sent "
    "sends won wins lost left leaves began begins became becomes held holds paid pays put set cut "
    "ran runs saw sees went goes came comes got gets kept spent withdrew warns wants needs urges "
    "believes remains expects recommends provides uses continues announces agrees seeks"
)
_AUXILIARIES = word_set(
    "are can could did does had has have is may must should was were will would"
)

_WORD_AFTER = re.compile(r"[ -]([A-Za-z][\w'’]*)")
_WORDS_BEFORE = re.compile(r"(?:[\w'’-]+\s+){1,3}$")
_POSSESSIVE = re.compile(r"['’][sS]?$")
_ONLY_BRACKETS = re.compile(r"(?:['’]s)?\W*(?:the\W+)?")

Form = Literal["full", "short", "both"]


@dataclass(frozen=True)
class Slot:
    """A mention, or all of `Long Form (LF)`, which is one unit."""

    reading: Reading
    start: int
    end: int
    #: "long" is the long form of a definition that has other words before its abbreviation.
    kind: Literal["mention", "definition", "long"]
    first: bool
    plural: bool
    #: It takes in a noun that its expansion has already: `IRA accounts`, `PIN number`.
    redundant: bool
    possessive: bool
    #: It stands before another noun: `the WHO team`.
    modifier: bool
    #: A verb follows it: `the WHO said`.
    subject: bool
    #: What opens its noun phrase, such as "the", "a" or "12"; empty when nothing does.
    determiner: str

    # The rest depends on the target language, and is filled in by `terms.with_term`.
    #: The stored term; else the engine's translation of the expansion; None with neither.
    term: Term | None = None
    stored: bool = False
    form: Form = "full"
    #: The style asks for the full form in so many words.
    must_expand: bool = False
    #: The language is written in Latin letters.
    latin: bool = True
    #: Such languages borrow an abbreviation that has no term, or that stands for a name.
    may_stay: bool = False
    #: The other meanings in English, with their terms.
    rivals: tuple[tuple[str, Term], ...] = ()
    #: Why the engine's translation of the expansion was refused.
    refusal: str = ""

    @property
    def name(self) -> str:
        return self.reading.mention.abbreviation

    @property
    def written(self) -> str:
        """The abbreviation as the text has it, without a possessive ending."""
        return _POSSESSIVE.sub("", self.reading.mention.text)

    @property
    def proper(self) -> bool:
        """Whether its expansion is a name."""
        return bool(self.reading.expansion and self.reading.expansion.text[0].isupper())

    @property
    def indefinite(self) -> bool:
        return self.determiner in INDEFINITE or self.determiner.isdigit()


def find_slots(unit: Unit) -> tuple[Slot, ...]:
    """In order and without overlap: a mention inside a long form goes with its definition."""
    slots: list[Slot] = []
    literals = [match.span() for match in LITERAL.finditer(unit.text)] if unit.readings else []
    for slot in sorted((_slot(unit, r) for r in unit.readings), key=lambda s: (s.start, -s.end)):
        # `US$5` and `GMT+3` are notations, which a word in their middle would break.
        notation = re.match(r"[$£€]|\+\d", unit.text[slot.end :])
        literal = any(start < slot.end and slot.start < end for start, end in literals)
        if not notation and not literal and (not slots or slots[-1].end <= slot.start):
            slots.append(slot)
    return tuple(slots)


def _slot(unit: Unit, reading: Reading) -> Slot:
    mention, definition, text = reading.mention, reading.definition, unit.text
    start, end, possessive = mention.start, mention.end, mention.possessive
    kind: Literal["mention", "definition", "long"] = "mention"
    if definition and reading.expansion:
        whole, long = definition.whole, definition.long
        one, two = sorted([(start, end), (long.start, long.end)])
        joints = text[whole.start : one[0]], text[one[1] : two[0]], text[two[1] : whole.end]
        if all(_ONLY_BRACKETS.fullmatch(joint) for joint in joints):
            kind, start, end = "definition", whole.start, whole.end
            possessive |= bool(re.search(r"['’]s\b", text[long.end - 2 : long.end + 2]))
        else:
            kind, start, end, possessive = "long", long.start, long.end, False
    plural, redundant = mention.plural, False
    if kind == "mention" and reading.expansion and not possessive:
        *modifiers, head = reading.expansion.text.lower().split()
        again = re.compile(rf" {re.escape(head)}(s|es)?(?![\w'’-])").match(text, end)
        if modifiers and again:
            end, plural, redundant = again.end(), bool(again[1]), True
    following = _WORD_AFTER.match(MARKER.sub("", text[end:]))
    word = following[1] if following and not possessive else ""
    # A common noun before a name is a title, and the head of its phrase: `CEO Ana Diaz`.
    title = word.istitle() and bool(reading.expansion and reading.expansion.text[0].islower())
    first = mention.start in unit.first
    return Slot(
        reading,
        start,
        end,
        kind,
        first,
        plural,
        redundant,
        possessive,
        bool(word) and _is_noun(word) and not title,
        _is_verb(word),
        _determiner(MARKER.sub("", text[:start])),
    )


def _is_verb(word: str) -> bool:
    return word in VERBS | _AUXILIARIES or (word.islower() and word.endswith("ed"))


def _is_noun(word: str) -> bool:
    if word.lower() in FUNCTION_WORDS | DEFINITE | VERBS | {"a", "an"}:
        return False
    return not (word.islower() and word.endswith(("ed", "ly")))


def _determiner(before: str) -> str:
    match = _WORDS_BEFORE.search(before[-80:])
    for word in reversed(match[0].lower().split() if match else []):
        if word.endswith(("'s", "’s")) and not word.startswith(("there", "here", "it", "that")):
            return "the"
        # More often than not, `that` opens a clause.
        if word in FUNCTION_WORDS | VERBS or word == "that":
            break
        if word in DEFINITE | INDEFINITE or word.isdigit():
            return word
    return ""
