"""Judges the compact engine's translations by what its own probabilities miss.

Left to itself, so small a model drops words and makes up word forms. The weights here were chosen
on the dev sets of FLORES, TICO-19 and the UN, by BLEU and chrF.
"""

from dataclasses import dataclass

from translation.core import lm
from translation.core.engines.hints import Hints
from translation.core.engines.senses import Senses, left_out

#: What the language model weighs, and the least that it may give a word: a name is no fault.
_FLUENCY, _RAREST = 0.5, -4.5
_WORD, _LEFT_OUT = 1.0, 2.0
#: Characters are rewarded too, up to what Arabic has at most for its English.
_CHARACTER, _LONGEST = 0.4, 1.05
#: Up to this many characters the model leaves nothing out, and that reward would only add words.
_SHORT = 45


@dataclass(frozen=True)
class Judged:
    text: str
    #: The logarithm of the engine's own probability.
    likelihood: float
    merit: float


class Judge:
    """For the translations of one source."""

    def __init__(self, source: str, senses: Senses, hints: Hints) -> None:
        self._wanted = senses.wanted(source, hints)
        self._room = _LONGEST * len(source) if len(source) > _SHORT else 0

    def __call__(self, text: str, likelihood: float) -> Judged:
        missing = left_out(self._wanted, text)
        fluency = sum(_WORD + _FLUENCY * max(each, _RAREST) for each in lm.bundled("ar").each(text))
        length = _CHARACTER * min(len(text), self._room)
        return Judged(text, likelihood, likelihood + fluency + length - _LEFT_OUT * missing)
