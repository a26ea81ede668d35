"""The Whoosh index of the library, which takes the place of the paper's web search engine.

A set of pages is an integer with one bit for each, so that AND and counting take microseconds.
"""

import logging
import shutil
import threading
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import and_
from pathlib import Path
from typing import Any

import numpy as np
from whoosh import fields, index

from expansion.core.index.vocabulary import singular
from expansion.core.rankers.acrodef.library import Library
from expansion.core.words import tokenize

logger = logging.getLogger(__name__)

_LONGEST_WORD = 60
_CACHED_QUERIES = 20_000


def page_words(text: str) -> tuple[str, ...]:
    """All of a text's words, spelled as the glossary's contexts spell them."""
    return tuple(singular(word[:_LONGEST_WORD]) for word in tokenize(text.lower()))


class Snapshot:
    """The indexed pages at one moment."""

    def __init__(self, reader: Any = None) -> None:
        self._reader = reader
        self._lock = threading.Lock()
        self.holding: Callable[[tuple[str, ...]], int] = lru_cache(_CACHED_QUERIES)(self._holding)

    def page_count(self, word: str) -> int:
        with self._lock:
            return int(self._reader.doc_frequency("word", word)) if self._reader else 0

    def _holding(self, phrase: tuple[str, ...]) -> int:
        """The pages that hold these words in a row."""
        if not phrase or not all(map(self.page_count, phrase)):
            return 0
        if len(phrase) == 1:
            with self._lock:
                return self._as_set(self._reader.postings("word", phrase[0]).all_ids())
        # Reading the few pages that have all the words is quicker than indexing positions.
        pages = reduce(and_, (self.holding((word,)) for word in phrase))
        bits = np.frombuffer(pages.to_bytes(pages.bit_length() // 8 + 1, "little"), np.uint8)
        numbers = np.flatnonzero(np.unpackbits(bits, bitorder="little")).tolist()
        sought = f" {' '.join(phrase)} "
        with self._lock:
            read = self._reader.stored_fields
            return self._as_set(number for number in numbers if sought in read(number)["words"])

    def _as_set(self, numbers: Iterable[int]) -> int:
        flags = np.zeros(self._reader.doc_count_all(), np.bool_)
        flags[list(numbers)] = True
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class PageIndex:
    """Catches up with the library whenever it is asked, so its folder may be deleted."""

    def __init__(self, home: Path) -> None:
        self._library = Library(home)
        self._folder = home / "documents-index"
        self._lock = threading.Lock()
        self._extent = ("", 0)
        self._snapshot = Snapshot()

    def current(self, progress: Callable[[int], object] = lambda pages: None) -> Snapshot:
        """The library's pages; those indexed so far, while another process is indexing."""
        with self._lock:
            extent = self._library.extent()
            if extent != self._extent:
                try:
                    self._catch_up(extent, progress)
                except Exception as error:  # Damaged files make Whoosh raise errors of any type.
                    logger.warning("Rebuilding %s: %r", self._folder, error)
                    shutil.rmtree(self._folder, ignore_errors=True)
                    self._catch_up(extent, progress)
            return self._snapshot

    def _catch_up(self, extent: tuple[str, int], progress: Callable[[int], object]) -> None:
        name, last = extent
        for outdated in self._folder.glob("*"):
            if outdated.name != name:
                shutil.rmtree(outdated, ignore_errors=True)
        if not name:
            self._extent, self._snapshot = extent, Snapshot()
            return
        stored = _open(self._folder / name)
        if _last_page(stored) < last:
            self._write(stored, progress)
        self._extent, self._snapshot = (name, _last_page(stored)), Snapshot(stored.reader())

    def _write(self, stored: Any, progress: Callable[[int], object]) -> None:
        try:
            writer = stored.writer(limitmb=256)
        except index.LockError:
            return
        with writer:
            for number, text in self._library.pages(after=_last_page(stored)):
                words = page_words(text)
                joined = f" {' '.join(words)} "
                writer.add_document(number=f"{number:012}", word=list(set(words)), words=joined)
                progress(1)


def _open(folder: Path) -> Any:
    folder.mkdir(parents=True, exist_ok=True)
    if index.exists_in(str(folder)):
        return index.open_dir(str(folder))
    schema = fields.Schema(number=fields.ID(), word=fields.ID(), words=fields.STORED())
    return index.create_in(str(folder), schema)


def _last_page(stored: Any) -> int:
    with stored.reader() as reader:
        return int(max(reader.lexicon("number"), default=0)) if reader.doc_count() else 0
