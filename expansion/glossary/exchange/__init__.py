"""Glossaries as files: CSV, TSV, XLSX and TBX both ways, and synonyms for search engines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any

from django.db.models import Q, QuerySet
from more_itertools import chunked

from expansion import models
from expansion.core.glossary import Expansion
from expansion.glossary.exchange import columns, stored, synonyms, tables, tbx
from expansion.glossary.exchange.applying import apply
from expansion.glossary.exchange.columns import Cells, ExchangeError, Sheet
from expansion.glossary.exchange.planning import Plan, plan
from expansion.models.glossary import BATCH, PlainTerm, Term

__all__ = [
    "CONTENT_TYPES",
    "LIVE",
    "MAX_BYTES",
    "STATUSES",
    "ExchangeError",
    "Plan",
    "Sheet",
    "apply",
    "export",
    "exported",
    "plan",
    "read",
    "write",
]

MAX_BYTES = 500 * 2**20
LIVE = "live"
STATUSES: dict[str, Sequence[str]] = {
    LIVE: models.Expansion.LIVE,
    **{status: [status] for status in models.Expansion.Status.values},
    "all": models.Expansion.Status.values,
}
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "tbx": "application/x-tbx+xml",
    "txt": "text/plain; charset=utf-8",
}


def read(name: str, content: bytes, encoding: str = "") -> Sheet:
    """Raises ExchangeError when the file as a whole cannot be read."""
    suffix = PurePath(name).suffix.lower()
    if not content.strip():
        raise ExchangeError("The file is empty.")
    if suffix in (".csv", ".tsv", ".tab", ".txt"):
        return tables.read_text(content, encoding)
    if suffix in (".xlsx", ".xlsm"):
        # Here, because importing openpyxl would slow the start of every command.
        from expansion.glossary.exchange import workbooks

        return workbooks.read(content)
    if suffix in (".tbx", ".xml"):
        return tbx.read(content)
    raise ExchangeError("Save the glossary as .csv, .tsv, .xlsx or .tbx.")


def write(expansions: Iterable[Expansion], format: str) -> bytes:
    """A file of these records, with just the columns that they fill."""
    rows = [columns.cells(expansion) for expansion in expansions]
    languages = sorted({code for row in rows for code in columns.languages(row)})
    filled = {*columns.REQUIRED, *(name for row in rows for name in row)}
    return _write([name for name in columns.names(languages) if name in filled], rows, format)


def exported(glossary: str, status: str) -> tuple[QuerySet[Any], QuerySet[Any]]:
    """The ids of the expansions, and the keys of the plain terms, that an export holds."""
    rows = models.Expansion.objects.filter(status__in=STATUSES[status])
    plain = models.PlainTerm.objects.filter(status__in=STATUSES[status])
    if glossary:
        rows = rows.filter(Q(glossaries__name=glossary) | Q(terms__glossary__name=glossary))
        plain = plain.filter(glossary__name=glossary)
    return (
        rows.order_by("abbreviation__key", "id").values_list("id", flat=True).distinct(),
        plain.order_by("key").values_list("key", flat=True).distinct(),
    )


def export(
    format: str,
    glossary: str = "",
    status: str = LIVE,
    progress: Callable[[int], object] = lambda percent: None,
) -> bytes:
    """The stored entries with that status. Other tools take all that a file holds as valid."""
    ids, keys = map(list, exported(glossary, status))
    terms = (model.objects.values_list("language", flat=True) for model in (Term, PlainTerm))
    languages = {"ar", *(code for codes in terms for code in codes.distinct())}

    def entries() -> Iterator[stored.Stored]:
        done = 0
        for names, find in ((ids, stored.expansions), (keys, stored.plain_terms)):
            for batch in chunked(names, BATCH):
                progress(100 * done // (len(ids) + len(keys)))
                found: Any = find(batch)
                yield from (found[name] for name in batch if name in found)
                done += len(batch)

    cells = (row for e in entries() for row in ([e.row_of(glossary)] if glossary else e.rows()))
    return _write(columns.names(sorted(languages)), cells, format)


def _write(names: Sequence[str], rows: Iterable[Cells], format: str) -> bytes:
    match format:
        case "csv" | "tsv":
            return tables.write_text(names, rows, "," if format == "csv" else "\t")
        case "xlsx":
            from expansion.glossary.exchange import workbooks

            return workbooks.write(names, rows)
        case "tbx":
            return tbx.write(rows)
        case "txt":
            return synonyms.write(rows)
    raise ExchangeError("End the name with .csv, .tsv, .xlsx or .tbx, or with .txt for synonyms.")
