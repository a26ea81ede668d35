"""How annotation is going: progress, agreement, and how often the system was right."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from expansion.annotation import meanings
from expansion.annotation.models import VOTES, Answer, Item, Kind

#: Each view of time: the days in a period, and the number of periods.
SPANS = {"days": (1, 14), "weeks": (7, 13), "year": (28, 13)}
#: NLTK's time grows with the square of the number of meanings, so only the latest items count.
ALPHA_ITEMS = 1000

State = Item.State


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @property
    def value(self) -> float | None:
        return self.count / self.total if self.total else None


@dataclass(frozen=True)
class Agreement:
    #: None until two annotators have answered one item and two different answers have been given.
    alpha: float | None
    items: int


@dataclass(frozen=True)
class Period:
    first_day: date
    #: In all, by the end of the period.
    queued: int
    settled: int
    #: Of the items that were decided in it.
    agreement: Agreement
    confirmed: Share


def progress() -> dict[str, int]:
    return Item.objects.aggregate(
        all=Count("id"),
        settled=Count("id", filter=Q(state=State.SETTLED)),
        disputed=Count("id", filter=Q(state=State.DISPUTED)),
        begun=Count("id", filter=Q(state=State.OPEN, votes__gt=0)),
        waiting=Count("id", filter=Q(state=State.OPEN, votes=0)),
    )


def confirmed() -> Share:
    judged = Item.objects.filter(confirmed__isnull=False)
    return Share(judged.filter(confirmed=True).count(), judged.count())


def agreement(items: QuerySet[Item]) -> Agreement:
    """Krippendorff's alpha for nominal data. "Cannot tell" counts as no answer."""
    answers = Answer.objects.filter(kind__in=(Kind.EXPANSION, Kind.NONE))
    latest = (
        answers.filter(item__in=items.filter(votes__gte=2))
        .values("item")
        .annotate(count=Count("id"), last=Max("time"))
        .filter(count__gte=2)
        .order_by("-last")
        .values("item")[:ALPHA_ITEMS]
    )
    rows = list(answers.filter(item__in=latest).select_related("item", "expansion"))
    labels = meanings.labels(rows)
    count = len({row.item_id for row in rows})
    if len(set(labels)) < 2:
        return Agreement(None, count)
    # NLTK takes half a second to import, which no other page or command should pay.
    from nltk.metrics.agreement import AnnotationTask

    # Alpha ignores who answered. Deleted annotators have no id, so the answer's own id stands in.
    triples = [(row.pk, row.item_id, label) for row, label in zip(rows, labels, strict=True)]
    return Agreement(AnnotationTask(triples).alpha(), count)


def over_time(span: str) -> list[Period]:
    """The last period ends with today."""
    length, count = SPANS[span]
    tomorrow = timezone.localdate() + timedelta(1)
    edges = [start_of(tomorrow - timedelta(length * n)) for n in range(count, -1, -1)]
    settled = Item.objects.filter(state=State.SETTLED)
    queued, done = _before(Item.objects.all(), "created", edges), _before(settled, "since", edges)
    right = _before(settled.filter(confirmed=True), "since", edges)
    judged = _before(settled.filter(confirmed__isnull=False), "since", edges)
    decided = Item.objects.filter(state__in=(State.SETTLED, State.DISPUTED))
    return [
        Period(
            start.date(),
            queued[end],
            done[end],
            agreement(decided.filter(since__gte=start, since__lt=end)),
            Share(right[end] - right[start], judged[end] - judged[start]),
        )
        for start, end in pairwise(edges)
    ]


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())


def _before(rows: QuerySet[Item], field: str, edges: Sequence[datetime]) -> dict[datetime, int]:
    counts = {
        f"edge{n}": Count("id", filter=Q(**{f"{field}__lt": edge})) for n, edge in enumerate(edges)
    }
    return dict(zip(edges, rows.aggregate(**counts).values(), strict=True))


def annotators() -> QuerySet[Any]:
    return (
        Answer.objects.filter(kind__in=VOTES, user__isnull=False)
        .values("user__username")
        .annotate(
            answers=Count("id"), unsure=Count("id", filter=Q(kind=Kind.UNSURE)), last=Max("time")
        )
        .order_by("-answers")
    )
