"""How texts enter the queue."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Count
from more_itertools import chunked

from expansion.annotation import meanings, queue, repeats
from expansion.annotation.models import Item, Sentence, Text, Upload
from expansion.core.analysis import Analysis, Choice, Mention, Reading
from expansion.core.glossary import key
from expansion.models.glossary import BATCH, LONG_LENGTH, SHORT_LENGTH

logger = logging.getLogger(__name__)

Reason = Item.Reason

#: From one text: mentions of one abbreviation, and mentions in all.
MOST_NAMESAKES, MOST_FROM_A_TEXT = 50, 2000
#: Once an abbreviation has this many open items, no more are queued for that reason.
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
            if now and not _only_for_its_correction(item, now):
                item.reason, item.correction = now.reason, now.correction
                item.need, item.urgent = now.need, now.urgent
                item.save()
            elif item.reason == Reason.CORRECTED and not item.votes:
                item.delete()
        if corrected := [item for item in fresh.values() if item.reason == Reason.CORRECTED]:
            _store(analysis, origin, corrected)
        queue.reorder([short])


def _only_for_its_correction(item: Item, now: Item) -> bool:
    """Whether an item only disputed another text's answer, and the translator took that back."""
    if item.votes or item.reason != Reason.CORRECTED or now.reason == Reason.CORRECTED:
        return False
    twins = Item.objects.filter(sentence=item.sentence, place=item.place)
    return twins.exclude(text=item.text_id).exists()


@contextmanager
def _sparing_the_job(origin: str) -> Iterator[None]:
    """A fault in queueing must not fail the translation."""
    try:
        with transaction.atomic():
            yield
    except Exception as error:
        # The error's own message may quote the text.
        logger.error("Nothing was queued from %s: %s", origin, type(error).__name__)


@transaction.atomic
def add(analysis: Analysis, origin: str, upload: Upload | None = None) -> None:
    """Keep a text, and queue those of its mentions that no other text has brought."""
    if Text.objects.filter(origin=origin).exclude(body="").exists():
        return
    items = _items(analysis)
    if Text.objects.filter(digest=repeats.digest(analysis.text)).exists():
        # Otherwise each copy of a long text would add the mentions that the limits left out.
        items = [item for item in items if item.reason == Reason.CORRECTED]
    _store(analysis, origin, items, upload)
    queue.reorder({item.key for item in items})


def _store(
    analysis: Analysis, origin: str, items: Sequence[Item], upload: Upload | None = None
) -> None:
    body = analysis.text
    sentences = repeats.sentences(body, analysis.sentences)
    text, _ = Text.objects.defer("body").get_or_create(origin=origin, defaults={"upload": upload})
    if Text.objects.filter(pk=text.pk, body="").update(body=body, digest=repeats.digest(body)):
        for sentence in sentences:
            sentence.text = text
        Sentence.objects.bulk_create(sentences, batch_size=BATCH)
    repeats.locate(items, body, sentences)
    for item in items:
        item.text = text
    new = _wanted(_unasked(items, text))
    Item.objects.bulk_create(new, batch_size=BATCH, ignore_conflicts=True)


def _unasked(items: Sequence[Item], text: Text) -> list[Item]:
    """Leave out the mentions that another text's copy of the sentence has in the queue already."""
    asked = defaultdict(list)
    for batch in chunked({item.sentence for item in items} - {""}, BATCH):
        others = Item.objects.filter(sentence__in=batch).exclude(text=text)
        for other in others.select_for_update().order_by("pk"):
            asked[other.sentence, other.place].append(other)
    new = []
    for item in items:
        twins = asked[item.sentence, item.place]
        if not twins:
            new.append(item)
        elif item.reason == Reason.CORRECTED and not any(_answers(twin, item) for twin in twins):
            if twin := next((t for t in twins if t.state != Item.State.SETTLED), None):
                twins.remove(twin)
                _take_over(twin, item)
            else:
                # The translator disagrees with the settled answer, which is a new question.
                new.append(item)
    return new


def _answers(twin: Item, corrected: Item) -> bool:
    """Whether a settled item agrees with this correction, or was settled in spite of it."""
    if twin.state != Item.State.SETTLED:
        return False
    wordings = [corrected.correction, twin.meaning]
    if twin.reason == Reason.CORRECTED:
        wordings.append(twin.correction)
    wanted, *known = meanings.identities([(twin.abbreviation, wording) for wording in wordings])
    return wanted in known


def _take_over(twin: Item, corrected: Item) -> None:
    """Move an unsettled item, with its answers, to the text in which it was corrected."""
    for field in ("text", "start", "end", "reason", "correction", "need", "urgent"):
        setattr(twin, field, getattr(corrected, field))
    twin.save()


def _items(analysis: Analysis) -> list[Item]:
    """The mentions that the text does not define, not yet saved, the most useful first."""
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
