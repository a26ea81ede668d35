"""Tables 2 and 3 of the AcroDef paper: the error ratio by measure and size of context."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from zlib import crc32

from expansion.core.analysis import Mention
from expansion.core.evaluation.cases import Case
from expansion.core.rankers.acrodef import BACK_OFF, Variant, scores
from expansion.core.rankers.acrodef.context import PageWords
from expansion.core.rankers.acrodef.library import Library, Snapshot, page_words, pages_of
from expansion.core.rankers.acrodef.measures import MEASURES
from expansion.core.rankers.acrodef.pages import Pages
from expansion.core.text.words import tokenize
from expansion.core.variants import same_meaning

#: 0 is BasicAcroDef.
SIZES = (0, 1, 2, 3)
#: One document in so many supplies cases, and is not counted.
HELD_OUT_ONE_IN = 4
#: The paper tests as many pages of one meaning as of the other, and a low cap comes near that.
CASES_PER_EXPANSION = 10


@dataclass(frozen=True)
class ErrorTable:
    #: The percentage of wrong answers, by measure and then by size of context.
    errors: Mapping[str, Mapping[int, float]]
    #: The same for the variant `acrodef-backoff`, which starts from three words.
    back_off: float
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
        rows = (
            [names[measure], *(f"{errors[size]:.1f}" for size in SIZES)]
            for measure, errors in self.errors.items()
        )
        return [heading, *rows, ["With back-off", "", "", "", f"{self.back_off:.1f}"]]


def error_table(cases: Sequence[Case], texts: Iterable[str], kind: str = "frequent") -> ErrorTable:
    """Rank each case's candidates with page counts from the texts alone, in either language."""
    if not any(case.candidates for case in cases):
        raise ValueError("AcroDef's table needs cases with candidates, or a dictionary.json.")
    return _measure([(cases, texts)], kind)


def error_table_on_pages(
    dictionary: Mapping[str, Sequence[str]],
    texts: Iterable[str],
    kind: str = "frequent",
    rotate: bool = False,
) -> ErrorTable:
    """The same without labels: held-out pages have an expansion replaced by its abbreviation.

    With `rotate`, each quarter of the texts is held out in turn.
    """
    makers = [_CaseMaker(dictionary, part) for part in range(HELD_OUT_ONE_IN if rotate else 1)]
    texts = list(texts) if rotate else texts
    # The cases are complete by the time they are read, when all the other texts are indexed.
    return _measure([(maker.cases, maker.sift(texts)) for maker in makers], kind)


class _CaseMaker:
    def __init__(self, dictionary: Mapping[str, Sequence[str]], held_out: int) -> None:
        self._held_out = held_out
        self.cases: list[Case] = []
        self._dictionary = dictionary
        self._taken: Counter[tuple[str, str]] = Counter()
        self._by_opening = defaultdict(list)
        for short, wordings in dictionary.items():
            for wording in wordings:
                if not page_words(wording):
                    raise ValueError(f"An expansion of {short} has no words. Remove it.")
                self._by_opening[page_words(wording)[:2]].append((short, wording))

    def sift(self, texts: Iterable[str]) -> Iterator[str]:
        """Make cases of the held-out texts, and pass the others on."""
        for text in texts:
            if crc32(text.encode(errors="replace")) % HELD_OUT_ONE_IN != self._held_out:
                yield text
            else:
                for page in pages_of(text):
                    self._read(page)

    def _read(self, page: str) -> None:
        words = page_words(page)
        for opening in sorted(self._by_opening.keys() & {*pairwise(words), *zip(words)}):
            for short, wording in self._by_opening[opening]:
                candidates = tuple(self._dictionary[short])
                uses = [found for found in candidates if _pattern(found).search(page)]
                if uses == [wording] and self._taken[short, wording] < CASES_PER_EXPANSION:
                    self._taken[short, wording] += 1
                    pieces = _pattern(wording).split(page)
                    case = Case(short.join(pieces), len(pieces[0]), short, wording, candidates)
                    self.cases.append(case)


def _pattern(wording: str) -> re.Pattern[str]:
    words = (rf"{re.escape(word)}s?" for word in tokenize(wording))
    return re.compile(r"\b{}\b".format(r"\W+".join(words)), re.IGNORECASE)


def _measure(runs: Iterable[tuple[Collection[Case], Iterable[str]]], kind: str) -> ErrorTable:
    """Each run has its cases, and the texts in which pages are counted for them."""
    variants = [*(Variant(m, size, kind) for m in MEASURES for size in SIZES), BACK_OFF]
    wrong: Counter[Variant] = Counter()
    chances, left_out, pages = [], 0, 0
    for cases, texts in runs:
        with TemporaryDirectory() as folder:
            library = Library(Path(folder))
            pages = library.add(texts)
            snapshot = library.current()
            for case in cases:
                if right := _at_stake(case, snapshot):
                    chances.append(100 * (1 - sum(right.values()) / len(right)))
                    wrong.update(_errors(case, right, snapshot, variants))
                else:
                    left_out += 1
    if not chances:
        raise ValueError("The documents hold too few of the expansions. Give a larger corpus.")
    rates = {variant: 100 * wrong[variant] / len(chances) for variant in variants}
    errors = {m: {size: rates[Variant(m, size, kind)] for size in SIZES} for m in MEASURES}
    return ErrorTable(errors, rates[BACK_OFF], fmean(chances), len(chances), left_out, pages)


def _at_stake(case: Case, library: Snapshot) -> dict[str, bool]:
    """The candidates that some page holds, as in the paper, and whether each is right."""
    found = sorted(text for text in case.candidates if library.holding(page_words(text)))
    right = {text: same_meaning(case.expansion, text) for text in found}
    return right if len(set(right.values())) == 2 else {}


def _errors(
    case: Case, right: Mapping[str, bool], library: Snapshot, variants: Iterable[Variant]
) -> Iterator[Variant]:
    """The variants that get a case wrong."""
    words, wordings = PageWords(case.text, library.page_count), list(right)
    short = case.abbreviation
    mention = Mention(case.start, case.start + len(short), short, short)
    for variant in variants:
        values = [s.value for s in scores(variant, Pages(library), words, mention, wordings)]
        if not right[wordings[values.index(max(values))]]:
            yield variant
