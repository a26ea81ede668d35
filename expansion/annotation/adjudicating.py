"""What a curator can do about annotators' answers."""

import uuid

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from expansion.annotation import settling
from expansion.annotation.annotating import check_wording, lock, locked
from expansion.annotation.models import Gone, Item, Kind, Refused, Rules

State = Item.State


@transaction.atomic
def rule(user: User, pk: int, kind: str, wording: str = "", everywhere: bool = False) -> int:
    """Settle a disputed item, or send it to the back. Returns how many mentions that covered."""
    item, namesakes = lock(pk, everywhere)
    if item.state != State.DISPUTED:
        raise Gone(
            f"{item.curator} has settled that mention meanwhile, as “{item.label}”."
            if item.curator
            else "An annotator has changed their answer meanwhile."
        )
    check_wording(item, wording)
    items = [item, *(other for other in namesakes if other.state == State.DISPUTED)]
    act = uuid.uuid4()
    for each in reversed(items):
        if kind == Kind.SKIP:
            each.since = timezone.now()
            each.save()
        else:
            each.curator, each.act = user.get_username(), act
            settling.settle(each, kind, wording, user)
    return len(items)


@transaction.atomic
def undo(user: User) -> Item:
    """Take back the curator's latest ruling. Returns the item to show again."""
    ruled = Item.objects.filter(state=State.SETTLED, curator=user.get_username())
    last = ruled.order_by("since", "id").last()
    if last is None:
        raise Refused("There is nothing to undo.")
    for item in locked(ruled.filter(act=last.act)):
        settling.withdraw(item, user, State.DISPUTED)
    last.refresh_from_db()
    return last


@transaction.atomic
def withdraw(user: User, pk: int) -> Item:
    """Take a settled answer's effect back. The mention then waits for a curator."""
    item, _ = lock(pk)
    if item.state != State.SETTLED:
        raise Gone("That answer has been withdrawn already.")
    item.curator = user.get_username()
    settling.withdraw(item, user, State.DISPUTED)
    return item


def set_annotators(user: User, number: int) -> None:
    """Settled items stay so. Open ones that now have enough answers are decided."""
    Rules.objects.update_or_create(pk=Rules.singleton_instance_id, defaults={"annotators": number})
    complete = Item.objects.filter(state=State.OPEN, votes__gte=number)
    # One at a time, so that no annotator waits on a long transaction.
    for pk in list(complete.values_list("pk", flat=True)):
        with transaction.atomic():
            for item in locked(complete.filter(pk=pk)):
                settling.reconsider(item, user)
