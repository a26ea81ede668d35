"""What stands around a token, and what that says about it."""

import re
from dataclasses import dataclass
from functools import cached_property

from expansion.core.text.lexicon import usage
from expansion.core.text.mentions.tokens import Token
from expansion.core.text.words import TOOL_WORDS, is_roman_numeral

_REACH = 60
_LIST_REACH = 200
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE_BREAK = re.compile(r"[\n\r:;\"“”()|]|(?<=\w\w)[.!?]|[!?]")
_NUMBERED = re.compile(
    r"""(?:act|annex|appendix|article|book|bowl|categor(?:y|ie)|chapter|class|division|episode|factor
    |figure|grade|group|level|mark|paragraph|part|phase|pillar|protocol|round|schedule|section|stage
    |table|tier|title|type|volume|war)s?""",
    re.VERBOSE | re.IGNORECASE,
)
_PLACE = re.compile(r"[A-Z][a-z]+, $")
_HOUR = re.compile(r"(?<![\w.,])(?:0?\d|1[0-2])(?:[:.][0-5]\d)?\s?\Z")
_DETERMINERS = frozenset(("the", "a", "an", "its", "their", "our", "his", "her", "my", "your"))
_COPULAS = frozenset(("am", "is", "are", "was", "were", "be"))
_BEFORE_STRESS = frozenset(
    """really very so too quite totally absolutely extremely never please i we you he she they must
    should can cannot will would could""".split()  # noqa: SIM905
)


def _is_shouted(word: str) -> bool:
    counts = usage(word)
    return counts.is_word and counts.upper_share < 0.02 and word not in ("WHO", "IT")


@dataclass(frozen=True)
class Surroundings:
    text: str
    token: Token

    @cached_property
    def left(self) -> str:
        """The nearest part of its clause that comes before it."""
        start = self.token.start
        return _CLAUSE_BREAK.split(self.text[max(0, start - _REACH) : start])[-1]

    @cached_property
    def right(self) -> str:
        end = self.token.end
        return _CLAUSE_BREAK.split(self.text[end - 2 : end + _REACH], maxsplit=1)[0][2:]

    @cached_property
    def previous(self) -> str:
        """The word before, unless punctuation parts them."""
        words = self.left.split()
        return words[-1] if words and self.left[-1].isspace() and words[-1].isalnum() else ""

    @cached_property
    def next(self) -> str:
        word = _WORD.match(self.right.lstrip()) if self.right[:1].isspace() else None
        return word[0] if word else ""

    @property
    def starts_clause(self) -> bool:
        return not any(map(str.isalnum, self.left))

    @property
    def in_question(self) -> bool:
        end = self.token.end + len(self.right)
        return self.text[end : end + 1] == "?"

    @property
    def after_determiner(self) -> bool:
        return self.previous.lower() in _DETERMINERS

    @property
    def where_stress_falls(self) -> bool:
        """Whether it stands where a noun hardly does: `you must FIX it`, `it was NICE.`"""
        previous = self.previous.lower()
        return previous in _BEFORE_STRESS or (previous in _COPULAS and not self.next)

    @property
    def after_place(self) -> bool:
        """Whether it stands where a state's code does: `Portland, OR.`"""
        return _PLACE.search(self.left) is not None and not self.next

    @property
    def after_number(self) -> bool:
        return self.left.rstrip()[-1:].isdigit()

    @property
    def after_hour(self) -> bool:
        start = self.token.start
        return _HOUR.search(self.text, max(0, start - 7), start) is not None

    def before(self, pattern: str) -> bool:
        return re.compile(pattern).match(self.text, self.token.end) is not None

    @cached_property
    def among_capitals(self) -> bool:
        """Whether the words around are in capitals too, so that its capitals prove nothing."""
        before, after = _WORD.findall(self.left), _WORD.findall(self.right)
        near = [word for word in (*before[-1:], *after[:1]) if word.isupper()]
        run = []
        for words in (reversed(before), after):
            for word in words:
                if not word.removesuffix("s").isupper():
                    break
                run.append(word)
        shouted = [word for word in run if _is_shouted(word)]
        if len(run) == len(before) + len(after):
            return bool(shouted)
        return bool(near) and len(shouted) > 1

    @property
    def in_name(self) -> bool:
        """Whether a capitalised word stands next to it, as in `Taylor Swift`."""
        return any(
            word.istitle() and word.lower() not in TOOL_WORDS["en"]
            for word in (self.previous, self.next)
        )

    @property
    def before_surname(self) -> bool:
        return self.next.istitle() and usage(self.next).lower * 3 <= usage(self.next).title

    @property
    def is_numeral(self) -> bool:
        """Whether it is a Roman numeral here: `Henry IV`, but not `an IV drip` or `a CD`."""
        letters = self.token.text
        if not is_roman_numeral(letters):
            return False
        if _NUMBERED.fullmatch(self.previous):
            return letters[0] in "IVXL"
        if set(letters) - set("IVX"):
            return len(letters) > 3
        if letters not in ("IV", "VI", "XI") or self.text[self.token.start - 1] == "(":
            return True
        start = self.token.start
        if self.before(r"[.)] ") and "II" in self.text[max(0, start - _LIST_REACH) : start]:
            return True  # The fourth item of a list that runs on in one line.
        if self.text[start - 1 : start] in ("-", "–") and self.left[-2:-1].isalpha():
            return True  # `DSM-IV`
        if self.starts_clause:
            return not self.next.islower()
        if any(is_roman_numeral(word) for word in _WORD.findall(self.left)[-2:] if word != "I"):
            return True
        return self.previous[:1].isupper() and self.previous.lower() not in TOOL_WORDS["en"]
