"""Settled answers as the JSON Lines that `evaluate_expansion --cases` reads."""

import json
from collections.abc import Iterator

from expansion.annotation import settling
from expansion.annotation.models import Kind
from expansion.annotation.passages import with_passages


def lines() -> Iterator[str]:
    """One for each mention that was settled on an expansion. Offsets count code points."""
    settled = settling.standing().filter(kind=Kind.EXPANSION)
    for item, passage in with_passages(settled.order_by("id")):
        row = {
            "abbreviation": item.abbreviation,
            "expansion": vars(item)["current"],
            "text": passage.text,
            "start": passage.mention.start,
            "end": passage.mention.end,
            "document": item.text_id,
            "offset": passage.offset,
            "annotators": item.votes,
            "adjudicated": bool(item.curator),
        }
        yield json.dumps(row, ensure_ascii=False) + "\n"
