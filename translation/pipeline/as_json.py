"""Translations as the command and the API give them."""

from typing import Any

from expansion.core.as_json import mention_json
from translation.core.results import Outcome
from translation.core.units import Unit
from translation.pipeline.translating import Translated, complaint


def sentence_json(unit: Unit, outcome: Outcome | None, text: str, failure: str) -> dict[str, Any]:
    """Mentions' offsets count from the start of the sentence, which is at `start` in the text."""
    return {
        "source": unit.text,
        "start": unit.start,
        "mentions": [mention_json(r) for r in unit.readings if not r.mention.spelled_out],
        "choice": outcome.choice if outcome else "",
        "reason": outcome.reason if outcome else "",
        "paper_choice": outcome.paper_choice if outcome else "",
        "translation": text,
        "failure": failure,
        "candidates": {
            candidate.method: {
                "source": candidate.source,
                "text": candidate.text,
                "lm_score": candidate.lm_score,
                "lm_per_token": candidate.lm_per_token,
                "problems": [problem.message for problem in candidate.problems],
            }
            for candidate in (outcome.candidates if outcome else ())
        },
    }


def translation_json(translated: Translated) -> dict[str, Any]:
    error = complaint([translated])
    return {
        "translation": translated.text(),
        "untranslated": len(translated.failures),
        "sentences": [
            sentence_json(r.segment.unit, r.outcome, r.text(), r.failure)
            for r in translated.results
        ],
        **({"error": error} if error else {}),
    }
