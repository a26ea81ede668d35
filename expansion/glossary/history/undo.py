"""Taking a change back, without taking anything that was done since."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db import IntegrityError
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone
from more_itertools import chunked, constrained_batches, flatten, map_reduce

from expansion import models
from expansion.glossary.history.record import (
    TABLES,
    Recorder,
    Row,
    differing,
    name_of,
    read,
    recording,
)
from expansion.glossary.history.verdicts import UNDID, standing_edits
from expansion.models.glossary import BATCH, LEARNED, MINED, Membership

Edits = Mapping[str, Sequence[models.Edit]]
_LATER_FIRST = "Undo the later change first."


class CannotUndo(Exception):
    """The message says what stands in the way."""


def undo(change: models.Change, user: Any) -> models.Change:
    """In one transaction. Returns the change that undid it, which can be undone in turn."""
    undoing = undoing_of(change, name_of(user))
    undo_part(change, list(change.edits.order_by("id")), undoing, last=True)
    return undoing


def undoing_of(change: models.Change, author: str) -> models.Change:
    summary = f"{UNDID} change {change.pk}: {change.summary}"
    return models.Change(author=author, summary=summary[:300])


def parts(change: models.Change, undoing: models.Change, size: int) -> list[list[models.Edit]]:
    """What `undoing` has not taken back yet, in parts that can each be undone by itself."""
    done = set(undoing.edits.values_list("table", "row")) if undoing.pk else set()
    edits = [e for e in change.edits.order_by("id") if (e.table, e.row) not in done]
    if any(edit.former_key not in ("", edit.key) for edit in edits):
        return [edits]
    by_key = map_reduce(edits, lambda edit: edit.key)
    # Glossaries have no key. A deleted one returns before its entries, and a new one goes last.
    keyless = by_key.pop("", [])
    batches = constrained_batches(by_key.values(), size, strict=False)
    return [
        [edit for edit in keyless if edit.before],
        *(list(flatten(batch)) for batch in batches),
        [edit for edit in keyless if not edit.before],
    ]


def check_part(part: Sequence[models.Edit]) -> None:
    """Raises `CannotUndo` if later work stands in the way. It writes nothing."""
    edits = map_reduce(part, lambda edit: edit.table)
    now = {identity: row for rows in _scopes(edits) for identity, row in read(rows).items()}
    for edit in part:
        _check(edit, now.get((edit.table, edit.row)))
    own = {(edit.table, edit.row) for edit in part}
    for batch in chunked((e.row for e in edits.get("expansion", ()) if e.before is None), BATCH):
        for model in (models.Term, Membership):
            for identity, row in read(model.objects.filter(expansion__in=batch)).items():
                if identity not in own:
                    raise CannotUndo(f"“{row.subject}” has been added to since. {_LATER_FIRST}")
        _check_contexts(batch, {e.row for e in edits.get("context", ())})


def undo_part(
    change: models.Change, part: Sequence[models.Edit], undoing: models.Change, *, last: bool
) -> None:
    try:
        with recording(None, "", undoing) as recorder:
            this = models.Change.objects.filter(pk=change.pk)
            if not this.select_for_update().filter(undone_by=None):
                raise CannotUndo("This change has been undone already.")
            edits = map_reduce(part, lambda edit: edit.table)
            now = _watch(recorder, edits)
            check_part(part)
            _reverse(edits, now)
            undoing.save()
            if last:
                models.Change.objects.filter(undone_by=change).update(undone_by=None)
                this.update(undone_by=undoing)
    except IntegrityError as error:
        raise CannotUndo(
            f"The glossary has changed since, and what this would restore no longer fits in. "
            f"{_LATER_FIRST}"
        ) from error


def _scopes(edits: Edits) -> Iterator[QuerySet[Any]]:
    for table, its_edits in edits.items():
        for batch in chunked((edit.row for edit in its_edits), BATCH):
            yield TABLES[table]._default_manager.filter(pk__in=batch)


def _watch(recorder: Recorder, edits: Edits) -> dict[tuple[str, int], Row]:
    """Returns the edited rows as they are now."""
    recorder.watch(edit.key for table in edits.values() for edit in table if edit.key)
    now = {}
    for rows in _scopes(edits):
        recorder.watch_rows(rows)
        now.update(read(rows))
    recorder.watch(row.key for row in now.values() if row.key)
    return now


def _reverse(edits: Edits, now: Mapping[tuple[str, int], Row]) -> None:
    made = {table: [e.row for e in edits.get(table, ()) if e.before is None] for table in TABLES}
    # Rows that nothing refers to go first, to make room under the unique constraints.
    for table in ("term", "plainterm", "termproposal", "context", "expansion_glossaries"):
        for batch in chunked(made[table], BATCH):
            TABLES[table]._default_manager.filter(pk__in=batch).delete()
    for table, model in TABLES.items():
        _restore_fields(model, [e for e in edits.get(table, ()) if e.before and e.after])
        gone = [e.before for e in edits.get(table, ()) if e.before and not e.after]
        model._default_manager.bulk_create(
            (model(**values) for values in gone if (table, values["id"]) not in now), BATCH
        )
    for batch in chunked(made["expansion"], BATCH):
        models.Expansion.objects.filter(pk__in=batch).delete()
    for batch in chunked(made["abbreviation"], BATCH):
        models.Abbreviation.objects.filter(pk__in=batch, expansions=None).delete()
    models.Glossary.objects.filter(
        pk__in=made["glossary"], expansions=None, term=None, plainterm=None
    ).delete()


def _check(edit: models.Edit, now: Row | None) -> None:
    if edit.after is None or (now is None and edit.before is None):
        return
    if now is None:
        raise CannotUndo(f"“{edit.subject}” has been deleted since. {_LATER_FIRST}")
    touched = differing(edit.after, edit.before or {})
    if set(touched) & set(differing(edit.after, now.values)):
        raise CannotUndo(f"“{edit.subject}” has been edited since. {_LATER_FIRST}")


def _check_contexts(ids: Sequence[int], own: set[int]) -> None:
    """Contexts go with their expansions, so refuse if somebody has added or approved one."""
    edits = standing_edits().filter(table="context", expansion__in=ids, row=OuterRef("pk"))
    peoples = Exists(edits) | ~Q(source__in=(MINED, LEARNED))
    contexts = models.Context.objects.filter(peoples, expansion__in=ids)
    if later := next((context for context in contexts if context.pk not in own), None):
        raise CannotUndo(
            f"“{later.expansion}” has been given a context since, which would be lost. "
            "Undo the later change first, or delete that context."
        )


def _restore_fields(model: type[Model], edits: Sequence[models.Edit]) -> None:
    """Only the fields that the change touched, with one query for all rows that were alike."""
    alike = defaultdict(list)
    for edit in edits:
        old = tuple((name, edit.before[name]) for name in differing(edit.before, edit.after))
        alike[old].append(edit.row)
    stamp = {"modified": timezone.now()} if hasattr(model, "modified") else {}
    for old, ids in alike.items():
        for batch in chunked(ids, BATCH):
            model._default_manager.filter(pk__in=batch).update(**dict(old), **stamp)
