"""What mining has found so far, in an SQLite file.

Each batch is one transaction that also marks its documents as done, so an interrupted run
resumes where it stopped, and no document counts twice.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from expansion.core.glossary import Expansion, key
from expansion.core.mining.uses import Pair, Use
from expansion.core.variants import signature

#: The most contexts kept for one pair.
MAX_CONTEXTS = 100

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -16000;
-- A document has been searched for the pairs numbered up to `searched`.
CREATE TABLE IF NOT EXISTS document (
    id INTEGER PRIMARY KEY, digest BLOB UNIQUE, searched INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS body (id INTEGER PRIMARY KEY, defined TEXT, packed BLOB);
CREATE TABLE IF NOT EXISTS wording (
    key TEXT, abbreviation TEXT, text TEXT, times INTEGER, documents INTEGER,
    PRIMARY KEY (key, abbreviation, text)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pair (
    id INTEGER PRIMARY KEY, key TEXT, signature TEXT, abbreviation TEXT, wordings TEXT,
    documents INTEGER DEFAULT 0, with_abbreviation INTEGER DEFAULT 0,
    after_the INTEGER DEFAULT 0, lower_case INTEGER DEFAULT 0, UNIQUE (key, signature));
CREATE TABLE IF NOT EXISTS context (pair INTEGER, rank INTEGER, text TEXT);
CREATE UNIQUE INDEX IF NOT EXISTS context_rank ON context (pair, rank);
CREATE TRIGGER IF NOT EXISTS drop_worst AFTER INSERT ON context
WHEN (SELECT documents FROM pair WHERE id = NEW.pair) > {MAX_CONTEXTS} BEGIN
    DELETE FROM context WHERE pair = NEW.pair AND rank = (
        SELECT rank FROM context WHERE pair = NEW.pair ORDER BY rank LIMIT 1 OFFSET {MAX_CONTEXTS});
END;
"""


@dataclass(frozen=True)
class Scanned:
    """A document that has been searched for definitions."""

    digest: bytes
    #: The text without markup, compressed.
    packed: bytes
    #: How often it gives each (abbreviation, expansion).
    definitions: Mapping[tuple[str, str], int]


@dataclass(frozen=True)
class Stored:
    """A document that waits to be searched for the pairs numbered above `searched`."""

    id: int
    searched: int
    defined: Mapping[str, Sequence[str]]
    packed: bytes


@dataclass(frozen=True)
class Wording:
    """One way in which the corpus defines an abbreviation."""

    abbreviation: str
    text: str
    times: int
    documents: int


@dataclass(frozen=True)
class Usage:
    """How many documents use an expansion's words, and how."""

    documents: int = 0
    with_abbreviation: int = 0
    after_the: int = 0
    lower_case: int = 0


class State:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, timeout=60, isolation_level="IMMEDIATE")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def has(self, digest: bytes) -> bool:
        return bool(self._value("SELECT count(*) FROM document WHERE digest = ?", digest))

    def add_documents(self, documents: Iterable[Scanned]) -> int:
        added = 0
        with self._db as db:
            for document in documents:
                row = db.execute(
                    "INSERT OR IGNORE INTO document (digest) VALUES (?)", (document.digest,)
                )
                if not row.rowcount:
                    continue
                added += 1
                defined: dict[str, list[str]] = {}
                for (abbreviation, text), times in document.definitions.items():
                    defined.setdefault(key(abbreviation), []).append(text)
                    db.execute(
                        "INSERT INTO wording VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE"
                        " SET times = times + excluded.times, documents = documents + 1",
                        (key(abbreviation), abbreviation, text, times),
                    )
                db.execute(
                    "INSERT INTO body VALUES (?, ?, ?)",
                    (row.lastrowid, json.dumps(defined), document.packed),
                )
        return added

    def wordings(self) -> Iterator[Wording]:
        """Every definition found, in the order of the abbreviations' keys."""
        rows = self._db.execute(
            "SELECT abbreviation, text, times, documents FROM wording ORDER BY key"
        )
        return (Wording(*row) for row in rows)

    def seek(self, expansions: Iterable[tuple[Expansion, Sequence[str]]]) -> list[Pair]:
        """Add expansions, each with its wordings, to those that are sought. Returns them all."""
        with self._db as db:
            db.executemany(
                "INSERT INTO pair (key, signature, abbreviation, wordings) VALUES (?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET wordings = excluded.wordings",
                ((*_identity(e), e.abbreviation, json.dumps(w)) for e, w in expansions),
            )
        rows = self._db.execute("SELECT id, abbreviation, wordings FROM pair ORDER BY id")
        return [Pair(number, short, tuple(json.loads(texts))) for number, short, texts in rows]

    def count_unsearched(self, last_pair: int) -> int:
        return self._value("SELECT count(*) FROM document WHERE searched < ?", last_pair)

    def unsearched(self, last_pair: int) -> Iterator[Stored]:
        # One query for each: a cursor left open would keep the write-ahead log growing.
        number = 0
        while row := self._db.execute(
            "SELECT id, searched, defined, packed FROM document JOIN body USING (id)"
            " WHERE id > ? AND searched < ? ORDER BY id LIMIT 1",
            (number, last_pair),
        ).fetchone():
            number, searched, defined, packed = row
            yield Stored(number, searched, json.loads(defined), packed)

    def add_uses(self, results: Iterable[tuple[int, int, Sequence[Use]]], last_pair: int) -> None:
        """Record the uses in each (document, how far it had been searched, uses)."""
        with self._db as db:
            for number, searched, uses in results:
                if not db.execute(
                    "UPDATE document SET searched = ? WHERE id = ? AND searched = ?",
                    (last_pair, number, searched),
                ).rowcount:
                    continue
                db.executemany(
                    "UPDATE pair SET documents = documents + 1,"
                    " with_abbreviation = with_abbreviation + ?, after_the = after_the + ?,"
                    " lower_case = lower_case + ? WHERE id = ?",
                    [(u.with_abbreviation, u.after_the, u.lower_case, u.pair) for u in uses],
                )
                db.executemany(
                    "INSERT OR IGNORE INTO context SELECT :pair, :rank, :text"
                    " WHERE :rank < (SELECT max(rank) FROM context WHERE pair = :pair)"
                    " OR NOT EXISTS (SELECT 1 FROM context WHERE pair = :pair"
                    f" LIMIT 1 OFFSET {MAX_CONTEXTS - 1})",
                    [{"pair": u.pair, "rank": _rank(u), "text": u.context} for u in uses],
                )

    def usage(self, expansion: Expansion) -> Usage:
        row = self._db.execute(
            "SELECT documents, with_abbreviation, after_the, lower_case FROM pair"
            " WHERE key = ? AND signature = ?",
            _identity(expansion),
        ).fetchone()
        return Usage(*row or ())

    def contexts(self, expansion: Expansion, limit: int = MAX_CONTEXTS) -> list[str]:
        """An expansion's contexts, the surest first. Each is one document's passages."""
        rows = self._db.execute(
            "SELECT text FROM context JOIN pair ON pair.id = context.pair"
            " WHERE key = ? AND signature = ? ORDER BY rank LIMIT ?",
            (*_identity(expansion), limit),
        )
        return [text for (text,) in rows]

    def _value(self, query: str, argument: object) -> int:
        return int(self._db.execute(query, (argument,)).fetchone()[0])


def _identity(expansion: Expansion) -> tuple[str, str]:
    return key(expansion.abbreviation), signature(expansion.text)


def _rank(use: Use) -> int:
    """Documents that define a pair come first, then those that have its abbreviation.

    A hash orders the rest, which samples the whole corpus evenly and drops repeated passages.
    """
    tier = 0 if use.defined else 1 if use.with_abbreviation else 2
    return tier << 32 | zlib.crc32(use.context.encode())
