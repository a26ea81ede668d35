"""Mining an uploaded corpus, as the `mine` command does, with progress and a history."""

import tempfile
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db.models import F
from django.utils.text import get_valid_filename
from more_itertools import chunked

from expansion.core import mining
from expansion.core.corpus import CorpusError, read_sources
from expansion.core.glossary import key
from expansion.core.mining.state import Scanned
from expansion.glossary import history, store
from expansion.models import Change, Corpus
from icetea_site.base.tasks.base import TaskError

MAX_TEXT_MEGABYTES = 200
CONTEXTS = 20
#: Expansions stored in one transaction, during which other writers may have to wait.
BATCH = 200


class _Reporting(mining.State):
    """Reports progress. Both passes give each batch to the state, so it can count them."""

    def __init__(self, path: Path, report: Callable[[str, int], None]) -> None:
        super().__init__(path)
        self._report, self._passed = report, 0
        #: As `Corpus.definitions` holds them.
        self.definitions: dict[str, list[tuple[str, str, int]]] = {}

    def _count(self, stage: str, documents: int) -> None:
        self._passed += documents
        self._report(stage, self._passed)

    def add_documents(self, documents: Any) -> int:
        self._count("Finding definitions", len(documents))
        for document in (each for each in documents if each.definitions):
            found = [(*pair, times) for pair, times in document.definitions.items()]
            self.definitions[document.digest.hex()] = found
        return super().add_documents(documents)

    def add_earlier(self, corpus: Corpus) -> None:
        """Count what the other corpora said of this one's abbreviations, each document once."""
        keys = {key(found[0]) for its in self.definitions.values() for found in its}
        others = Corpus.objects.filter(status=Corpus.Status.FINISHED, change__undone_by=None)
        for documents in others.exclude(pk=corpus.pk).values_list("definitions", flat=True):
            for digest, its in documents.items():
                if found := {(short, long): n for short, long, n in its if key(short) in keys}:
                    super().add_documents(
                        [Scanned(bytes.fromhex(digest), zlib.compress(b""), found)]
                    )

    def add_uses(self, results: Any, last: int) -> None:
        self._count("Finding contexts", len(results))
        super().add_uses(results, last)


def mine(corpus: Corpus) -> None:
    with tempfile.TemporaryDirectory(prefix="icetea-corpus-") as folder:
        path = Path(folder, get_valid_filename(f"corpus-{corpus.name[-100:]}"))
        path.write_bytes(corpus.content)
        try:
            _mine(corpus, path)
        except CorpusError as error:
            corpus.record(content=b"")
            raise TaskError(f"{str(error).replace(str(path), corpus.name)}.") from error
    corpus.record(content=b"", percent=100, stage="")


def _measure(path: Path) -> int:
    documents = characters = 0
    for source in read_sources([path]):
        documents += 1
        characters += len(source.body)
        if characters > MAX_TEXT_MEGABYTES * 2**20:
            raise CorpusError(f"{path} holds over {MAX_TEXT_MEGABYTES} MB of text; split it")
    if not characters:
        raise CorpusError(f"{path} holds no text")
    return documents


def _mine(corpus: Corpus, path: Path) -> None:
    documents = _measure(path)
    corpus.record(documents=documents, stage="Finding definitions", percent=0)

    def report(stage: str, passed: int) -> None:
        corpus.record(stage=stage, percent=min(40 * passed // documents, 80))

    with closing(_Reporting(path.with_name("state.sqlite3"), report)) as state:
        mining.collect_definitions([path], state)
        state.add_earlier(corpus)
        corpus.record(definitions=state.definitions)
        known = store.DatabaseGlossary().expansions()
        meanings = list(mining.merge(state.wordings(), known, corpus.threshold))
        mining.collect_uses(meanings, state)
        change = corpus.change or Change(author=corpus.author, summary=f"Mined {corpus.name}")
        batches = (list(mining.entries(b, state, CONTEXTS)) for b in chunked(meanings, BATCH))
        # A small corpus uses few of the known meanings, so most batches are empty and take no turn.
        for number, entries in history.in_turns(each for each in enumerate(batches) if each[1]):
            with corpus.step(stage="Storing", percent=80 + 20 * number * BATCH // len(meanings)):
                with history.recording(None, change.summary, change) as recorder:
                    recorder.watch(key(entry.expansion.abbreviation) for entry in entries)
                    added = store.add_mined(entries)
                corpus.held().update(added=F("added") + added, change=change.pk)
