"""Mentions whose right expansion is known: from benchmark files, or by the paper's protocol."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product, starmap
from pathlib import Path
from random import Random
from typing import Any
from zlib import crc32

from expansion.core.corpus import Document, held_out
from expansion.core.glossary import Expansion
from expansion.core.text.definitions import find_definitions
from expansion.core.variants import same_meaning
from icetea_site.base.text import read_text


@dataclass(frozen=True)
class Case:
    text: str
    #: Where the mention starts.
    start: int
    abbreviation: str
    expansion: str
    #: The expansions to choose from; the glossary's, when empty.
    candidates: tuple[str, ...] = ()
    #: Other wordings of the right expansion.
    aliases: tuple[str, ...] = ()

    def is_answered_by(self, answer: Expansion | None) -> bool:
        if answer is None:
            return False
        if self.candidates:
            return answer.text == self.expansion
        pairs = product((self.expansion, *self.aliases), (answer.text, *answer.aliases))
        return any(starmap(same_meaning, pairs))


def read_rows(path: Path, fields: Mapping[str, type]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The objects of a JSON Lines file, plain or in xz, each with its place for a message."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise ValueError(f"{place}: expected one JSON object on each line.")
        for name, kind in fields.items():
            if not isinstance(row.get(name), kind):
                raise ValueError(f'{place}: "{name}" is missing, or is not a {kind.__name__}.')
        yield place, row


def _are_wordings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def read_dictionary(path: Path) -> Mapping[str, Sequence[str]]:
    text = read_text(path)
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or not all(map(_are_wordings, found.values())):
        raise ValueError(f"{path} must be a JSON object with a list for each abbreviation.")
    return found


def read_cases(path: Path) -> list[Case]:
    """Rows of abbreviation, expansion, text and, optionally, start and candidates.

    A `dictionary.json` beside the file gives the candidates of the rows that have none.
    """
    beside = path.with_name("dictionary.json")
    dictionary = read_dictionary(beside) if beside.exists() else {}
    cases = []
    for place, row in read_rows(path, {"abbreviation": str, "expansion": str, "text": str}):
        text, short = row["text"], row["abbreviation"]
        start = row.get("start", first_use(short, text))
        if not isinstance(start, int) or not 0 <= start < len(text):
            raise ValueError(f'{place}: "start" must be the offset of {short} in "text".')
        candidates = row.get("candidates", dictionary.get(short, []))
        if not _are_wordings(candidates):
            raise ValueError(f'{place}: "candidates" must be a list of strings.')
        cases.append(Case(text, start, short, row["expansion"], tuple(candidates)))
    if not cases:
        raise ValueError(f"{path} holds no cases.")
    return cases


def first_use(abbreviation: str, text: str) -> int | None:
    found = re.search(rf"(?<!\w){re.escape(abbreviation)}s?(?!\w)", text)
    return found.start() if found else None


def read_undefined(path: Path) -> list[Case]:
    """AcX's end-to-end test: articles, each with the abbreviations that it leaves `undefined`."""
    cases = []
    for place, row in read_rows(path, {"text": str, "undefined": list}):
        for pair in row["undefined"]:
            if not _are_wordings(pair) or len(pair) != 2:
                raise ValueError(f'{place}: "undefined" must hold [abbreviation, expansion] pairs.')
            start = first_use(pair[0], row["text"])
            cases.append(Case(row["text"], -1 if start is None else start, *pair))
    if not cases:
        raise ValueError(f"{path} lists no undefined abbreviation.")
    return cases


def for_tuning(title: str) -> bool:
    """Half of the held-out articles fit the default ranker."""
    return held_out(title) and crc32(title.encode(errors="replace")) % 2 == 0


def for_reporting(title: str) -> bool:
    """The other half has shaped neither the glossary nor the ranker."""
    return held_out(title) and not for_tuning(title)


def article_cases(articles: Iterable[Document]) -> Iterator[Case]:
    """Section 4.1: one bracketed abbreviation of each article, with its expansion removed."""
    for article in articles:
        text = article.text
        bracketed = [
            definition
            for definition in find_definitions(text)
            if text[definition.long.end : definition.short.start].strip() == "("
            and text[definition.short.end : definition.short.end + 1] == ")"
        ]
        if not bracketed:
            continue
        chosen = Random(ascii(article.title)).choice(bracketed)
        wording = re.compile(rf"(?<!\w){re.escape(chosen.expansion)}s?(?!\w)", re.IGNORECASE)
        before = wording.sub("", text[: chosen.long.start])
        after = wording.sub("", text[chosen.short.end + 1 :])
        short = text[chosen.short.start : chosen.short.end]
        yield Case(before + short + after, len(before), chosen.abbreviation, chosen.expansion)
