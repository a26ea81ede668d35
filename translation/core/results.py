"""The records that describe a sentence's translation."""

from dataclasses import dataclass
from typing import Literal

from expansion.core.analysis import Span

#: The paper's four, and MIX for a candidate that treats a sentence's mentions by different ones.
Method = Literal["LT", "ETC", "ETOC", "TT", "MIX"]


@dataclass(frozen=True)
class Problem:
    """A check that a candidate failed."""

    code: str
    #: The reason, as a sentence for the translator.
    message: str
    #: The candidate is unusable: no selector may recommend it while a usable one exists.
    fatal: bool = False


@dataclass(frozen=True)
class Candidate:
    """One method's translation of one sentence."""

    method: Method
    #: What went to the engine.
    source: str
    text: str
    #: KenLM's log10 probability, whole and for each token; None without a language model.
    lm_score: float | None
    lm_per_token: float | None
    problems: tuple[Problem, ...] = ()
    #: The whole words of `text` that were put in for mentions.
    inserted: tuple[Span, ...] = ()
    #: What the selector made of it; higher is better.
    score: float | None = None


@dataclass(frozen=True)
class Outcome:
    """A sentence's candidates and the selector's choice. With no mention there is only LT."""

    candidates: tuple[Candidate, ...]
    choice: Method
    #: Why it was chosen, as a sentence for the translator.
    reason: str
    #: What the paper's rule, the highest total LM score, chooses.
    paper_choice: Method

    @property
    def translation(self) -> str:
        return next(c.text for c in self.candidates if c.method == self.choice)
