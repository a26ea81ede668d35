"""The Whoosh files. They are only a copy: whatever goes wrong, callers get less, not an error."""

import logging
import shutil
import threading
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whoosh import fields, index, query, scoring
from whoosh.analysis import DelimitedAttributeFilter, SpaceSeparatedTokenizer

from expansion.core.index.scoring import Profile, gain, length_penalty

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Record:
    """One expansion in one state, which `version` names."""

    abbreviation: str
    id: int
    version: str
    profile: Profile


def _schema() -> Any:
    return fields.Schema(
        abbreviation=fields.ID(),
        expansion=fields.ID(),
        version=fields.ID(stored=True),
        # A context is given as `term^count ...`, and stored as those counts.
        context=fields.TEXT(
            SpaceSeparatedTokenizer() | DelimitedAttributeFilter(), phrase=False, stored=True
        ),
    )


def _term_score(searcher: Any, field: str, text: bytes | str, matcher: Any) -> float:
    if field != "context":
        return 0.0
    return gain(text.decode() if isinstance(text, bytes) else text, matcher.weight())


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._searcher: Any = None
        self._seen: frozenset[str] = frozenset()

    def read(self, versions: Collection[str]) -> Mapping[str, Profile]:
        """The profiles of those versions that are indexed."""
        contexts = defaultdict(list)
        with self._lock, self._mending():
            searcher = self._current_searcher()
            for version in versions:
                for document in searcher.documents(version=version):
                    contexts[version].append(document["context"])
            return {version: Profile(tuple(found)) for version, found in contexts.items()}
        return {}

    def search(self, abbreviation: str, terms: Sequence[str]) -> Mapping[str, float]:
        """The query likelihood of each indexed version's best context."""
        words = query.Or([query.Term("context", term) for term in terms])
        restriction = query.Term("abbreviation", abbreviation)
        best: dict[str, float] = {}
        with self._lock, self._mending():
            searcher = self._current_searcher()
            # With a limit, Whoosh skips blocks and returns the wrong best hits.
            hits = searcher.search(query.And([restriction, words]), limit=None) if terms else ()
            gains = {hit.docnum: hit.score for hit in hits}
            for number in searcher.docs_for_query(restriction):
                # Whoosh's own field lengths are rounded to a byte.
                document = searcher.stored_fields(number)
                penalty = len(terms) * length_penalty(sum(document["context"].values()))
                score = gains.get(number, 0.0) + penalty
                best[document["version"]] = max(score, best.get(document["version"], score))
            return best
        return {}

    def write(self, records: Collection[Record]) -> bool:
        """Replace what is held on these expansions. False if another writer is at work."""
        with self._mending():
            try:
                writer = self._open().writer()
            except index.LockError:
                return False
            with writer:
                with writer.searcher() as searcher:
                    for record in records:
                        writer.delete_by_term("expansion", str(record.id), searcher)
                for record in records:
                    for context in record.profile.contexts:
                        writer.add_document(
                            abbreviation=record.abbreviation,
                            expansion=str(record.id),
                            version=record.version,
                            context=" ".join(f"{term}^{n}" for term, n in context.items()),
                            _stored_context=context,
                        )
            return True
        return False

    def _open(self) -> Any:
        self._folder.mkdir(exist_ok=True)
        if not any(self._folder.glob("*.toc")):
            return index.create_in(str(self._folder), _schema())
        return index.open_dir(str(self._folder))

    def _current_searcher(self) -> Any:
        # Opening a searcher is slow, and every commit, in any process, renames the .toc file.
        files = frozenset(path.name for path in self._folder.glob("*.[ts][oe][cg]"))
        if self._searcher is None or files != self._seen:
            self._close()
            self._searcher = self._open().searcher(weighting=scoring.FunctionWeighting(_term_score))
            self._seen = files
        return self._searcher

    def _close(self) -> None:
        searcher, self._searcher = self._searcher, None
        if searcher is not None:
            searcher.close()

    @contextmanager
    def _mending(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Damaged files make Whoosh raise errors of any type.
            # Deleting the folder is no fault, and an error's message could quote a text.
            if not isinstance(error, FileNotFoundError):
                logger.warning("Starting %s afresh after %s.", self._folder, type(error).__name__)
            with self._lock:
                self._searcher = None
                shutil.rmtree(self._folder, ignore_errors=True)
