"""The documents that users add: a full-text index that stands in for the paper's search engine.

A set of pages is an integer with one bit for each, so that AND and counting take microseconds.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

import numpy as np

from expansion.core.index.vocabulary import singular
from expansion.core.text.words import tokenize

FILE_NAME = "documents.sqlite3"
#: A longer document is cut into pages, since a whole book would hold every context word.
PAGE_WORDS = 500

_CACHED_QUERIES = 2000
_CACHED_COUNTS = 100_000
# The words are already split and normalised, and the `ascii` tokenizer does not change them.
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS page (id INTEGER PRIMARY KEY, digest UNIQUE);
    CREATE VIRTUAL TABLE IF NOT EXISTS wording USING fts5(words, content='', tokenize='ascii');
"""


def page_words(text: str) -> tuple[str, ...]:
    """All of a text's words, spelled as the glossary's contexts spell them."""
    return tuple(map(singular, tokenize(text.lower())))


def pages_of(text: str) -> Iterator[str]:
    """Runs of whole paragraphs, unless one paragraph fills a page by itself."""
    page: list[str] = []
    for paragraph in text.splitlines():
        words = paragraph.split()
        for start in range(0, len(words), PAGE_WORDS):
            piece = words[start : start + PAGE_WORDS]
            if len(page) + len(piece) > PAGE_WORDS:
                yield " ".join(page)
                page = []
            page += piece
    if page:
        yield " ".join(page)


class Snapshot:
    """The library's pages at one moment; none, without a connection."""

    def __init__(self, connection: sqlite3.Connection | None = None) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        #: The pages that hold these words in a row.
        self.holding: Callable[[tuple[str, ...]], int] = lru_cache(_CACHED_QUERIES)(self._holding)
        self.page_count: Callable[[str], int] = lru_cache(_CACHED_COUNTS)(self._page_count)

    def _page_count(self, word: str) -> int:
        return sum(self._select("count(*)", (word,)))

    def _holding(self, phrase: tuple[str, ...]) -> int:
        numbers = self._select("rowid", phrase)
        flags = np.zeros(max(numbers, default=0) + 1, np.bool_)
        flags[numbers] = True
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def _select(self, column: str, phrase: tuple[str, ...]) -> list[int]:
        if self._connection is None or not phrase:
            return []
        # In quotes, words such as NOT and NEAR are no operators.
        query = '"{}"'.format(" ".join(phrase).replace('"', " "))
        with self._lock:
            rows = self._connection.execute(f"SELECT {column} FROM wording(?)", (query,))
            return [value for (value,) in rows]


class Library:
    """Its methods raise `sqlite3.DatabaseError` when the file is damaged."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        self._latest: tuple[object, Snapshot] = (None, Snapshot())

    def add(self, texts: Iterable[str], *, replace: bool = False) -> int:
        """Index the pages that are new, all or none, and say how many there were."""
        added = 0
        with closing(self._connect()) as connection, connection:
            connection.executescript(_SCHEMA)
            if replace:
                connection.execute("DELETE FROM page")
                connection.execute("INSERT INTO wording (wording) VALUES ('delete-all')")
            for page in (page for text in texts for page in pages_of(text)):
                if words := " ".join(page_words(page)):
                    added += _insert(connection, words)
            if added or replace:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                connection.execute(f"PRAGMA user_version = {version + 1}")
        return added

    def current(self) -> Snapshot:
        """The pages as they are now, whichever process added them."""
        if not self.path.exists():
            return Snapshot()
        with closing(self._connect()) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
        state = version, self.path.stat().st_ino
        if state != self._latest[0]:
            self._latest = state, Snapshot(self._connect() if version else None)
        return self._latest[1]

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=60, check_same_thread=False)


def _insert(connection: sqlite3.Connection, words: str) -> bool:
    digest = blake2b(words.encode(), digest_size=12).digest()
    page = connection.execute("INSERT OR IGNORE INTO page (digest) VALUES (?)", (digest,))
    if page.rowcount:
        statement = "INSERT INTO wording (rowid, words) VALUES (?, ?)"
        connection.execute(statement, (page.lastrowid, words))
    return bool(page.rowcount)
