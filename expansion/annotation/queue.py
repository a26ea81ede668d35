"""Which mentions are most useful, and whose turn it is to see them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from more_itertools import chunked

from expansion.annotation.models import MOST_USEFUL_FIRST, Answer, Item, Kind, Rules
from expansion.models.glossary import BATCH

#: Items that a browser holds, so that the next is there at once.
HAND = 4
#: How long an item on somebody's screen takes up one of its places.
CLAIM = timedelta(minutes=10)
#: The need of a mention that the ranker is certain of, since it may still be wrong.
LEAST_NEED = 0.05


def need(reason: str, confidence: float, repeats: int) -> float:
    """What an answer could teach, up to 1. `repeats` counts the text's needier mentions of it."""
    match reason:
        case Item.Reason.INFERRED:
            doubt = max(1 - confidence, LEAST_NEED)
        case Item.Reason.DOUBTFUL:
            doubt = 1 - confidence / 2
        case _:
            doubt = 1.0
    return doubt / (1 + repeats)


def demand(mentions: int, answered: int) -> float:
    """Rises by a step as an abbreviation's mentions double, and falls with each answer."""
    return mentions.bit_length() / (1 + answered)


@transaction.atomic
def reorder(keys: Collection[str]) -> None:
    """Give these abbreviations' open items the usefulness that they have now."""
    for batch in chunked(keys, BATCH):
        counts = (
            Item.objects.filter(key__in=batch)
            .values_list("key")
            .annotate(Count("id"), answered=Count("id", filter=Q(votes__gt=0)))
        )
        alike = defaultdict(list)
        for short, mentions, answered in counts:
            alike[demand(mentions, answered)].append(short)
        for factor, shorts in alike.items():
            usefulness = F("need") * factor
            stale = Item.objects.filter(key__in=shorts, state=Item.State.OPEN).exclude(
                usefulness=usefulness
            )
            # Whoever holds a row reorders it afterwards; waiting for them could deadlock.
            free = stale.select_for_update(skip_locked=True).values("pk")
            Item.objects.filter(pk__in=free).update(usefulness=usefulness)


def waiting_for(user: User) -> QuerySet[Item]:
    """The open items that this user has neither answered nor skipped."""
    answered = Answer.objects.filter(item=OuterRef("pk"), user=user).exclude(kind="")
    return Item.objects.filter(~Exists(answered), state=Item.State.OPEN)


def count_waiting(user: User) -> int:
    """`waiting_for(user).count()`, without a look at each item's answers."""
    answered = Answer.objects.filter(user=user, kind__in=Kind.values, item__state=Item.State.OPEN)
    return Item.objects.filter(state=Item.State.OPEN).count() - answered.count()


@transaction.atomic
def hand(user: User) -> list[Item]:
    """The user's next items. Each takes one of the item's places until it is answered."""
    now = timezone.now()
    claims = Answer.objects.filter(user=user, kind="")
    claimed = Item.objects.filter(pk__in=claims.values("item")).order_by(*MOST_USEFUL_FIRST)

    def held() -> list[Item]:
        # Filter in Python: with the state in the query, SQLite would scan the whole queue.
        return [item for item in claimed.all() if item.state == Item.State.OPEN]

    screens = (
        Answer.objects.filter(item=OuterRef("pk"), kind="", time__gt=now - CLAIM)
        .values("item")
        .annotate(count=Count("id"))
        .values("count")
    )
    free = (
        waiting_for(user)
        .exclude(pk__in=claims.values("item"))
        .order_by(*MOST_USEFUL_FIRST)
        .alias(taken=F("votes") + Coalesce(Subquery(screens), 0))
        .filter(taken__lt=Rules.get_solo().annotators)
        .select_for_update(skip_locked=True)
    )
    new = list(free[: max(HAND - len(held()), 0)])
    claims.update(time=now)
    Answer.objects.bulk_create(
        (Answer(item=item, user=user, time=now) for item in new), ignore_conflicts=True
    )
    return held()[:HAND]


def release(user: User) -> None:
    """Give the items on this user's screen back to the others."""
    Answer.objects.filter(user=user, kind="").delete()


def skipped(user: User) -> QuerySet[Answer]:
    return Answer.objects.filter(user=user, kind=Kind.SKIP, item__state=Item.State.OPEN)


def disputed() -> QuerySet[Item]:
    return Item.objects.filter(state=Item.State.DISPUTED).order_by("since", "id")
