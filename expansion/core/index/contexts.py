"""Keeps the index in step with the glossary, which is the only truth."""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import islice
from pathlib import Path

from expansion.core.glossary import Expansion, Glossary, key
from expansion.core.index.scoring import Profile
from expansion.core.index.store import Record, Store
from expansion.core.index.vocabulary import term_counts

CACHED_PROFILES = 5_000
MOST_UNWRITTEN = 2_000
#: Seconds without a request after which what was found missing is written.
QUIET = 3.0
#: The expansions written at a time, so that a request that interrupts is not slowed for long.
INSTALMENT = 100


def profile(expansion: Expansion, contexts: Sequence[str]) -> Profile:
    own = " ".join((expansion.text, *expansion.aliases, expansion.description))
    return Profile((term_counts(own), *filter(None, map(term_counts, contexts))))


class ContextIndex:
    """Answers for the expansions as they are now, however far behind the Whoosh files are."""

    def __init__(self, glossary: Glossary, folder: Path) -> None:
        self._glossary = glossary
        self._store = Store(folder)
        self._lock = threading.Lock()
        self._cache: OrderedDict[str, Profile] = OrderedDict()
        self._unwritten: dict[int, Record] = {}
        self._quiet_from, self._waiting = 0.0, False

    def profiles(self, expansions: Sequence[Expansion]) -> list[Profile]:
        """Each expansion's contexts: from memory, else the index, else the glossary."""
        versions = self._versions(expansions)
        with self._lock:
            found = {v: self._cache[v] for v in versions if v in self._cache}
        wanted = {v: e for v, e in zip(versions, expansions, strict=True) if v not in found}
        if wanted:
            found |= self._store.read([v for v, e in wanted.items() if e.id is not None])
        records = self._records({v: e for v, e in wanted.items() if v not in found})
        found |= {record.version: record.profile for record in records}
        found |= {v: profile(e, ()) for v, e in wanted.items() if e.id is None}
        self._remember(found)
        self._write_later(records)
        return [found[version] for version in versions]

    def search(self, expansions: Sequence[Expansion], query: Sequence[str]) -> list[float]:
        """The score of each expansion's best context. They share one abbreviation."""
        versions = self._versions(expansions)
        scores = dict(self._store.search(key(expansions[0].abbreviation), query))
        behind = {v: e for v, e in zip(versions, expansions, strict=True) if v not in scores}
        profiles = dict(zip(behind, self.profiles(list(behind.values())), strict=True))
        scores |= {version: found.best_context(query) for version, found in profiles.items()}
        self._write_later(
            Record(key(e.abbreviation), e.id, version, profiles[version])
            for version, e in behind.items()
            if e.id is not None
        )
        return [scores[version] for version in versions]

    def flush(self) -> None:
        """Write some of what requests found missing, unless another writer is at work."""
        with self._lock:
            records = [self._unwritten.pop(n) for n in list(islice(self._unwritten, INSTALMENT))]
        if not records or self._store.write(records):
            self._write_later(())
        else:
            with self._lock:
                self._unwritten = {record.id: record for record in records} | self._unwritten

    def _versions(self, expansions: Sequence[Expansion]) -> list[str]:
        # A glossary that sets no stamps is in memory, so its contexts can stand in for them.
        unstamped = [e.id for e in expansions if e.id is not None and not e.stamp]
        contexts = self._glossary.contexts(unstamped) if unstamped else {}
        states = (
            (
                e.id,
                e.stamp,
                e.abbreviation,
                e.text,
                e.aliases,
                e.description,
                contexts.get(e.id or 0),
            )
            for e in expansions
        )
        return [blake2b(ascii(state).encode(), digest_size=10).hexdigest() for state in states]

    def _records(self, wanted: dict[str, Expansion]) -> list[Record]:
        ids = [e.id for e in wanted.values() if e.id is not None]
        contexts = self._glossary.contexts(ids) if ids else {}
        return [
            Record(key(e.abbreviation), e.id, version, profile(e, contexts.get(e.id, ())))
            for version, e in wanted.items()
            if e.id is not None
        ]

    def _remember(self, profiles: dict[str, Profile]) -> None:
        with self._lock:
            for version, profile in profiles.items():
                self._cache[version] = profile
                self._cache.move_to_end(version)
            while len(self._cache) > CACHED_PROFILES:
                self._cache.popitem(last=False)

    def _write_later(self, records: Iterable[Record]) -> None:
        with self._lock:
            if len(self._unwritten) < MOST_UNWRITTEN:
                self._unwritten |= {record.id: record for record in records}
            # Whoosh writes a thousand contexts a second, too slowly for someone who is typing.
            self._quiet_from = time.monotonic() + QUIET
            if self._unwritten and not self._waiting:
                self._waiting = True
                threading.Thread(target=self._flush_when_quiet, daemon=True).start()

    def _flush_when_quiet(self) -> None:
        while (left := self._quiet_from - time.monotonic()) > 0:
            time.sleep(left)
        with self._lock:
            self._waiting = False
        self.flush()
