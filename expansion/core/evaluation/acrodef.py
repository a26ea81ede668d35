"""Tables 2 and 3 of the AcroDef paper: the error ratio by measure and size of context."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from expansion.core.analysis import Mention
from expansion.core.evaluation.cases import Case
from expansion.core.rankers.acrodef import Variant, scores
from expansion.core.rankers.acrodef.context import PageWords
from expansion.core.rankers.acrodef.index import PageIndex, Snapshot, page_words
from expansion.core.rankers.acrodef.library import Library, pages_of
from expansion.core.rankers.acrodef.measures import MEASURES
from expansion.core.rankers.acrodef.pages import Pages
from expansion.core.variants import same_meaning

#: 0 is BasicAcroDef.
SIZES = (0, 1, 2, 3)
#: Indexing a whole corpus is slow, so only so many pages are kept for each expansion.
PAGES_PER_EXPANSION = 100


@dataclass(frozen=True)
class ErrorTable:
    #: The percentage of wrong answers, by measure and then by size of context.
    errors: Mapping[str, Mapping[int, float]]
    #: What a random choice gives.
    chance: float
    cases: int
    #: Cases left out because no page holds the right expansion, or none holds a rival.
    left_out: int
    pages: int

    def rows(self) -> list[list[str]]:
        """The table as text, with its heading first."""
        heading = ["Error %", "No context", "1 word", "2 words", "3 words"]
        names = {"mi": "MI", "mi3": "Cubic MI", "dice": "Dice"}
        return [heading] + [
            [names[measure], *(f"{errors[size]:.1f}" for size in SIZES)]
            for measure, errors in self.errors.items()
        ]


def error_table(cases: Sequence[Case], texts: Iterable[str], kind: str = "frequent") -> ErrorTable:
    """Rank each case's candidates with page counts from the texts alone, in either language."""
    wordings = {wording for case in cases for wording in case.candidates}
    if not wordings:
        raise ValueError("AcroDef's table needs cases with candidates, or a dictionary.json.")
    with TemporaryDirectory() as folder:
        count = Library(Path(folder)).add(_pages_about(wordings, texts))
        return _table(cases, PageIndex(Path(folder)).current(), count, kind)


def _pages_about(wordings: Iterable[str], texts: Iterable[str]) -> Iterator[str]:
    by_opening = defaultdict(set)
    for words in map(page_words, wordings):
        by_opening[words[:2]].add(f" {' '.join(words)} ")
    openings = set(by_opening)
    seen: Counter[str] = Counter()
    for page in (page for text in texts for page in pages_of(text)):
        words = page_words(page)
        joined = f" {' '.join(words)} "
        begun = openings.intersection(pairwise(words)) | openings.intersection(zip(words))
        held = [phrase for opening in begun for phrase in by_opening[opening] if phrase in joined]
        if any(seen[phrase] < PAGES_PER_EXPANSION for phrase in held):
            seen.update(held)
            yield page


def _table(cases: Sequence[Case], library: Snapshot, page_count: int, kind: str) -> ErrorTable:
    pages = Pages(library)
    wrong: Counter[tuple[str, int]] = Counter()
    chances = []
    for case in cases:
        # As in the paper, every expansion at stake can be found by the search engine.
        found = sorted(text for text in case.candidates if library.holding(page_words(text)))
        right = [same_meaning(case.expansion, text) for text in found]
        if all(right) or not any(right):
            continue
        chances.append(100 * right.count(False) / len(right))
        words = PageWords(case.text, library.page_count)
        short = case.abbreviation
        mention = Mention(case.start, case.start + len(short), short, short)
        for measure in MEASURES:
            for size in SIZES:
                ranked = scores(Variant(measure, size, kind), pages, words, mention, found)
                values = [score.value for score in ranked]
                wrong[measure, size] += not right[values.index(max(values))]
    if not chances:
        raise ValueError("The documents hold too few of the expansions. Give a larger corpus.")
    total = len(chances)
    errors = {m: {size: 100 * wrong[m, size] / total for size in SIZES} for m in MEASURES}
    return ErrorTable(errors, sum(chances) / total, total, len(cases) - total, page_count)
