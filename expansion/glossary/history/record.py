"""Recording a change as the difference between two readings of the rows that it may touch.

So bulk writes and cascades are recorded like any other, and a row needs no history before its
first edit: the starter glossary loads without any.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from more_itertools import chunked

from expansion import models
from expansion.glossary import duplicates
from expansion.models.glossary import BATCH, Membership

Values = dict[str, Any]
Part = TypeVar("Part")

#: SQLite has no queue: a writer that waits looks again after at most this many seconds.
SQLITE_RETRY = 0.1

#: The recorded tables, each after those that it refers to.
TABLES: dict[str, type[Model]] = {
    str(model._meta.model_name): model
    for model in (
        models.Learning,
        models.Glossary,
        models.Abbreviation,
        models.Expansion,
        models.Term,
        models.PlainTerm,
        models.TermProposal,
        models.Context,
        Membership,
        models.Unknown,
        models.Duplicate,
    )
}
#: Shared texts change these counts all the time. That is not recorded as an edit.
COUNTERS = frozenset({"times_met", "mentions", "texts"})
_TIMES = frozenset({"modified", "last_met"})
_WAY_TO_EXPANSION = {
    models.Expansion: "",
    models.Term: "expansion__",
    models.Context: "expansion__",
    Membership: "expansion__",
    models.Duplicate: "first__",
}


@dataclass(frozen=True)
class Row:
    values: Values
    subject: str
    key: str
    expansion: int | None


def name_of(user: Any) -> str:
    """The author's name for a user, for an anonymous one or for None."""
    return str(user.get_username()) if user else ""


def differing(one: Values, other: Values) -> list[str]:
    return [name for name in one if name not in COUNTERS and one[name] != other.get(name)]


def read(rows: QuerySet[Any]) -> dict[tuple[str, int], Row]:
    model = rows.model._meta.concrete_model
    assert model is not None
    names = [field.attname for field in model._meta.fields if field.name not in _TIMES]
    way = _WAY_TO_EXPANSION.get(model)
    paths = {"its_key": "abbreviation__key", "short": "abbreviation__text", "long": "text"}
    paths["its_expansion"] = "id"
    owner = {} if way is None else {f"_{name}": F(way + path) for name, path in paths.items()}
    found = {}
    for row in rows.order_by().values(*names, **owner):
        values = {name: row[name] for name in names}
        if owner:
            about = f"{row['_short']}: {row['_long']}", row["_its_key"], row["_its_expansion"]
        else:
            subject = row.get("text") or row.get("name") or str(model._meta.verbose_name)
            about = subject, row.get("key", ""), None
        found[str(model._meta.model_name), row["id"]] = Row(values, *about)
    return found


class Recorder:
    """Watch rows before writing to them."""

    def __init__(self, change: models.Change) -> None:
        self.change = change
        self._scopes: list[QuerySet[Any]] = []
        self._keys: set[str] = set()
        self._before: dict[tuple[str, int], Row] = {}

    def watch(self, keys: Iterable[str], contexts: bool = True) -> None:
        """Watch all that belongs to these abbreviations, and make their other writers wait."""
        new = sorted(set(keys) - self._keys)
        self._keys.update(new)
        for batch in chunked(new, BATCH):
            abbreviations = models.Abbreviation.objects.filter(key__in=batch)
            list(abbreviations.select_for_update().values_list("id"))
            parts = [models.Term, Membership, *([models.Context] if contexts else [])]
            self.watch_rows(
                abbreviations,
                models.Expansion.objects.filter(abbreviation__key__in=batch),
                *(part.objects.filter(expansion__abbreviation__key__in=batch) for part in parts),
            )

    def watch_plain_terms(self, keys: Iterable[str]) -> None:
        for batch in chunked(set(keys), BATCH):
            self.watch_rows(models.PlainTerm.objects.filter(key__in=batch))

    def watch_rows(self, *scopes: QuerySet[Any]) -> None:
        """A row that leaves every scope counts as deleted, so filter on what does not change."""
        for scope in scopes:
            self._scopes.append(scope)
            for identity, row in read(scope).items():
                self._before.setdefault(identity, row)

    def finish(self) -> None:
        after = {identity: row for scope in self._scopes for identity, row in read(scope).items()}
        edits = []
        for (table, pk), row in (self._before | after).items():
            old, new = self._before.get((table, pk)), after.get((table, pk))
            # Renaming an abbreviation changes none of its expansions' own fields.
            renamed = table == "expansion" and old and old.key != row.key
            if old and new and not renamed and not differing(old.values, new.values):
                continue
            edits.append(
                models.Edit(
                    change=self.change,
                    table=table,
                    row=pk,
                    before=old.values if old else None,
                    after=new.values if new else None,
                    subject=row.subject,
                    key=row.key,
                    former_key=old.key if old else "",
                    expansion=row.expansion,
                    origin=row.values.get("origin", ""),
                )
            )
        if edits:
            self.change.save()
            models.Edit.objects.bulk_create(edits, batch_size=BATCH)
            if any(edit.table in ("abbreviation", "expansion") for edit in edits):
                duplicates.suggest(self._keys)


@contextmanager
def recording(user: Any, summary: str, change: models.Change | None = None) -> Iterator[Recorder]:
    """One transaction, and one change unless nothing differs. `change` continues an earlier one."""
    with transaction.atomic():
        recorder = Recorder(change or models.Change(author=name_of(user), summary=summary[:300]))
        yield recorder
        recorder.finish()


def in_turns(parts: Iterable[Part]) -> Iterator[Part]:
    """The parts of a long change, with a pause between two in which others can write."""
    for number, part in enumerate(parts):
        if number and connection.vendor == "sqlite":
            time.sleep(SQLITE_RETRY)
        yield part


def erase(edits: QuerySet[models.Edit]) -> None:
    """Remove these edits from the history, and the changes that were nothing more."""
    if changes := set(edits.values_list("change", flat=True)):
        edits.delete()
        models.Change.objects.filter(id__in=changes, edits=None).delete()
