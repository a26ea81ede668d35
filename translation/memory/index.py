"""A Whoosh index for each large memory, which narrows the search for close matches.

It holds a few checksums of each sentence's word pairs, and no text. It may lag behind the database
or name rows that are gone, so callers compare the newest sentences themselves and verify the rest.
"""

import logging
import shutil
import threading
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.utils import timezone
from whoosh import index
from whoosh.fields import KEYWORD, NUMERIC, Schema
from whoosh.reading import TermNotFound

from expansion.core.text.words import content_words
from translation.models import Remembered

logger = logging.getLogger(__name__)

#: Two sentences that share most of their word pairs almost surely share one of the smallest eight.
CHECKSUMS = 8
#: The most sentences read for one checksum, and returned for one sentence.
MOST_READ, MOST_FOUND = 256, 8
#: A transaction may commit this long after it has dated its rows.
SETTLING = timedelta(seconds=30)
_SCHEMA = Schema(id=NUMERIC(bits=64, sortable=True, shift_step=0), sums=KEYWORD())
_UNTIL = "until"
_NEVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Snapshot:
    #: The sentences made after this time are not in it.
    until: datetime = _NEVER
    reader: Any = None
    #: The row of each of the reader's documents.
    ids: Sequence[int] = ()
    lock: threading.Lock = field(default_factory=threading.Lock)

    def candidates(self, source: str) -> list[int]:
        votes: Counter[int] = Counter()
        for checksum in _checksums(source) if self.reader else ():
            with self.lock, suppress(TermNotFound):
                votes.update(islice(self.reader.postings("sums", checksum).all_ids(), MOST_READ))
        return [self.ids[number] for number, _ in votes.most_common(MOST_FOUND)]


_open: dict[UUID, Snapshot] = {}
_building: set[UUID] = set()


def _checksums(source: str) -> list[str]:
    pairs = pairwise(["", *(word for word in content_words(source) if not word.isdigit())])
    return sorted({f"{zlib.crc32(' '.join(pair).encode()):08x}" for pair in pairs})[:CHECKSUMS]


def _folder(memory: UUID) -> Path:
    return Path(settings.HOME, "memories", memory.hex)


def _until(memory: UUID) -> datetime:
    try:
        return datetime.fromisoformat((_folder(memory) / _UNTIL).read_text())
    except (OSError, ValueError):
        return _NEVER


def snapshot(memory: UUID) -> Snapshot:
    """Opening an index is slow, so it stays open until it has grown."""
    if (until := _until(memory)) == _NEVER:
        return Snapshot()
    if memory not in _open or _open[memory].until != until:
        reader = index.open_dir(_folder(memory)).reader()
        _open[memory] = Snapshot(until, reader, list(reader.column_reader("id")))
    return _open[memory]


def catch_up(memory: UUID, until: datetime) -> None:
    """Index the sentences that were made by then, unless another process is doing so."""
    (folder := _folder(memory)).mkdir(parents=True, exist_ok=True)
    store = index.open_dir(folder) if index.exists_in(folder) else index.create_in(folder, _SCHEMA)
    try:
        writer = store.writer(limitmb=64)
    except index.LockError:
        return
    rows = Remembered.objects.filter(memory=memory, created__gt=_until(memory), created__lte=until)
    with writer:
        for pk, source in list(rows.values_list("id", "source")):
            writer.add_document(id=pk, sums=" ".join(_checksums(source)))
        # One segment, because each one costs a look-up for every checksum.
        writer.optimize = True
    (written := folder / f"{_UNTIL}.new").write_text(until.isoformat())
    written.replace(folder / _UNTIL)


def catch_up_later(memory: UUID) -> None:
    """In this process, since a worker on another machine would write to another disk."""

    def work(until: datetime) -> None:
        try:
            catch_up(memory, until)
        except Exception as error:
            logger.error("A memory was not indexed: %s", type(error).__name__)
        finally:
            connection.close()
            _building.discard(memory)

    if memory not in _building:
        _building.add(memory)
        timer = threading.Timer(SETTLING.total_seconds(), work, [timezone.now()])
        timer.daemon = True
        timer.start()


def drop(instance: Any, **kwargs: Any) -> None:
    """Receives a memory's `post_delete`."""
    _open.pop(instance.pk, None)
    shutil.rmtree(_folder(instance.pk), ignore_errors=True)
