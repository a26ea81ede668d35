"""Carrying an import out, as one change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.utils import timezone
from more_itertools import constrained_batches, flatten, map_reduce

from expansion import models
from expansion.core.glossary import key
from expansion.glossary import history, store
from expansion.glossary.exchange import columns
from expansion.glossary.exchange.columns import Cells, ExchangeError, Row, Sheet
from expansion.glossary.exchange.planning import Meaning, Plan, Step, plan
from expansion.models.glossary import Membership

IMPORTED = "import"
#: Rows stored in one transaction, during which other writers wait.
ROWS_AT_ONCE = 120


def apply(sheet: Sheet, name: str, user: Any, previewed: str = "", glossary: str = "") -> Plan:
    """Import all of a file or, if any row is faulty, none of it.

    `previewed` is the digest of the plan that the user saw, which must still hold.
    """
    planned = checked_plan(sheet, previewed, glossary)
    change = change_for(name, history.name_of(user))
    for part in history.in_turns(parts(planned)):
        apply_part(part, change)
    return planned


def checked_plan(sheet: Sheet, previewed: str, glossary: str) -> Plan:
    planned = plan(sheet, glossary)
    if previewed and previewed != planned.digest:
        raise ExchangeError("The glossary changed after the preview, so nothing was imported.")
    return planned


def change_for(name: str, author: str) -> models.Change:
    return models.Change(author=author, summary=f"Imported {name}"[:300])


def _key(row: Row) -> str:
    short = row.cells.get("abbreviation")
    return key(short) if short else models.PlainTerm.key_of(row.cells["expansion"])


def parts(planned: Plan) -> list[list[Row]]:
    """The rows to write, with those of one abbreviation together. None if any is faulty."""
    rows = () if planned.faults else (s.row for s in planned.steps if s.row and s.cells)
    batches = constrained_batches(map_reduce(rows, _key).values(), ROWS_AT_ONCE, strict=False)
    return [list(flatten(batch)) for batch in batches]


def apply_part(rows: list[Row], change: models.Change) -> None:
    with history.recording(None, "", change) as recorder:
        write_rows(rows, recorder)


def write_rows(rows: list[Row], recorder: history.Recorder) -> None:
    recorder.watch(map(_key, rows), contexts=any(columns.CONTEXT in row.cells for row in rows))
    recorder.watch_plain_terms(_key(row) for row in rows if "abbreviation" not in row.cells)
    recorder.watch_rows(models.Glossary.objects.all())
    # Planned again, now that nobody else can write to these entries.
    steps = [step for step in plan(Sheet(rows)).steps if step.cells]
    _write(steps, recorder.change.author)


def _value(part: str, text: str) -> Any:
    if part in columns.LISTS:
        return "\n".join(columns.split(text))
    return text == "yes" if part in ("takes_the", "shared") else text


def _entry_fields(cells: Cells) -> dict[str, Any]:
    own = (name for name in ("expansion", *columns.ENTRY) if name in cells and name != "glossaries")
    return {"text" if name == "expansion" else name: _value(name, cells[name]) for name in own}


def _write(steps: Sequence[Step], author: str) -> None:
    names = {n for s in steps for n in (s.glossary, *columns.split(s.cells.get("glossaries", "")))}
    glossaries = {n: models.Glossary.objects.get_or_create(name=n)[0].pk for n in names if n}
    ids = _add_expansions(steps, author)
    for step in steps:
        if isinstance(step.meaning, int) and (fields := _entry_fields(step.cells)):
            stored = models.Expansion.objects.filter(pk=step.meaning)
            stored.update(**fields, modified=timezone.now())
    steps = [replace(step, meaning=ids.get(step.meaning, step.meaning)) for step in steps]
    plain = [step for step in steps if isinstance(step.meaning, str)]
    steps = [step for step in steps if isinstance(step.meaning, int)]
    _write_terms(models.PlainTerm, "key", plain, glossaries)
    _write_terms(models.Term, "expansion_id", steps, glossaries)
    contexts = {(s.meaning, text): None for s in steps if (text := s.cells.get(columns.CONTEXT))}
    models.Context.objects.bulk_create(
        models.Context(expansion_id=pk, text=text, source=IMPORTED, author=author)  # type: ignore[misc]
        for pk, text in contexts
    )
    members = (
        Membership(glossary_id=glossaries[name], expansion_id=step.meaning)
        for step in steps
        for name in columns.split(step.cells.get("glossaries", ""))
    )
    Membership.objects.bulk_create(members, ignore_conflicts=True)


def _add_expansions(steps: Sequence[Step], author: str) -> dict[Meaning, int]:
    """Several glossaries may have one new expansion. The shared one's row describes it, if any."""
    new: dict[Meaning, Cells] = {}
    for step in steps:
        if isinstance(step.meaning, tuple) and not (step.glossary and step.meaning in new):
            new[step.meaning] = step.cells
    abbreviations = store.abbreviation_ids({cells["abbreviation"] for cells in new.values()})
    made = models.Expansion.objects.bulk_create(
        models.Expansion(
            abbreviation_id=abbreviations[cells["abbreviation"]],
            author=author,
            **{"source": IMPORTED, **_entry_fields(cells)},
        )
        for cells in new.values()
    )
    return {meaning: row.pk for meaning, row in zip(new, made, strict=True)}


def _terms(step: Step) -> Iterator[tuple[str, dict[str, Any]]]:
    for code in columns.languages(step.cells):
        cells = columns.of_language(step.cells, code).items()
        fields = {columns.part(name): _value(columns.part(name), text) for name, text in cells}
        yield code, fields | ({"source": IMPORTED} if "full" in fields else {})


def _write_terms(model: Any, owner: str, steps: Sequence[Step], glossaries: dict[str, int]) -> None:
    rows = model.objects.filter(**{f"{owner}__in": [step.meaning for step in steps]})
    held = {row[1:]: row[0] for row in rows.values_list("id", owner, "glossary", "language")}
    new = []
    for step in steps:
        glossary = glossaries.get(step.glossary)
        for code, fields in _terms(step):
            if pk := held.get((step.meaning, glossary, code)):
                model.objects.filter(pk=pk).update(**fields)
                continue
            if model is models.PlainTerm and step.row:
                fields["text"] = step.row.cells["expansion"]
            place = {owner: step.meaning, "glossary_id": glossary, "language": code}
            new.append(model(**{"source": IMPORTED, **place, **fields}))
    model.objects.bulk_create(new)
