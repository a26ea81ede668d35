"""The documents that users add. They are kept as pages in SQLite, and the index is a copy."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Any

FILE_NAME = "documents.sqlite3"
#: A longer document is cut into pages, since a whole book would hold every context word.
PAGE_WORDS = 500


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


class Library:
    def __init__(self, home: Path) -> None:
        self._path = home / FILE_NAME

    def add(self, texts: Iterable[str], *, replace: bool = False) -> int:
        """Store the pages that are new, all or none, and say how many there were."""
        pages = (page.encode(errors="replace") for text in texts for page in pages_of(text))
        rows = ((blake2b(page, digest_size=12).hexdigest(), page.decode()) for page in pages)
        with self._connection() as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute(
                "CREATE TABLE IF NOT EXISTS page "
                "(id INTEGER PRIMARY KEY AUTOINCREMENT, digest UNIQUE, text)"
            )
            if replace:
                connection.execute("DELETE FROM page")
            statement = "INSERT OR IGNORE INTO page (digest, text) VALUES (?, ?)"
            return max(0, connection.executemany(statement, rows).rowcount)

    def extent(self) -> tuple[str, int]:
        """A name for the collection, which lasts until it is replaced, and its last page."""
        first = next(self._select("SELECT id, digest FROM page ORDER BY id LIMIT 1"), None)
        if first is None:
            return "", 0
        return f"{first[0]}-{first[1]}", next(self._select("SELECT max(id) FROM page"))[0]

    def pages(self, after: int) -> Iterator[tuple[int, str]]:
        """The number and text of each later page, in the order of adding."""
        return self._select("SELECT id, text FROM page WHERE id > ? ORDER BY id", after)

    def _select(self, query: str, *parameters: int) -> Iterator[Any]:
        if not self._path.exists():
            return
        with self._connection() as connection:
            if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'page'").fetchone():
                yield from connection.execute(query, parameters)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=60)) as connection, connection:
            yield connection
