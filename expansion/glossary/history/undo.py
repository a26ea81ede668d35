"""Taking a change back, without taking anything that was done since."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import IntegrityError
from django.db.models import Exists, Model, OuterRef, Q
from django.utils import timezone
from more_itertools import chunked

from expansion import models
from expansion.glossary.history.record import TABLES, Recorder, Row, differing, read, recording
from expansion.glossary.history.verdicts import UNDID, standing_edits
from expansion.models.glossary import BATCH, LEARNED, MINED, Membership

Edits = Mapping[str, Sequence[models.Edit]]
_LATER_FIRST = "Undo the later change first."


class CannotUndo(Exception):
    """The message says what stands in the way."""


def undo(change: models.Change, user: Any) -> models.Change:
    """Returns the change that undid it, which can be undone in turn."""
    try:
        with recording(user, f"{UNDID} change {change.pk}: {change.summary}") as recorder:
            this = models.Change.objects.filter(pk=change.pk)
            if not this.select_for_update().filter(undone_by=None):
                raise CannotUndo("This change has been undone already.")
            edits = defaultdict(list)
            for edit in change.edits.order_by("id"):
                edits[edit.table].append(edit)
            _reverse(edits, _watch(recorder, edits))
            recorder.change.save()
            models.Change.objects.filter(undone_by=change).update(undone_by=None)
            this.update(undone_by=recorder.change)
    except IntegrityError as error:
        raise CannotUndo(
            f"The glossary has changed since, and what this would restore no longer fits in. "
            f"{_LATER_FIRST}"
        ) from error
    return recorder.change


def _watch(recorder: Recorder, edits: Edits) -> dict[tuple[str, int], Row]:
    """Returns the edited rows as they are now."""
    recorder.watch(edit.key for table in edits.values() for edit in table if edit.key)
    now = {}
    for table, its_edits in edits.items():
        for batch in chunked((edit.row for edit in its_edits), BATCH):
            rows = TABLES[table]._default_manager.filter(pk__in=batch)
            recorder.watch_rows(rows)
            now.update(read(rows))
    recorder.watch(row.key for row in now.values() if row.key)
    return now


def _reverse(edits: Edits, now: Mapping[tuple[str, int], Row]) -> None:
    for table, its_edits in edits.items():
        for edit in its_edits:
            _check(edit, now.get((table, edit.row)))
    made = {table: [e.row for e in edits.get(table, ()) if e.before is None] for table in TABLES}
    # Rows that nothing refers to go first, to make room under the unique constraints.
    for table in ("term", "context", "expansion_glossaries"):
        for batch in chunked(made[table], BATCH):
            TABLES[table]._default_manager.filter(pk__in=batch).delete()
    for table, model in TABLES.items():
        _restore_fields(model, [e for e in edits.get(table, ()) if e.before and e.after])
        gone = [e.before for e in edits.get(table, ()) if e.before and not e.after]
        model._default_manager.bulk_create(
            (model(**values) for values in gone if (table, values["id"]) not in now), BATCH
        )
    for batch in chunked(made["expansion"], BATCH):
        for part in (models.Term, Membership):
            if later := part.objects.filter(expansion__in=batch).first():
                raise CannotUndo(f"“{later.expansion}” has been added to since. {_LATER_FIRST}")
        _check_contexts(batch)
        models.Expansion.objects.filter(pk__in=batch).delete()
    for batch in chunked(made["abbreviation"], BATCH):
        models.Abbreviation.objects.filter(pk__in=batch, expansions=None).delete()
    models.Glossary.objects.filter(pk__in=made["glossary"], expansions=None).delete()


def _check(edit: models.Edit, now: Row | None) -> None:
    if edit.after is None or (now is None and edit.before is None):
        return
    if now is None:
        raise CannotUndo(f"“{edit.subject}” has been deleted since. {_LATER_FIRST}")
    touched = differing(edit.after, edit.before or {})
    if set(touched) & set(differing(edit.after, now.values)):
        raise CannotUndo(f"“{edit.subject}” has been edited since. {_LATER_FIRST}")


def _check_contexts(ids: Sequence[int]) -> None:
    """Contexts go with their expansions, so refuse if somebody has added or approved one."""
    edits = standing_edits().filter(table="context", expansion__in=ids, row=OuterRef("pk"))
    peoples = Exists(edits) | ~Q(source__in=(MINED, LEARNED))
    if later := models.Context.objects.filter(peoples, expansion__in=ids).first():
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
