"""Translations as the command and the API give them."""

from collections.abc import Iterable
from typing import Any

from expansion.core.analysis import Reading
from expansion.core.as_json import mention_json
from translation.core.results import Outcome
from translation.core.units import prepare
from translation.pipeline.translating import Translated


def sentence_json(
    source: str, start: int, readings: Iterable[Reading], outcome: Outcome
) -> dict[str, Any]:
    """Mentions' offsets count from the start of the sentence, which is at `start` in the text."""
    return {
        "source": source,
        "start": start,
        "mentions": [mention_json(reading) for reading in readings],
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
    units = prepare(translated.analysis)
    return {
        "translation": translated.text,
        "sentences": [
            sentence_json(unit.text, unit.start, unit.readings, outcome)
            for unit, outcome in zip(units, translated.outcomes, strict=True)
        ],
    }
