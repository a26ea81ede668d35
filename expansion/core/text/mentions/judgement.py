"""Whether a token is an abbreviation, and which.

Nearly every short word abbreviates something, so being in the glossary proves little. What counts
is how well known the entry is, how English usually writes the word, and what stands around it.

The rules interact, so measure any change on the labelled mentions. The command is in
docs/how-it-works/results/detection.md.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from expansion.core.glossary import KNOWN_IN_FIELD, OBSCURE, WELL_KNOWN, Expansion, key
from expansion.core.text.lexicon import usage
from expansion.core.text.mentions.surroundings import Surroundings
from expansion.core.text.mentions.tokens import singular
from expansion.core.text.words import LINKING_WORDS, TOOL_WORDS

_NEVER = frozenset(("eg", "ie", "ok", "etc", "aka", "vs", "mr", "mrs"))
_OFTEN_STRESSED = frozenset(
    """act add ask bad best big buy care die eat end fast first free full fun get go good great hard
    help hey hot last lie lose love mad need new next note now old one open pay read real run sad
    safe sale save say see sick start stop top true try two use wait win wow yes""".split()  # noqa: SIM905
)
#: A word that the lexicon counts fewer times than this is hardly ever shouted.
_RARE_WORD = 100
_AFTER_DATELINE = r",? (?:\([A-Z]|[-–—])"
_LONG_LOWER_RUN = re.compile(r"[a-z]{3}|^Ma?c[A-Z][a-z]")
_UNPRONOUNCEABLE = re.compile(r"^[^AEIOUY]{4}|[^AEIOUY]{5}|^[^AEIOUY]+$|^UN[^AEIOU]{3}")
_BEFORE_PRONOUN_US = re.compile(
    r"ABOUT|AMONG|FOR|LIKE|OF|TO|WITH|CONTACT|JOIN|FOLLOW|CALL|EMAIL|VISIT|HELP|SEND|ASK|SAVE|FIND"
    r"|TRUST|SUPPORT|(?:TELL|LET|GIVE|SHOW|MAKE)S?"
)
_BEFORE_PRONOUN_IT = re.compile(r"(?i)d(?:o|id|oes)|g[eo]t|ma[dk]e|love|hate|is|was|stop|prove")
#: Flights, postcodes and order numbers.
_SERIAL = re.compile(r"[A-Z]{1,3}\d{3,}[A-Z]?|(?=.{7})(?:[A-Z]+\d+){2}\w*|\d[A-Z]{2}")
_AFTER_NOUN_IS = frozenset(("claimed", "group", "fighters", "militants", "has", "was", "is"))
_BEFORE_WHO = frozenset(("SAYS", "WARNS", "BY", "FROM", "AT", "AS", "AFTER", "TO", "OF", "WITH"))


@dataclass(frozen=True)
class Knowledge:
    """What the glossary and the text's own definitions say, by `key()`."""

    entries: Mapping[str, Sequence[Expansion]]
    defined: Mapping[str, str]

    def standing(self, written: str, *, exactly: bool = False) -> int:
        """How well known an abbreviation is, on the scale of popularity; 0 if it is unknown."""
        if self.defined.get(key(written)) == written:
            return WELL_KNOWN
        entries = self.entries.get(key(written), ())
        return max(
            (_standing(e) for e in entries if not exactly or _spelling(e) == written), default=0
        )

    def spelling(self, written: str) -> str:
        """The spelling of the text's definition, else of the best-known entry."""
        entries = self.entries.get(key(written))
        if key(written) in self.defined or not entries:
            return self.defined.get(key(written), written)
        if written[1:] != written[1:].lower() and written in map(_spelling, entries):
            return written
        return _spelling(max(entries, key=_standing))


def _spelling(expansion: Expansion) -> str:
    return expansion.abbreviation.replace(".", "")


def _standing(expansion: Expansion) -> int:
    if expansion.popularity:
        return expansion.popularity
    if expansion.approved or expansion.source in ("curator", ""):
        return WELL_KNOWN
    return KNOWN_IN_FIELD if expansion.times_defined >= 5 else OBSCURE


def read(around: Surroundings, knowledge: Knowledge) -> tuple[str, bool] | None:
    """The abbreviation that a token stands for and whether it is plural, or None for a word."""
    bare = around.token.bare
    stem = singular(bare)
    if bare.isupper() and bare.endswith("S") and around.among_capitals:
        shouted_plural = knowledge.standing(bare) < KNOWN_IN_FIELD and not usage(bare).is_word
        stem = (
            bare[:-1]
            if shouted_plural and knowledge.standing(bare[:-1]) >= KNOWN_IN_FIELD
            else None
        )
        stem = None if usage(bare).upper >= 20 else stem
    # `DoS` has its own entry, so it is not a plural. `GPs` is the plural of `GP`, not `GPS`.
    if stem and knowledge.standing(bare, exactly=True) <= max(knowledge.standing(stem), OBSCURE):
        known = _is_abbreviation(stem, around, knowledge, plural=True)
        return (knowledge.spelling(stem), True) if known else None
    if _is_abbreviation(bare, around, knowledge, plural=False):
        return knowledge.spelling(bare), False
    return None


def _is_abbreviation(bare: str, around: Surroundings, knowledge: Knowledge, plural: bool) -> bool:
    standing = knowledge.standing(bare)
    defined = knowledge.defined.get(key(bare)) == bare
    capitals = sum(map(str.isupper, bare))
    if len(bare) < 2 or (_is_never(bare, around) and not defined):
        return False
    if bare in ("am", "pm") and around.after_hour:
        return True
    if around.token.dotted:
        return _dotted(bare, around, standing)
    if bare.isalpha() and bare.isupper():
        if around.is_numeral and not defined:
            return False
        return plural or _in_capitals(bare, around, standing, defined)
    if defined:
        return not usage(bare).is_common_word or bare.lower() not in TOOL_WORDS["en"]
    if bare.isalpha() and (bare.islower() or bare.istitle()):
        return _written_as_word(bare, around, knowledge)
    if not standing and _SERIAL.fullmatch(bare):
        return False
    if bare.startswith("UN-"):
        return True
    if capitals < 2 and bare.isalpha():
        return knowledge.standing(bare, exactly=True) >= KNOWN_IN_FIELD  # `dB` is no `DB`.
    if capitals < 2:
        return standing >= KNOWN_IN_FIELD or bool(capitals and _is_listed_code(bare, knowledge))
    if "&" in bare:
        return standing > 0 or not _LONG_LOWER_RUN.search(bare)
    if bare[2:].islower() and usage(bare).is_common_word and standing < KNOWN_IN_FIELD:
        return False  # A slip of the shift key: `THey`.
    mostly_capitals = 2 * capitals >= sum(map(str.isalpha, bare))
    return standing >= KNOWN_IN_FIELD or (mostly_capitals and not _LONG_LOWER_RUN.search(bare))


def _is_never(bare: str, around: Surroundings) -> bool:
    """`MR` is a title only before a name: `MR SMITH`, but `an MR scan`."""
    if bare in ("MR", "MRS"):
        return around.before(r"\.? [A-Z]")
    return bare.lower() in _NEVER


def _is_listed_code(bare: str, knowledge: Knowledge) -> bool:
    """Accept `G20` and `5G`, but not `B12` for a room or `14C` for a seat."""
    return knowledge.standing(bare, exactly=True) > OBSCURE or bool(re.fullmatch(r"G\d+|\dG", bare))


def _dotted(bare: str, around: Surroundings, standing: int) -> bool:
    if bare.islower():
        return standing >= KNOWN_IN_FIELD
    if not around.before_surname or around.after_determiner or around.after_number:
        return True
    # The initials of `C.S. Lewis`, unless they are those of `U.S. Congress`.
    return bare[0] == "U" or bare == "EU" or (standing >= WELL_KNOWN and len(bare) > 2)


def _in_capitals(word: str, around: Surroundings, standing: int, defined: bool) -> bool:
    counts = usage(word)
    if around.among_capitals:
        return _in_headline(word, around, standing, defined)
    if defined:
        return True
    if (
        len(word) == 2
        and standing < KNOWN_IN_FIELD
        and around.before_surname
        and not around.after_determiner
    ):
        return False  # `JK Rowling`.
    if not counts.is_word:
        return standing > 0 or (not _is_inflected(word, 6) and (counts.total > 0 or len(word) < 9))
    if counts.is_common_word and around.before(r" (?:key|button)\b"):
        return False
    if word in ("AM", "PM"):
        return around.previous != "I" and around.next != "I"
    if word == "DR":
        return not around.before(r"\.? [A-Z]")
    if word == "US" and _BEFORE_PRONOUN_US.fullmatch(around.previous) and not around.next:
        return False
    if word == "IT" and _BEFORE_PRONOUN_IT.fullmatch(around.previous):
        return bool(around.next) and around.next.lower() not in TOOL_WORDS["en"]
    if word in ("US", "IT", "WHO"):
        return not around.before("['’]S")
    if word.lower() in TOOL_WORDS["en"]:
        after_preposition = around.previous in ("against", "by", "from", "of", "with")
        subject = word == "IS" and around.next in _AFTER_NOUN_IS
        placed = around.after_determiner or around.after_place or subject
        return standing > OBSCURE and (placed or (after_preposition and standing >= KNOWN_IN_FIELD))
    if counts.is_common_word and counts.upper_share < 0.1 and around.where_stress_falls:
        return False
    if counts.lower >= 150 and counts.upper_share < 0.002 and standing < KNOWN_IN_FIELD:
        return (
            standing > OBSCURE and around.after_determiner and word.lower() not in _OFTEN_STRESSED
        )
    if word.lower() in _OFTEN_STRESSED:
        as_noun = around.after_determiner or around.previous in ("for", "from", "of", "with", "has")
        return standing > OBSCURE and as_noun and counts.upper_share >= 0.002
    if counts.upper_share >= 0.1:
        return True
    if len(word) < 5 and counts.total < _RARE_WORD and not around.in_name:
        return not around.before(_AFTER_DATELINE)  # `CERF` is rare even as a surname.
    if standing > OBSCURE:
        return standing >= KNOWN_IN_FIELD or around.after_determiner or len(word) < 4
    if counts.is_common_word and counts.total >= (100 if len(word) < 4 else 10):
        plausible = standing > 0 and (around.after_determiner or len(word) < 4)
        return len(word) < 3 or (plausible and counts.upper_share >= 0.005)
    return len(word) < 4 or (len(word) < 6 and around.after_determiner)


def _in_headline(word: str, around: Surroundings, standing: int, defined: bool) -> bool:
    counts = usage(word)
    if word == "US":
        pronoun = _BEFORE_PRONOUN_US.fullmatch(around.previous) is not None
        before_noun = around.next and around.next.lower() not in TOOL_WORDS["en"]
        is_verb = around.previous.lower() not in TOOL_WORDS["en"]
        if around.next in ("ALL", "BOTH"):
            return False
        return not pronoun or (bool(before_noun) and not is_verb)
    if word == "WHO":
        placed = around.starts_clause or around.previous in _BEFORE_WHO
        asks = around.in_question or around.next in ("IS", "ARE", "WAS", "WE", "AM", "CAN", "DO")
        return around.after_determiner or (placed and not asks)
    if word == "AM":
        return around.after_number
    if word.lower() in TOOL_WORDS["en"]:
        return standing >= WELL_KNOWN and around.after_determiner
    if counts.is_word:
        return counts.upper_share >= (0.1 if defined else 0.3 if standing > OBSCURE else 0.7)
    if counts.total or standing > OBSCURE:
        return True
    return (len(word) < 5 and not _is_inflected(word)) or _UNPRONOUNCEABLE.search(word) is not None


def _is_inflected(word: str, shortest: int = 0) -> bool:
    """Whether it is a form of an ordinary word, too rare to have been counted itself."""
    stems = (word.removesuffix(ending) for ending in ("S", "D", "ED", "LY", "ING"))
    return len(word) >= shortest and any(stem != word and usage(stem).is_word for stem in stems)


def _written_as_word(word: str, around: Surroundings, knowledge: Knowledge) -> bool:
    """Accept `Unicef`, `Nato` and `mph`, but not `Who`, `Sam` or `Swift`."""
    counts = usage(word)
    if word.lower() in TOOL_WORDS["en"]:
        return False
    if knowledge.standing(word, exactly=True) >= KNOWN_IN_FIELD:
        no_vowel = not set(word.lower()) & set("aeiouy")
        return no_vowel or not counts.is_common_word or around.after_number
    if word.islower():
        typed_hastily = len(word) > 2 and not counts.is_word and counts.lower < 5
        return typed_hastily and knowledge.standing(word) >= WELL_KNOWN
    if len(word) == 3 and not around.in_name and knowledge.standing(word) >= KNOWN_IN_FIELD:
        return not counts.is_word or (around.after_determiner and counts.upper_share >= 0.5)
    if len(word) < 4 or knowledge.standing(word) <= (0 if counts.upper_share > 0.7 else OBSCURE):
        return False
    if not counts.is_word:
        # Rare surnames and places collide with obscure entries.
        return counts.upper >= 5 or knowledge.standing(word) >= KNOWN_IN_FIELD or not around.in_name
    if counts.lower > counts.title:
        # "Aids is spreading", but "Aids to navigation".
        capital_tells = not around.starts_clause or around.next not in LINKING_WORDS
        return counts.upper_share >= 0.5 and capital_tells and not around.in_name
    return counts.upper_share >= 0.35 or (len(word) > 4 and counts.upper_share >= 0.15)
