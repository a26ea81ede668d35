"""XLSX workbooks."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell

from expansion.glossary.exchange.columns import Cells, ExchangeError, Sheet
from expansion.glossary.exchange.tables import NO_HEADER, records_of, sheet_of

MAX_UNPACKED_BYTES = 2**30


def read(content: bytes) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ExchangeError("The workbook unpacks to more than 1 GB. Split it.")
        books = [
            load_workbook(io.BytesIO(content), read_only=True, data_only=d) for d in (False, True)
        ]
        pages = [page for page in books[0].worksheets if page.sheet_state == "visible"]
        sheets = {
            page.title: sheet_of(
                _values(page, books[1][page.title]),
                f"{page.title}, row" if len(pages) > 1 else "row",
            )
            for page in pages
        }
    except ExchangeError:
        raise
    # openpyxl lets through whatever its ZIP and XML readers raise.
    except Exception as error:
        raise ExchangeError(
            "This is not an XLSX workbook, or it is damaged or has a password. Save it again."
        ) from error
    if not any(sheet.rows for sheet in sheets.values()):
        raise ExchangeError(f"No sheet has entries. {NO_HEADER}")
    notes = [note for sheet in sheets.values() for note in sheet.notes]
    notes += [f"The sheet “{name}” has no entries." for name, s in sheets.items() if not s.rows]
    return Sheet([row for sheet in sheets.values() for row in sheet.rows], notes)


def _values(page: Any, computed: Any) -> Iterator[list[Any]]:
    """A formula stays text, unless the spreadsheet stored words as its result (a look-up)."""
    # Some programs state a sheet's size wrongly.
    page.reset_dimensions()
    computed.reset_dimensions()
    results = enumerate(computed.iter_rows())
    for number, row in enumerate(page.iter_rows()):
        shown = ()
        if any(cell.data_type == "f" for cell in row):
            shown = next(cells for at, cells in results if at == number)
        yield [
            result.value if result is not None and result.data_type == "s" else cell.value
            for cell, result in zip_longest(row, shown[: len(row)])
        ]


def write(names: Sequence[str], rows: Iterable[Cells]) -> bytes:
    book = Workbook(write_only=True)
    page = book.create_sheet("Glossary")
    page.freeze_panes = "A2"
    for letter, width in zip("ABCD", (14, 48, 40, 40), strict=True):
        page.column_dimensions[letter].width = width

    def as_text(value: str) -> Any:
        if not value.startswith(("=", "#")):
            return value or None
        cell = WriteOnlyCell(page, value)
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    for record in records_of(names, rows):
        page.append(list(map(as_text, record)))
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
