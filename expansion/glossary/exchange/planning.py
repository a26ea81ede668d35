"""What importing a file would do, row by row. Nothing here writes."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from expansion import models
from expansion.core.glossary import Expansion, key
from expansion.core.variants import signature
from expansion.glossary import expanding, store
from expansion.glossary.exchange import checks, columns, differences, stored
from expansion.glossary.exchange.columns import Cells, Row, Sheet
from expansion.glossary.exchange.stored import NOTHING, SHARED, Stored

Outcome = Literal["added", "changed", "unchanged", "skipped", "faulty"]
#: A stored expansion's id, a plain term's key, or a new expansion's key and signature.
Meaning = int | str | tuple[str, str]


@dataclass(frozen=True)
class Step:
    place: str
    entry: str
    outcome: Outcome
    reasons: tuple[str, ...] = ()
    #: Empty for the shared glossary, which every job gets.
    glossary: str = SHARED
    #: The row as it was read, what it is about, and the cells to write.
    row: Row | None = None
    meaning: Meaning = ""
    cells: Cells = field(default_factory=dict)

    def __str__(self) -> str:
        reasons = f" ({'; '.join(r.rstrip('.') for r in self.reasons)})" if self.reasons else ""
        owner = f" [{self.glossary}]" if self.glossary else ""
        return f"{self.place}: {self.outcome}: {self.entry}{owner}{reasons}"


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


def plan(sheet: Sheet, glossary: str = SHARED) -> Plan:
    """`glossary` is that of the rows which name none."""
    rows = list(_by_glossary([_checked(row) for row in sheet.rows], columns.clean(glossary)))
    usable = {n: row.cells for n, row in enumerate(rows) if not (row.fault or row.skip)}
    meanings = _meanings(usable)
    held: dict[Meaning, Stored] = {}
    held.update(stored.expansions({m for m in meanings.values() if isinstance(m, int)}).items())
    held.update(stored.plain_terms({m for m in meanings.values() if isinstance(m, str)}).items())
    _join_repeats(rows, meanings)
    contexts = store.DatabaseGlossary().contexts(
        {m for n, m in meanings.items() if isinstance(m, int) and columns.CONTEXT in usable[n]}
    )
    steps = []
    for number, row in enumerate(rows):
        meaning = meanings.get(number, "")
        if isinstance(meaning, int) and row.cells.get(columns.CONTEXT) in contexts.get(meaning, ()):
            row = replace(row, cells={n: t for n, t in row.cells.items() if n != columns.CONTEXT})
        steps.append(_step(row, meaning, held.get(meaning, NOTHING), sheet.guessed))
    read_as = [f"The file is not Unicode, and was read as {sheet.guessed}."] * bool(sheet.guessed)
    return Plan(steps, [*read_as, *sheet.notes, *_reach(steps)])


def _reach(steps: Sequence[Step]) -> Iterator[str]:
    named = {name for step in steps for name in columns.split(step.cells.get("glossaries", ""))}
    named |= {step.glossary for step in steps if step.cells}
    for name in sorted(named - {SHARED, *expanding.glossary_names()}):
        yield f"“{name}” is a new glossary."
    fields = models.Glossary.objects.filter(name__in=named, kind=models.Glossary.Kind.FIELD)
    for name in fields.values_list("name", flat=True):
        yield (
            f"“{name}” is a field's glossary, so its rows count in every client's jobs that name "
            "that field. Give a client of that name another name."
        )
    if shared := sum(step.glossary == SHARED for step in steps if step.cells):
        rows = "row changes" if shared == 1 else "rows change"
        yield f"{shared:,} {rows} the shared glossary, and so the jobs of every client."


def _checked(row: Row) -> Row:
    cells = checks.normalised(row.cells)
    if row.fault or row.skip:
        return row
    if "expansion" not in cells:
        lacks = "expansion" if "abbreviation" in cells else "abbreviation and no expansion"
        return replace(row, fault=f"It has no {lacks}.")
    if "abbreviation" not in cells and not columns.languages(cells):
        return replace(row, fault="It has no abbreviation and, for a plain term, no translation.")
    return replace(row, cells=cells)


def _by_glossary(rows: Sequence[Row], default: str) -> Iterator[Row]:
    """A row for each glossary that a row names, unless it says that it is the shared one's."""
    typed = [columns.split(row.cells.get("glossaries", default)) for row in rows]
    spelled = expanding.spellings(dict.fromkeys(name for names in typed for name in names))
    for row, its in zip(rows, typed, strict=True):
        names = sorted({spelled[name] for name in its})
        if not names or (row.cells.get("shared") == "yes" and not default):
            listed = {"glossaries": columns.join(names)} if names else {}
            yield replace(row, cells=row.cells | listed | {"shared": "yes"})
        else:
            for name in names:
                yield replace(row, cells=row.cells | {"glossaries": name, "shared": "no"})


def _glossary_of(cells: Cells) -> str:
    return cells["glossaries"] if cells.get("shared") == "no" else SHARED


def _meanings(rows: dict[int, Cells]) -> dict[int, Meaning]:
    pairs = {
        number: Expansion(cells["abbreviation"], cells["expansion"])
        for number, cells in rows.items()
        if "abbreviation" in cells
    }
    ids = dict(zip(pairs, store.stored_ids([*pairs.values()], clean=columns.clean), strict=True))
    return {
        number: ids[number] or (key(cells["abbreviation"]), signature(cells["expansion"]))
        if number in pairs
        else models.PlainTerm.key_of(cells["expansion"])
        for number, cells in rows.items()
    }


def _join_repeats(rows: list[Row], meanings: dict[int, Meaning]) -> None:
    """Fold each row into the first that has its meaning and glossary, unless they disagree."""
    firsts: dict[object, int] = {}
    for number, meaning in meanings.items():
        row = rows[number]
        if (at := firsts.setdefault((meaning, _glossary_of(row.cells)), number)) == number:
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


def _step(row: Row, meaning: Meaning, old: Stored, guessed: str) -> Step:
    entry = ": ".join(row.cells[name][:300] for name in columns.REQUIRED if name in row.cells)
    glossary = _glossary_of(row.cells)
    if skip := row.skip or differences.refusal(row.cells, old, glossary):
        return Step(row.place, entry, "skipped", (skip,), glossary)
    if row.fault:
        return Step(row.place, entry, "faulty", (row.fault,), glossary)
    cells, reasons = differences.to_write(row.cells, old, glossary)
    after = old.terms.get(glossary, {}) | cells
    faults = list(checks.faults({name: text for name, text in cells.items() if text}, guessed))
    faults += [
        f"It has details of a term, but no term in the column {code}."
        for code in columns.languages(cells)
        if not (after.get(f"{code}_full") or after.get(f"{code}_forbidden"))
    ]
    if faults := faults or list(filter(None, [checks.misplaced(row.cells, cells)])):
        return Step(row.place, entry, "faulty", tuple(faults), glossary)
    if cells and "ar_full" not in old.terms.get(SHARED, {}) | after:
        reasons.append("It lacks an Arabic term.")
    known = glossary in (*old.terms, *old.glossaries) if glossary else old.shared
    outcome: Outcome = "unchanged" if not cells else "changed" if known else "added"
    return Step(row.place, entry, outcome, tuple(reasons), glossary, row, meaning, cells)
