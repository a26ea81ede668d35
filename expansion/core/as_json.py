"""An analysis as the commands and the API give it."""

from typing import Any

from expansion.core.analysis import Analysis, Reading


def mention_json(reading: Reading) -> dict[str, Any]:
    mention = reading.mention
    return {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "abbreviation": mention.abbreviation,
        "expansion": reading.expansion.text if reading.expansion else None,
        "confidence": round(reading.confidence, 4),
        "basis": reading.basis,
        "doubtful": reading.doubtful,
    }


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    mentions = [
        *map(mention_json, analysis.readings),
        *(mention_json(reading) | {"ordinary": True} for reading in analysis.ordinary),
    ]
    return {
        "mentions": sorted(mentions, key=lambda mention: mention["start"]),
        "definitions": [
            # Both forms as in the text: "NGOs" beside "non-governmental organizations".
            {"abbreviation": analysis.text[d.short.start : d.short.end], "expansion": d.expansion}
            for d in analysis.definitions
        ],
        "notices": list(analysis.notices),
    }
