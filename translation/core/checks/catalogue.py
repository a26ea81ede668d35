"""Every check, with its name, its cost to the default selector, and its message."""

from collections.abc import Iterable
from dataclasses import dataclass

#: The cost that rules a candidate out. A wrong meaning costs 1.
FATAL = 10.0
_COSTS: dict[str, float] = {}


@dataclass(frozen=True)
class Problem:
    """A check that a candidate failed."""

    code: str
    #: The reason, as a sentence for the translator.
    message: str
    #: The candidate is unusable: no selector may recommend it while a usable one exists.
    fatal: bool = False


@dataclass(frozen=True)
class Check:
    """Calling it with the values for its message makes a `Problem`."""

    code: str
    cost: float
    message: str

    def __post_init__(self) -> None:
        _COSTS[self.code] = self.cost

    def __call__(self, *values: str) -> Problem:
        return Problem(self.code, self.message.format(*values), self.cost >= FATAL)

    def among(self, problems: Iterable[Problem]) -> bool:
        return any(problem.code == self.code for problem in problems)


def cost(*problems: Problem) -> float:
    return sum(FATAL if problem.fatal else _COSTS[problem.code] for problem in problems)


# The answer is no translation.
EMPTY = Check("empty", FATAL, "The engine returned nothing.")
UNTRANSLATED = Check("untranslated", FATAL, "The engine left it in English.")
CHATTER = Check("chatter", FATAL, "The engine refused or commented instead of translating.")

# The sentence as a whole.
LOST_NEGATION = Check("lost_negation", 1.0, "The English has a negation, and none was found here.")
LOST_VALUE = Check("lost_value", 0.7, "“{}” is missing or changed.")
LOST_NUMBER = Check("lost_number", 0.7, "The number {} is missing.")
CUT_SHORT = Check("cut_short", 0.6, "It is much shorter than the English, so part may be missing.")
REPEATING = Check("repeating", 0.6, "It repeats itself.")

# A mention.
LOST_PLACEHOLDER = Check("lost_placeholder", FATAL, "The engine lost the placeholder for {}.")
APPROVED_TERM = Check("approved_term", FATAL, "It lacks the approved term for {}, “{}”.")
FORBIDDEN_TERM = Check("forbidden_term", FATAL, "It has “{}”, which is forbidden for {}.")
OTHER_MEANING = Check("other_meaning", 1.0, "{} came out as “{}”, not “{}”.")
DROPPED = Check("dropped", 0.8, "It has no words for {}.")
GARBLED = Check("garbled", 0.8, "{} came out as “{}”.")
NO_MEANING = Check("no_meaning", 0.8, "Its words for {} are not the engine's words for “{}”.")
UNKNOWN_CHANGED = Check("unknown_changed", 0.6, "The meaning of {} is not sure, so it should stay.")
BAD_PHRASE = Check("bad_phrase", 0.6, "The translation of “{}” was not used. {}")
TRANSLITERATED = Check("transliterated", 0.55, "{} is only transliterated.")
LEFT_IN_ENGLISH = Check("left_in_english", 0.5, "{} is left as it is in English.")
APPENDED = Check("appended", 0.5, "The term for {} had to be added at the end.")
TWICE = Check("twice", 0.3, "The words for {} are printed twice.")
STYLE = Check("style", 0.3, "The house style asks for {}.")
OTHER_WORDING = Check(
    "other_wording", 0.2, "It words {} differently from the term used elsewhere, “{}”."
)
AGREEMENT = Check("agreement", 0.2, "The words around {} may not fit it.")
NO_PLURAL = Check("no_plural", 0.2, "{} is plural here, but its term “{}” has no plural stored.")
DOUBTFUL = Check("doubtful", 0.0, "{} may mean “{}”, but that is a guess. Choose its meaning.")

# A stored sentence of a job.
OUTDATED = Check("outdated", 0.0, "It was written when {} meant {}.")
NO_TRANSLATION = Check("no_translation", FATAL, "{}")
