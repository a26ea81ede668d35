"""What a worker does with a long import, undo or export.

Each part is a short transaction, so that others can work meanwhile. A task that is cut off goes on
from where it was, in the same change.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from expansion.glossary import exchange, history
from expansion.glossary.exchange import applying
from expansion.models import Change, Chore
from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import TaskError

#: How long an ended task, and the file that it exported, is kept.
KEPT = timedelta(days=1)
EDITS_AT_ONCE = 400


def start(kind: str, name: str, user: Any, content: bytes = b"", **arguments: Any) -> Chore:
    """Asking again for what is under way gives that task."""
    Chore.objects.filter(ended__lt=timezone.now() - KEPT).delete()
    under_way = Chore.objects.filter(kind=kind, status__in=Chore.ACTIVE).defer("content")
    if chore := next((other for other in under_way if other.arguments == arguments), None):
        return chore
    chore = Chore.objects.create(
        kind=kind,
        name=name[:300],
        author=history.name_of(user),
        content=content,
        arguments=arguments,
    )
    queue.submit(chore)
    return chore


def do(chore: Chore) -> None:
    kinds: dict[str, Callable[..., None]] = {"import": _import, "undo": _undo, "export": _export}
    try:
        kinds[chore.kind](chore, **chore.arguments)
    except (exchange.ExchangeError, history.CannotUndo) as error:
        raise TaskError(str(error)) from error


def _import(chore: Chore, file: str, encoding: str, glossary: str, digest: str) -> None:
    sheet = exchange.read(file, bytes(chore.content), encoding)
    chore.record(percent=5)
    planned = applying.checked_plan(sheet, "" if chore.change else digest, glossary)
    if planned.faults:
        raise TaskError(f"Nothing was imported. {planned.faults[0]}")
    chore.record(outcome=chore.outcome or f"{planned.summary}.")
    change, parts = chore.change or applying.change_for(file, chore.author), applying.parts(planned)
    for number, part in enumerate(history.in_turns(parts)):
        with chore.step(percent=10 + 90 * number // len(parts)):
            applying.apply_part(part, change)
            chore.held().update(change=change.pk)
    chore.record(content=b"", percent=100)


def _undo(chore: Chore, changes: list[int]) -> None:
    for change in Change.objects.filter(pk__in=changes, undone_by=None).order_by("-id"):
        undoing = history.undoing_of(change, chore.author)
        if chore.change and chore.change.summary == undoing.summary:
            undoing = chore.change
        parts = history.parts(change, undoing, EDITS_AT_ONCE)
        for number, part in enumerate(parts):
            history.check_part(part)
            chore.record(percent=20 * number // len(parts))
        for number, part in enumerate(history.in_turns(parts), 1):
            with chore.step(percent=20 + 80 * number // len(parts)):
                history.undo_part(change, part, undoing, last=number == len(parts))
                chore.held().update(change=undoing.pk)


def _export(chore: Chore, format: str, glossary: str, status: str) -> None:
    content = exchange.export(format, glossary, status, lambda done: chore.record(percent=done))
    chore.record(content=content, percent=100)
