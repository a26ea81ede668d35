"""AcroDef (Roche and Prince, 2007): prefer the expansion whose words occur together."""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from weakref import WeakKeyDictionary

from expansion.core.analysis import Mention
from expansion.core.index.contexts import ContextIndex
from expansion.core.rankers.acrodef.context import CONSIDERED, KINDS, PageWords, choose_context
from expansion.core.rankers.acrodef.library import FILE_NAME, Library, Snapshot, page_words
from expansion.core.rankers.acrodef.measures import (
    MEASURES,
    PageCounts,
    acrodef,
    mutual_information,
    phrases,
)
from expansion.core.rankers.acrodef.pages import Pages
from expansion.core.rankers.base import Question, Ranking, Score, ScoringRanker
from expansion.core.rankers.document import Document
from expansion.core.text.words import TOOL_WORDS

_DAMAGED = (
    f"AcroDef's documents cannot be read, so it counted in the glossary alone. Delete {FILE_NAME} "
    "from ICETEA_HOME and run add_documents again."
)


@dataclass(frozen=True)
class Variant:
    """The defaults are the paper's best."""

    measure: str = "mi3"
    #: How many context words; 0 for BasicAcroDef.
    size: int = 3
    kind: str = "frequent"
    #: Not in the paper: where the counts are thin, use the context's words one at a time.
    back_off: bool = False


BACK_OFF = Variant(kind="terms", back_off=True)
#: Counts are thin when the expansions together have fewer pages than this in the context.
THIN = 30
#: How many words are then tried, each alone.
SINGLE_WORDS = 30


def _variants() -> dict[str, Variant]:
    variants = {"acrodef": Variant(), "acrodef-basic": Variant("dice", 0)}
    variants["acrodef-backoff"] = BACK_OFF
    for measure in MEASURES:
        variants[f"acrodef-basic-{measure}"] = Variant(measure, 0)
        variants[f"acrodef-{measure}"] = Variant(measure)
        for size in (1, 2, 3):
            variants[f"acrodef-{measure}-{size}"] = Variant(measure, size)
            for kind in KINDS:
                variants[f"acrodef-{measure}-{size}-{kind}"] = Variant(measure, size, kind)
    return variants


VARIANTS: Mapping[str, Variant] = _variants()
_TOOL_WORDS = {name: frozenset(page_words(" ".join(words))) for name, words in TOOL_WORDS.items()}


def scores(
    variant: Variant, pages: PageCounts, words: PageWords, mention: Mention, wordings: Sequence[str]
) -> list[Score]:
    """A score for each wording, with the context words as evidence."""
    abbreviation = page_words(mention.abbreviation)
    sought = [phrases(page_words(wording), abbreviation) for wording in wordings]
    ordered = (word for word in KINDS[variant.kind](words, mention) if word not in abbreviation)
    considered = list(islice(ordered, CONSIDERED))
    context = choose_context(
        considered, variant.size, lambda context: any(pages.nb(s, context) for s in sought)
    )
    if variant.back_off and context and sum(pages.nb(s, context) for s in sought) < THIN:
        singles = list(dict.fromkeys(considered))[:SINGLE_WORDS]
        return [_word_by_word(pages, wanted, singles, words) for wanted in sought]
    tool_words = _TOOL_WORDS[words.language]
    values = [acrodef(MEASURES[variant.measure], pages, s, context, tool_words) for s in sought]
    evidence = tuple(words.spelling[word] for word in context)
    return [Score(value, evidence if value else ()) for value in values]


def _word_by_word(
    pages: PageCounts, sought: Collection[Sequence[str]], context: Sequence[str], words: PageWords
) -> Score:
    """The sum of the mutual information between an expansion and each word of the context."""
    alone = pages.nb(sought, ())
    ties = {
        word: mutual_information(together, [alone, pages.nb([[word]], ())])
        for word in context
        if (together := pages.nb(sought, [word]))
    }
    strongest = sorted(ties, key=lambda word: -ties[word])
    return Score(sum(ties.values()), tuple(words.spelling[word] for word in strongest))


class AcroDef(ScoringRanker):
    def __init__(self, index: ContextIndex, home: Path, variant: Variant) -> None:
        super().__init__(index, home)
        self._variant = variant
        self._library = Library(home)
        self._damaged = False
        self._read: WeakKeyDictionary[Document, tuple[PageWords, Snapshot]] = WeakKeyDictionary()

    def rank(self, document: Document, questions: Sequence[Question]) -> list[list[Ranking]]:
        try:
            rankings = self._rank(document, questions, self._library.current())
        except sqlite3.DatabaseError:
            self._damaged = True
            return self._rank(document, questions, Snapshot())
        self._damaged = False
        return rankings

    def notices(self) -> tuple[str, ...]:
        return (_DAMAGED,) if self._damaged else ()

    def _rank(
        self, document: Document, questions: Sequence[Question], library: Snapshot
    ) -> list[list[Ranking]]:
        self._read[document] = PageWords(document.text, library.page_count), library
        return super().rank(document, [_best_known_first(question) for question in questions])

    def score(self, document: Document, question: Question) -> list[Score]:
        mention, wordings = question.mentions[0], [e.text for e in question.expansions]
        abbreviation = page_words(mention.abbreviation)
        contexts = [
            ((page_words(wording), abbreviation), context)
            for wording, profile in zip(
                wordings, self.index.profiles(question.expansions), strict=True
            )
            for context in profile.contexts
        ]
        words, library = self._read[document]
        return scores(self._variant, Pages(library, contexts), words, mention, wordings)


def _best_known_first(question: Question) -> Question:
    """Of equal scores, zeros among them, the first wins."""
    ordered = sorted(question.expansions, key=lambda e: (-e.popularity, -e.times_defined))
    return replace(question, expansions=tuple(ordered))
