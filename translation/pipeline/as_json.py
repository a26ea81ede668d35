"""Translations as the command and the API give them."""

from typing import Any

from expansion.core.as_json import mention_json
from translation.core.results import Outcome
from translation.core.units import Unit
from translation.pipeline.translating import Translated


def sentence_json(unit: Unit, outcome: Outcome) -> dict[str, Any]:
    """Mentions' offsets count from the start of the sentence, which is at `start` in the text."""
    return {
        "source": unit.text,
        "start": unit.start,
        "mentions": [mention_json(reading) for reading in unit.readings],
        "choice": outcome.choice,
        "reason": outcome.reason,
        "paper_choice": outcome.paper_choice,
        "translation": outcome.translation,
        "candidates": {
            candidate.method: {
                "source": candidate.source,
                "text": candidate.text,
                "lm_score": candidate.lm_score,
                "lm_per_token": candidate.lm_per_token,
                "problems": [problem.message for problem in candidate.problems],
            }
            for candidate in outcome.candidates
        },
    }


def translation_json(translated: Translated) -> dict[str, Any]:
    return {
        "translation": translated.text(),
        "sentences": [sentence_json(result.unit, result.outcome) for result in translated.results],
    }
