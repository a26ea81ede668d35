"""Withdrawing a shared text: saying what goes with it, and removing it.

Work on a sentence that another shared text also has is handed over to that text.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.utils import timezone

from expansion.annotation import passages, queue, repeats, settling
from expansion.annotation.models import Item, Text
from expansion.glossary import expanding, learning
from expansion.models import Context, Expansion, Sighting
from expansion.models.glossary import LEARNED
from icetea_site.base import storage


def at_stake(origins: Collection[str]) -> list[str]:
    """Phrases for what would go with these texts, such as "3 annotators' answers"."""
    heirs = repeats.item_heirs(origins)
    items = list(Item.objects.filter(text__origin__in=origins))
    lost = [item for item in items if item.pk not in heirs]
    handed_over = {item.context_id for item in items if item.pk in heirs}
    contexts = [
        context
        for context in Context.objects.filter(origin__in=origins)
        if context.pk not in handed_over and not _learned_heir(context, origins)
    ]
    rulings = sum(bool(item.curator) and item.state == Item.State.SETTLED for item in lost)
    counts = [
        (sum(item.votes for item in lost), "annotator's answer", "annotators' answers"),
        (rulings, "curator's ruling", "curators' rulings"),
        (len(contexts), "learned context", "learned contexts"),
        (_unsupported(origins, contexts), "unapproved expansion", "unapproved expansions"),
    ]
    return [f"{count:,} {one if count == 1 else many}" for count, one, many in counts if count]


def _learned_heir(context: Context, origins: Collection[str]) -> str | None:
    return repeats.context_heir(context, origins) if context.source == LEARNED else None


def _unsupported(origins: Collection[str], contexts: Collection[Context]) -> int:
    """How many expansions rest on nothing but these texts and contexts."""
    going = {context.pk for context in contexts}
    defining = Sighting.objects.filter(defined=True)
    rows = Expansion.objects.filter(
        pk__in=Context.objects.filter(origin__in=origins).values("expansion"),
        source__in=(LEARNED, settling.SOURCE),
        status__in=(Expansion.Status.PROPOSED, Expansion.Status.UNREVIEWED),
        terms=None,
        glossaries=None,
    )
    return sum(
        going.issuperset(row.contexts.values_list("pk", flat=True))
        and not defining.filter(expansion=row).exclude(origin__in=origins).exists()
        for row in rows
    )


@transaction.atomic
def forget(origin: str, **kwargs: Any) -> None:
    """Receives `text_withdrawn`. Errors are not caught, or a text might stay unnoticed."""
    if not origin:
        return
    stored = Item.objects.filter(text__origin=origin).select_for_update(of=["self"]).order_by("pk")
    keys = {item.key for item in stored}
    _hand_over(origin)
    learning.forget(origin)
    for item in stored.filter(state=Item.State.SETTLED):
        # Erasing an earlier item may have changed this one's `earlier_status`.
        item.refresh_from_db()
        settling.erase(item)
    Text.objects.filter(origin=origin).only("pk").delete()
    queue.reorder(keys)
    transaction.on_commit(storage.scrub, robust=True)


def _hand_over(origin: str) -> None:
    body = lru_cache(maxsize=8)(lambda pk: Text.objects.get(pk=pk).body)
    heirs = repeats.item_heirs([origin])
    for item in Item.objects.filter(text__origin=origin).order_by("start"):
        if not (heir := heirs.get(item.pk)):
            continue
        old = passages.around(item) if item.context_id else None
        repeats.move(item, body(item.text_id), heir, body(heir.text_id))
        if item.reason == Item.Reason.CORRECTED:
            # The translator's choice is withdrawn with their text.
            item.reason, item.correction, item.urgent = Item.Reason.DOUBTFUL, "", False
        Item.objects.filter(text=item.text_id, start=item.start).delete()
        item.save()
        if old:
            _move_context(item, old)
    for context in Context.objects.filter(origin=origin):
        if other := _learned_heir(context, [origin]):
            Context.objects.filter(pk=context.pk).update(origin=other)


def _move_context(item: Item, old: passages.Passage) -> None:
    new, context = passages.around(item), Context.objects.filter(pk=item.context_id or 0)
    context.update(origin=new.origin)
    # A short sentence's context includes its neighbours, which the other text may not have.
    if new.context() != old.context():
        context.update(text=new.context(), modified=timezone.now())
        transaction.on_commit(expanding.drop_index)
