"""What an annotator can do."""

import re
import uuid

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from expansion.annotation import meanings, passages, queue, repeats, settling
from expansion.annotation.models import Answer, Gone, Item, Kind, Refused
from expansion.core.glossary import key
from expansion.core.lettering import only_repeats
from expansion.core.text.mentions import mention_at


def lock(pk: int, everywhere: bool = False) -> tuple[Item, list[Item]]:
    """An item and, if asked for, the other items of its abbreviation in its text."""
    scope = Item.objects.filter(pk=pk)
    if everywhere and (one := scope.first()):
        scope = Item.objects.filter(text=one.text_id, key=one.key)
    items = {item.pk: item for item in locked(scope)}
    if pk not in items:
        raise Gone(passages.DELETED)
    return items.pop(pk), list(items.values())


def locked(items: QuerySet[Item]) -> list[Item]:
    """Lock the items in the order of their ids, so that two requests cannot deadlock."""
    return list(items.select_for_update().order_by("pk"))


@transaction.atomic
def answer(user: User, pk: int, kind: str, wording: str = "", everywhere: bool = False) -> int:
    """Returns how many mentions got the answer. One that comes late still counts."""
    item, namesakes = lock(pk, everywhere)
    if item.state != Item.State.OPEN and not item.answers.filter(user=user).exists():
        raise Gone("Colleagues have finished that mention meanwhile.")
    check_wording(item, wording)
    waiting = set(queue.waiting_for(user).filter(pk__in=[other.pk for other in namesakes]))
    items = [item, *(other for other in namesakes if other in waiting)]
    values = {
        "kind": kind,
        "wording": wording,
        "expansion": meanings.known(item.abbreviation, wording) if wording else None,
        "act": uuid.uuid4(),
    }
    # The item on the screen gets the latest time, by which undoing finds it again.
    for each in reversed(items):
        Answer.objects.update_or_create(
            item=each, user=user, defaults={**values, "time": timezone.now()}
        )
        settling.reconsider(each, user)
    queue.reorder([item.key])
    return len(items)


@transaction.atomic
def undo(user: User) -> Item | None:
    """Take back the user's latest act. Returns the item to show again, unless it is gone."""
    last = Answer.objects.filter(user=user).exclude(kind="").order_by("time", "id").last()
    marks = Item.objects.filter(marked_by=user, votes=0, state=Item.State.OPEN)
    if mark := (marks.filter(created__gt=last.time) if last else marks).order_by("id").last():
        mark.delete()
        return None
    if last is None:
        raise Refused("There is nothing to undo.")
    answers = Answer.objects.filter(act=last.act)
    items = locked(Item.objects.filter(pk__in=answers.values("item")))
    if any(item.curator for item in items):
        raise Refused("A curator has ruled on your last answer, so it cannot be undone.")
    answers.exclude(pk=last.pk).delete()
    answers.update(kind="", wording="", expansion=None, act=None, time=timezone.now())
    for item in items:
        settling.reconsider(item, user)
    queue.reorder({item.key for item in items})
    return next((item for item in items if item.pk == last.item_id), None)


@transaction.atomic
def mark_missed(user: User, pk: int, word: str, near: int | None = None) -> Item:
    """Queue the occurrence of `word` that is nearest to an offset, or else to this item."""
    beside, _ = lock(pk)
    start, end, short = _find(beside, word, beside.start if near is None else near)
    item = Item.objects.filter(text=beside.text_id, start__lt=end, end__gt=start).first()
    if item is None:
        item, _ = Item.objects.get_or_create(
            text_id=beside.text_id,
            start=start,
            defaults={
                "end": end,
                "abbreviation": short,
                "key": key(short),
                "reason": Item.Reason.MISSED,
                "marked_by": user,
                "urgent": True,
                "need": queue.need(Item.Reason.MISSED, 0, 0),
            },
        )
        sentences = item.text.sentences.filter(start__lte=start).order_by("-start")[:1]
        repeats.locate([item], item.text.body, list(sentences))
        item.save(update_fields=["sentence", "place"])
        queue.reorder([item.key])
    elif item == beside:
        raise Refused("That is the mention on your screen.")
    elif not queue.waiting_for(user).filter(pk=item.pk).exists():
        raise Refused(f"That mention of {item.abbreviation} has been answered already.")
    Answer.objects.get_or_create(item=item, user=user, defaults={"time": timezone.now()})
    return item


def _find(beside: Item, word: str, near: int) -> tuple[int, int, str]:
    """A mention's offsets and its abbreviation."""
    passage = passages.around(beside, passages.FAR)
    written = re.escape(word)
    # Prefer a whole word in the case that was typed, then in any case, then part of a word.
    for pattern in (rf"(?<!\w){written}(?!\w)", rf"(?i)(?<!\w){written}(?!\w)", written):
        if found := list(re.finditer(pattern, passage.text)):
            break
    else:
        raise Refused(f"“{word}” is not in the text near this mention.")
    match = min(found, key=lambda match: abs(passage.offset + match.start() - near))
    mention = mention_at(passage.text, match.start())
    whole = mention is not None and mention.end == match.end()
    short = mention.abbreviation if mention and whole else match[0]
    return passage.offset + match.start(), passage.offset + match.end(), short


def bring_back_skipped(user: User) -> None:
    Answer.objects.filter(user=user, kind=Kind.SKIP).delete()


def check_wording(item: Item, wording: str) -> None:
    if wording and only_repeats(item.abbreviation, wording):
        raise Refused(f"Type the words that {item.abbreviation} stands for.")
