"""The records that describe a sentence's translation."""

from dataclasses import dataclass
from typing import Literal

from expansion.core.analysis import Span
from translation.core import languages
from translation.core.checks.catalogue import EMPTY, UNTRANSLATED, Problem
from translation.core.checks.failure import no_translation, plain_words

__all__ = ["Candidate", "Method", "Outcome", "Problem"]

#: The paper's four, and MIX for a candidate that treats a sentence's mentions by different ones.
Method = Literal["LT", "ETC", "ETOC", "TT", "MIX"]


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
    #: False where the engine was not asked for the other candidates, since LT did not need them.
    complete: bool = True
    #: The target language's code. Empty in outcomes that were stored before it was recorded.
    language: str = ""

    @property
    def chosen(self) -> Candidate:
        return next(c for c in self.candidates if c.method == self.choice)

    @property
    def translation(self) -> str:
        return self.chosen.text

    @property
    def failure(self) -> str:
        """Why the chosen text is no translation, as a sentence; empty if it is one."""
        chosen = self.chosen
        if EMPTY.among(chosen.problems):
            return EMPTY.message
        # The terms that were put in are not the engine's, and would hide what it did.
        own = chosen.text
        for span in reversed(chosen.inserted):
            own = f"{own[: span.start]} {own[span.end :]}"
        if self.language:
            latin = languages.get(self.language).latin
        else:
            # So short a line was marked as untranslated only in another script.
            latin = not UNTRANSLATED.among(chosen.problems) or len(plain_words(chosen.source)) > 2
        if chosen.inserted and not any(map(str.isalpha, own)):
            return ""
        problem = no_translation(chosen.source, own, latin=latin)
        return problem.message if problem else ""
