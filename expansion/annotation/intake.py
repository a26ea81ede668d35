"""How texts enter the queue, and how they leave it with all that was learned from them."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Count
from more_itertools import chunked

from expansion.annotation import queue, settling
from expansion.annotation.models import Item, Text, Upload
from expansion.core.analysis import Analysis, Choice, Mention, Reading
from expansion.core.glossary import key
from expansion.models.glossary import BATCH, LONG_LENGTH, SHORT_LENGTH

logger = logging.getLogger(__name__)

Reason = Item.Reason

#: From one text: mentions of one abbreviation, and mentions in all.
MOST_NAMESAKES, MOST_FROM_A_TEXT = 50, 2000
#: With this many open items, an abbreviation takes no more for that reason.
ENOUGH: dict[str, int] = {Reason.INFERRED: 100, Reason.DOUBTFUL: 500, Reason.UNKNOWN: 500}


def job_submitted(analysis: Analysis, origin: str, **kwargs: Any) -> None:
    with _sparing_the_job(origin):
        add(analysis, origin)


def job_corrected(analysis: Analysis, origin: str, choice: Choice, **kwargs: Any) -> None:
    """Bring the text's items of one abbreviation in line with the translator's choices."""
    short = key(choice.abbreviation)
    with _sparing_the_job(origin):
        fresh = {item.start: item for item in _items(analysis) if item.key == short}
        stored = Item.objects.filter(text__origin=origin, key=short)
        for item in stored.select_for_update(of=["self"]).order_by("pk"):
            now = fresh.pop(item.start, None)
            if now:
                item.reason, item.correction = now.reason, now.correction
                item.need, item.urgent = now.need, now.urgent
                item.save()
            elif item.reason == Reason.CORRECTED and not item.votes:
                item.delete()
        _store(analysis, origin, [i for i in fresh.values() if i.reason == Reason.CORRECTED])
        queue.reorder([short])


@contextmanager
def _sparing_the_job(origin: str) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except Exception as error:
        # The error's own message may quote the text.
        logger.error("Nothing was queued from %s: %s", origin, type(error).__name__)


@transaction.atomic
def add(analysis: Analysis, origin: str, upload: Upload | None = None) -> None:
    """Queue a text's mentions. Of a text that is there already, only the corrected ones."""
    if Text.objects.filter(origin=origin).exists() or not (items := _items(analysis)):
        return
    if Text.objects.filter(digest=_digest(analysis.text)).exists():
        items = [item for item in items if item.reason == Reason.CORRECTED]
    items = _wanted(items)
    _store(analysis, origin, items, upload)
    queue.reorder({item.key for item in items})


def _digest(body: str) -> str:
    return hashlib.blake2b(body.encode(), digest_size=16).hexdigest()


def _store(
    analysis: Analysis, origin: str, items: Sequence[Item], upload: Upload | None = None
) -> None:
    if not items:
        return
    body = analysis.text
    text, _ = Text.objects.defer("body").get_or_create(
        origin=origin, defaults={"body": body, "digest": _digest(body), "upload": upload}
    )
    for item in items:
        item.text = text
    Item.objects.bulk_create(items, batch_size=BATCH, ignore_conflicts=True)


def _items(analysis: Analysis) -> list[Item]:
    """The mentions that the text does not define, not yet saved, the neediest first."""
    found = [(_item(r), r.confidence) for r in analysis.readings if r.basis != "defined"]
    found += [(_at(mention, Reason.CORRECTED), 0.0) for mention in analysis.dismissed]
    found.sort(key=lambda pair: (pair[0].reason != Reason.CORRECTED, pair[1], pair[0].start))
    namesakes: dict[str, list[Item]] = defaultdict(list)
    for item, confidence in found:
        earlier = namesakes[item.key]
        if len(earlier) < MOST_NAMESAKES and len(item.abbreviation) <= SHORT_LENGTH:
            item.need = queue.need(item.reason, confidence, len(earlier))
            item.urgent = item.reason == Reason.CORRECTED and not any(
                other.correction == item.correction for other in earlier
            )
            earlier.append(item)
    items = [item for group in namesakes.values() for item in group]
    return sorted(items, key=lambda item: (-item.urgent, -item.need))[:MOST_FROM_A_TEXT]


def _item(reading: Reading) -> Item:
    wording = reading.expansion.text[:LONG_LENGTH] if reading.expansion else ""
    if reading.basis == "chosen":
        ranked = (option.expansion.text for option in reading.options if option.expansion.id)
        return _at(reading.mention, Reason.CORRECTED, correction=wording, guess=next(ranked, ""))
    reason = Reason.DOUBTFUL if reading.doubtful else Reason(reading.basis)
    return _at(reading.mention, reason, guess=wording)


def _at(mention: Mention, reason: str, **more: str) -> Item:
    short = mention.abbreviation
    return Item(
        start=mention.start, end=mention.end, abbreviation=short, key=key(short), reason=reason,
        **more,
    )  # fmt: skip


def _wanted(items: Sequence[Item]) -> list[Item]:
    waiting: dict[str, int] = {}
    for batch in chunked({item.key for item in items}, BATCH):
        rows = Item.objects.filter(key__in=batch, state=Item.State.OPEN)
        waiting.update(rows.values_list("key").annotate(Count("id")))
    return [i for i in items if i.reason not in ENOUGH or waiting.get(i.key, 0) < ENOUGH[i.reason]]


@transaction.atomic
def forget(origin: str, **kwargs: Any) -> None:
    """Receives `text_deleted`. An error is not hidden: the text would seem gone, and not be."""
    items = Item.objects.filter(text__origin=origin).select_for_update(of=["self"]).order_by("pk")
    for item in items:
        if item.state == Item.State.SETTLED:
            settling.erase(item)
    keys = {item.key for item in items}
    Text.objects.filter(origin=origin).only("pk").delete()
    queue.reorder(keys)
