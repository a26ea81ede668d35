"""Collect {abbreviation, expansion, context} from a corpus, as in section 4.1 of the paper.

The first pass finds definitions. The second finds the passages that use each expansion.
"""

import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tqdm import tqdm

from expansion.core.corpus import Source, read_sources
from expansion.core.glossary import Entry, Expansion
from expansion.core.mining.meanings import Meaning, merge
from expansion.core.mining.number import singular
from expansion.core.mining.state import Scanned, State, Stored, Usage
from expansion.core.mining.uses import Use, UseFinder
from expansion.core.mining.workers import batches, parallel_map
from expansion.core.text.definitions import find_definitions

__all__ = ["THRESHOLD", "State", "collect_definitions", "collect_uses", "entries", "merge"]

#: The paper's: a pair must be defined this often.
THRESHOLD = 3

_LONGEST_EXPANSION = 200
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")


def collect_definitions(
    paths: Iterable[str | Path],
    state: State,
    jobs: int = 1,
    quiet: bool = True,
    skip: Callable[[str], bool] = lambda title: False,
) -> int:
    """Read the documents that `state` has not seen, and return their number."""
    with tqdm(desc="Definitions", unit="B", unit_scale=True, disable=quiet) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        sources = ((_digest(s), s) for s in read_sources(paths, progress) if not skip(s.title))
        unseen = (item for item in sources if not state.has(item[0]))
        work = batches(unseen, lambda item: len(item[1].body))
        return sum(map(state.add_documents, parallel_map(_scan, work, jobs)))


def collect_uses(
    meanings: Iterable[Meaning], state: State, jobs: int = 1, quiet: bool = True
) -> None:
    """Search each document for the meanings that it has not been searched for."""
    pairs = state.seek((meaning.head, meaning.wordings) for meaning in meanings)
    last = pairs[-1].id if pairs else 0
    # Text shrinks to about a third when it is packed.
    work = batches(state.unsearched(last), lambda document: 3 * len(document.packed))
    total = state.count_unsearched(last)
    with tqdm(desc="Contexts", total=total, unit=" documents", disable=quiet) as bar:
        for results in parallel_map(partial(_search, UseFinder(pairs)), work, jobs):
            state.add_uses(results, last)
            bar.update(len(results))


def entries(meanings: Iterable[Meaning], state: State, contexts: int) -> Iterator[Entry]:
    """Each meaning that the corpus defines or uses, with at most so many contexts."""
    for meaning in meanings:
        usage = state.usage(meaning.head)
        if usage.documents or meaning.definitions:
            expansion = with_usage(in_usual_case(meaning.expansion, usage), usage)
            yield Entry(expansion, tuple(state.contexts(expansion, contexts)))


def with_usage(expansion: Expansion, usage: Usage) -> Expansion:
    """Add how often the corpus uses an expansion, and whether it takes "the" there."""
    takes_the = expansion.takes_the
    if takes_the is None and usage.documents:
        # A common noun has "the" now and then; only a name has it as a rule.
        is_name = 2 * usage.lower_case < usage.documents
        takes_the = is_name and 2 * usage.after_the >= usage.documents
    times_used = max(usage.documents, expansion.times_defined)
    return replace(expansion, times_used=times_used, takes_the=takes_the)


def in_usual_case(expansion: Expansion, usage: Usage) -> Expansion:
    """Drop the capitals that a common noun was given in a definition or at a sentence's start."""
    text = expansion.text
    if usage.lower_case and (2 * usage.lower_case >= usage.documents or text[1:].islower()):
        text = _CAPITALISED.sub(lambda word: word[0].lower(), text)
    return replace(expansion, text=text)


def _digest(source: Source) -> bytes:
    content = f"{source.title}\0{source.body}".encode(errors="replace")
    return hashlib.sha256(content).digest()[:16]


def _scan(batch: Sequence[tuple[bytes, Source]]) -> list[Scanned]:
    scanned = []
    for digest, source in batch:
        text = source.document().text
        scanned.append(Scanned(digest, zlib.compress(text.encode(), 1), Counter(_pairs(text))))
    return scanned


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    for definition in find_definitions(text):
        expansion = " ".join(definition.expansion.split())
        expansion = expansion.removesuffix("'s").removesuffix("’s")
        if text[definition.short.start : definition.short.end] == definition.abbreviation + "s":
            expansion = singular(expansion)
        if len(expansion) <= _LONGEST_EXPANSION:
            yield definition.abbreviation, expansion


def _search(finder: UseFinder, batch: Sequence[Stored]) -> list[tuple[int, int, list[Use]]]:
    results = []
    for document in batch:
        text = zlib.decompress(document.packed).decode()
        uses = list(finder.find(text, document.defined, document.searched))
        results.append((document.id, document.searched, uses))
    return results
