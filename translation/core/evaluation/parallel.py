"""English lines with their reference translations, grouped into documents."""

import re
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True)
class Pair:
    source: str
    reference: str


@dataclass(frozen=True)
class ParallelText:
    documents: tuple[tuple[Pair, ...], ...]


def parse_parallel(source: str, reference: str, document_ids: str = "") -> ParallelText:
    """From the contents of line-aligned files. Raises ValueError with a message for users.

    Consecutive lines with one id are a document; without ids, each line is.
    """
    sources, references = _lines(source), _lines(reference)
    if not sources:
        raise ValueError("The English text is empty.")
    ids = _lines(document_ids) or [str(number) for number in range(len(sources))]
    for name, lines in (("reference translation", references), ("list of document ids", ids)):
        if len(lines) != len(sources):
            raise ValueError(
                f"The English text has {len(sources)} lines, but the {name} has {len(lines)}. "
                "Each needs one line for each English line."
            )
    rows = []
    for number, (english, translated, name) in enumerate(
        zip(sources, references, ids, strict=True), 1
    ):
        if bool(english) != bool(translated):
            raise ValueError(f"Line {number} is empty in only one of the texts. Are they aligned?")
        if english:
            rows.append((name, Pair(english, translated)))
    groups = groupby(rows, key=lambda row: row[0])
    return ParallelText(tuple(tuple(pair for _, pair in group) for _, group in groups))


def _lines(text: str) -> list[str]:
    # Not splitlines(), which also breaks at separators that a sentence may hold.
    text = text.removeprefix("\ufeff").rstrip()
    return [" ".join(line.split()) for line in re.split(r"\r\n?|\n", text)] if text else []
