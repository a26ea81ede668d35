"""Running text in which every mention is labelled: are they found, and is confidence honest?"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from expansion.core.analysis import Span
from expansion.core.evaluation.cases import Case, read_rows
from expansion.core.expander import Expander
from expansion.core.text.definitions import find_definitions
from expansion.core.text.mentions import mention_at
from icetea_site.base.text import read_text

#: The most cases of one meaning, so that `US` and `COVID-19` do not decide the figures.
CASES_PER_MEANING = 3
_ENDING = re.compile(r"\.?(?:['’][sS]?)?\Z")


@dataclass(frozen=True)
class Labelled:
    text: str
    field: str
    #: Each mention, with the wordings of its meaning where that is labelled.
    mentions: dict[Span, tuple[str, ...]]
    #: Stretches that may be found or not, such as model numbers and gene symbols.
    optional: tuple[Span, ...]


def read_labelled(path: Path, data: Path | None) -> list[Labelled]:
    """A row holds its `text`, or else the `file`, `line`, `start` and `end` of it under `data`."""

    @cache
    def lines(name: str) -> list[str]:
        if data is None:
            raise ValueError(f"{path} points into other files. Name their folder with --data.")
        return read_text(data / name).split("\n")

    def quoted(place: str, row: dict[str, Any]) -> str:
        line = lines(row["file"])[row["line"] - 1]
        text: str = json.loads(line)["text"] if ".jsonl" in row["file"] else line
        text = text[row["start"] : row["end"]]
        if crc32(text.encode()) != row["crc32"]:
            raise ValueError(f"{place}: {row['file']} no longer has the text that was labelled.")
        return text

    found = []
    for place, row in read_rows(path, {"mentions": list}):
        try:
            found.append(
                Labelled(
                    str(row["text"]) if "text" in row else quoted(place, row),
                    str(row.get("field", "other")),
                    {Span(int(m[0]), int(m[1])): tuple(map(str, m[2:])) for m in row["mentions"]},
                    tuple(Span(int(start), int(end)) for start, end in row.get("optional", ())),
                )
            )
        except (LookupError, TypeError) as error:
            raise ValueError(
                f'{place}: expected a "text", and "mentions" such as [[4, 6, "United Nations"]].'
            ) from error
    if not found:
        raise ValueError(f"{path} holds no passages.")
    return found


def verdicts(expander: Expander, passage: Labelled) -> Iterator[tuple[str, Span]]:
    """Each mention as "found", "missed" or "false". Only a last dot and `'s` may differ."""

    def bare(start: int, end: int) -> Span:
        return Span(start, start + len(_ENDING.sub("", passage.text[start:end], count=1)))

    analysis = expander.expand(passage.text, ranker="frequent")
    mentions = (reading.mention for reading in (*analysis.readings, *analysis.ordinary))
    found = {bare(mention.start, mention.end) for mention in mentions}
    found |= {bare(row.short.start, row.short.end) for row in analysis.listed}
    wanted = {bare(span.start, span.end) for span in passage.mentions}
    yield from (("found" if span in found else "missed", span) for span in wanted)
    for span in found - wanted:
        if not any(span.start < o.end and o.start < span.end for o in passage.optional):
            yield "false", span


def detection_table(expander: Expander, passages: Iterable[Labelled]) -> list[list[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for passage in passages:
        counts[passage.field].update(verdict for verdict, _ in verdicts(expander, passage))
    rows = [["Field", "Mentions", "Precision", "Recall"]]
    for field, n in (*sorted(counts.items()), ("All", sum(counts.values(), Counter[str]()))):
        totals = n["found"] + n["false"], n["found"] + n["missed"]
        shares = (f"{100 * n['found'] / total:.1f}" if total else "-" for total in totals)
        rows.append([field, str(totals[1]), *shares])
    return rows


def undefined_cases(passages: Sequence[Labelled]) -> list[Case]:
    """The first mention of each abbreviation that a passage uses without defining it."""
    cases = []
    taken: Counter[str] = Counter()
    for passage in passages:
        seen = {definition.abbreviation for definition in find_definitions(passage.text)}
        for span, wordings in passage.mentions.items():
            mention = mention_at(passage.text, span.start)
            if wordings and mention and mention.abbreviation not in seen:
                seen.add(mention.abbreviation)
                meaning, *aliases = wordings
                taken[meaning] += 1
                if taken[meaning] <= CASES_PER_MEANING:
                    short = passage.text[span.start : span.end]
                    cases.append(Case(passage.text, span.start, short, meaning, (), (*aliases,)))
    return cases
