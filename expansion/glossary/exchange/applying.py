"""Carrying an import out, as one change."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.utils import timezone
from more_itertools import chunked

from expansion import models
from expansion.core.glossary import key
from expansion.glossary import history, store
from expansion.glossary.exchange import columns
from expansion.glossary.exchange.columns import Cells, ExchangeError, Sheet
from expansion.glossary.exchange.planning import Plan, Step, plan
from expansion.models.glossary import BATCH, Membership

IMPORTED = "import"


def apply(sheet: Sheet, name: str, user: Any, previewed: str = "") -> Plan:
    """Import all of a file or, if any row is faulty, none of it.

    `previewed` is the digest of the plan that the user saw, which must still hold.
    """
    # Planning a long file is slow, and other writers wait for as long as the transaction lasts.
    version = _version()
    planned = plan(sheet)
    with history.recording(user, f"Imported {name}") as recorder:
        _watch(recorder, sheet, planned)
        if _version() != version:
            planned = plan(sheet)
            _watch(recorder, sheet, planned)
        if previewed and previewed != planned.digest:
            raise ExchangeError("The glossary changed after the preview. Check this new one.")
        if not planned.faults:
            recorder.watch_rows(models.Glossary.objects.all())
            for batch in chunked((step for step in planned.steps if step.cells), BATCH):
                _write(batch, history.name_of(user))
    return planned


def _version() -> object:
    """Differs after a recorded change, and after mining or learning added an expansion."""
    return models.Change.objects.count(), models.Expansion.objects.aggregate(Max("id"))


def _watch(recorder: history.Recorder, sheet: Sheet, planned: Plan) -> None:
    contexts = any(columns.CONTEXT in row.cells for row in sheet.rows)
    recorder.watch((key(step.abbreviation) for step in planned.steps if step.cells), contexts)


def _value(part: str, text: str) -> Any:
    if part in columns.LISTS:
        return "\n".join(columns.split(text))
    return text == "yes" if part == "takes_the" else text


def _entry_fields(cells: Cells) -> dict[str, Any]:
    own = (name for name in ("expansion", *columns.ENTRY) if name in cells and name != "glossaries")
    return {"text" if name == "expansion" else name: _value(name, cells[name]) for name in own}


def _write(steps: Sequence[Step], author: str) -> None:
    new = [step for step in steps if step.pk is None]
    abbreviations = store.abbreviation_ids({step.abbreviation for step in new})
    made = models.Expansion.objects.bulk_create(
        models.Expansion(
            abbreviation_id=abbreviations[step.abbreviation],
            author=author,
            **{"source": IMPORTED, **_entry_fields(step.cells)},
        )
        for step in new
    )
    rows = {row.pk: step.cells for row, step in zip(made, new, strict=True)}
    for step in steps:
        if step.pk:
            rows[step.pk] = step.cells
            if fields := _entry_fields(step.cells):
                models.Expansion.objects.filter(pk=step.pk).update(
                    **fields, modified=timezone.now()
                )
    _write_terms(rows)
    models.Context.objects.bulk_create(
        models.Context(expansion_id=pk, text=cells[columns.CONTEXT], source=IMPORTED, author=author)
        for pk, cells in rows.items()
        if columns.CONTEXT in cells
    )
    members = defaultdict(list)
    for pk, cells in rows.items():
        for name in columns.split(cells.get("glossaries", "")):
            members[name].append(pk)
    for name, ids in members.items():
        glossary, _ = models.Glossary.objects.get_or_create(name=name)
        Membership.objects.bulk_create(
            (Membership(glossary=glossary, expansion_id=pk) for pk in ids), ignore_conflicts=True
        )


def _write_terms(rows: dict[int, Cells]) -> None:
    terms: dict[tuple[int, str], dict[str, Any]] = defaultdict(dict)
    for pk, cells in rows.items():
        for name, text in cells.items():
            if column := columns.term_column(name):
                terms[pk, column[0]][column[1]] = _value(column[1], text)
    held = set(models.Term.objects.filter(expansion__in=rows).values_list("expansion", "language"))
    for pk, language in held & terms.keys():
        fields = terms.pop((pk, language))
        source = {"source": IMPORTED} if "full" in fields else {}
        models.Term.objects.filter(expansion=pk, language=language).update(**fields, **source)
    models.Term.objects.bulk_create(
        models.Term(expansion_id=pk, language=language, source=IMPORTED, **fields)
        for (pk, language), fields in terms.items()
    )
