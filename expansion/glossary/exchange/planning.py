"""What importing a file would do, row by row. Nothing here writes."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from more_itertools import chunked

from expansion import models
from expansion.core.glossary import KNOWN_IN_FIELD, Expansion, key
from expansion.core.variants import signature
from expansion.glossary import store
from expansion.glossary.exchange import checks, columns
from expansion.glossary.exchange.columns import Cells, Row, Sheet
from expansion.models.glossary import BATCH

Outcome = Literal["added", "changed", "unchanged", "skipped", "faulty"]
APPROVED = models.Expansion.Status.APPROVED.value
UNREVIEWED = models.Expansion.Status.UNREVIEWED.value
#: What a curator adds is at least as well known as this.
USUAL_POPULARITY = str(KNOWN_IN_FIELD)


@dataclass(frozen=True)
class Step:
    place: str
    entry: str
    outcome: Outcome
    reasons: tuple[str, ...] = ()
    abbreviation: str = ""
    #: The stored expansion, and the cells to write.
    pk: int | None = None
    cells: Cells = field(default_factory=dict)

    def __str__(self) -> str:
        reasons = f" ({'; '.join(r.rstrip('.') for r in self.reasons)})" if self.reasons else ""
        return f"{self.place}: {self.outcome}: {self.entry}{reasons}"


@dataclass(frozen=True)
class Plan:
    steps: Sequence[Step]
    notes: Sequence[str]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(step.outcome for step in self.steps)
        return {outcome: counts[outcome] for outcome in get_args(Outcome)}

    @property
    def faults(self) -> list[Step]:
        return [step for step in self.steps if step.outcome == "faulty"]

    @property
    def summary(self) -> str:
        counts = self.counts.items()
        return ", ".join(f"{n:,} {outcome}" for outcome, n in counts if n or outcome != "faulty")

    @property
    def digest(self) -> str:
        """Changes when the glossary does in a way that alters the plan."""
        return hashlib.sha256(ascii(self.steps).encode()).hexdigest()


def stored_cells(ids: Collection[int]) -> dict[int, Cells]:
    found = {}
    for batch in chunked(ids, BATCH):
        rows = models.Expansion.objects.filter(id__in=batch)
        statuses = dict(rows.values_list("id", "status"))
        for record in store.records(rows):
            if record.id in statuses:
                found[record.id] = {**columns.cells(record), "status": statuses[record.id]}
    return found


def plan(sheet: Sheet) -> Plan:
    rows = [_checked(row) for row in sheet.rows]
    usable = [number for number, row in enumerate(rows) if not (row.fault or row.skip)]
    pairs = [Expansion(rows[n].cells["abbreviation"], rows[n].cells["expansion"]) for n in usable]
    ids = dict(zip(usable, store.stored_ids(pairs, clean=columns.clean), strict=True))
    stored = stored_cells(set(filter(None, ids.values())))
    _join_repeats(rows, ids)
    contexts = store.DatabaseGlossary().contexts(
        {pk for number, pk in ids.items() if pk and columns.CONTEXT in rows[number].cells}
    )
    steps = []
    for number, row in enumerate(rows):
        pk = ids.get(number)
        old = stored.get(pk or 0, {})
        if (context := row.cells.get(columns.CONTEXT)) in contexts.get(pk or 0, ()):
            old = {**old, columns.CONTEXT: context or ""}
        steps.append(_step(row, pk if old else None, old, sheet.guessed))
    read_as = [f"The file is not Unicode, and was read as {sheet.guessed}."] * bool(sheet.guessed)
    return Plan(steps, [*read_as, *sheet.notes])


def _checked(row: Row) -> Row:
    missing = [name for name in columns.REQUIRED if name not in row.cells]
    if missing and not (row.fault or row.skip):
        return replace(row, fault=f"It has no {' and no '.join(missing)}.")
    return replace(row, cells=checks.normalised(row.cells))


def _join_repeats(rows: list[Row], ids: dict[int, int | None]) -> None:
    """Fold each row into the first that has its meaning, unless they disagree."""
    firsts: dict[object, int] = {}
    for number, pk in ids.items():
        row = rows[number]
        meaning = pk or (key(row.cells["abbreviation"]), signature(row.cells["expansion"]))
        if (at := firsts.setdefault(meaning, number)) == number:
            continue
        first = rows[at]
        disputed = [
            columns.heading(name)
            for name, text in row.cells.items()
            if first.cells.get(name, text) != text
            and name not in (*columns.REQUIRED, "source", "glossaries")
        ]
        if disputed:
            fault = f"It repeats {first.place} with another {' and '.join(disputed)}. Keep one."
            rows[number] = replace(row, fault=fault)
        else:
            cells = row.cells | first.cells
            names = {n for r in (row, first) for n in columns.split(r.cells.get("glossaries", ""))}
            cells |= {"glossaries": columns.join(sorted(names))} if names else {}
            rows[at] = replace(first, cells=cells)
            rows[number] = replace(row, skip=f"It repeats {first.place}, and is joined to it.")


def _step(row: Row, pk: int | None, old: Cells, guessed: str) -> Step:
    entry = ": ".join(row.cells[name][:300] for name in columns.REQUIRED if name in row.cells)
    if row.fault or row.skip:
        return Step(
            row.place, entry, "faulty" if row.fault else "skipped", (row.fault or row.skip,)
        )
    cells = _to_write(row.cells, old)
    after = old | cells
    faults = list(checks.faults(cells, guessed))
    faults += [
        f"It has details of a term, but no term in the column {code}."
        for code in columns.languages(cells)
        if f"{code}_full" not in after
    ]
    if faults:
        return Step(row.place, entry, "faulty", tuple(faults))
    # For a new entry or term, report only its wording.
    reasons = [
        _difference(name, old.get(name), text)
        for name, text in cells.items()
        if name.endswith("_full") or (old and (name in old or not name.endswith("_status")))
    ]
    if cells and "ar_full" not in after:
        reasons.append("It lacks an Arabic term.")
    outcome: Outcome = "added" if not old else "changed" if cells else "unchanged"
    return Step(row.place, entry, outcome, tuple(reasons), after["abbreviation"], pk, cells)


def _difference(name: str, old: str | None, new: str) -> str:
    was = f"“{old[:100]}” becomes " if old else ""
    return f"{columns.heading(name)}: {was}“{new[:100]}”"


def _to_write(given: Cells, old: Cells) -> Cells:
    """The cells that differ from the stored ones. An empty cell leaves a value as it is."""
    given = dict(given)
    if old:
        del given["abbreviation"]
        given.pop("source", None)
        if "glossaries" in given:
            names = columns.split(f"{old.get('glossaries', '')}|{given['glossaries']}")
            given["glossaries"] = columns.join(sorted(names))
        if given["expansion"] != old["expansion"]:
            # The imported wording replaces the stored one, which becomes an alias.
            aliases = f"{given.get('aliases', old.get('aliases', ''))}|{old['expansion']}"
            given["aliases"] = columns.join(
                a for a in columns.split(aliases) if a != given["expansion"]
            )
    edited = {name for name, text in given.items() if text != old.get(name)}
    for prefix in ("", *(f"{code}_" for code in columns.languages(given))):
        name = f"{prefix}status"
        # A row that was exported as unreviewed and then edited counts as approved.
        outdated = given.get(name) == old.get(name) == UNREVIEWED and any(
            cell.startswith(prefix) and (prefix or not columns.term_column(cell)) for cell in edited
        )
        if name not in given or outdated:
            given[name] = APPROVED
    newly_approved = given["status"] == APPROVED != old.get("status")
    if (newly_approved or not old) and old.get("popularity", "0") < USUAL_POPULARITY:
        given.setdefault("popularity", USUAL_POPULARITY)
    return {name: text for name, text in given.items() if text != old.get(name)}
