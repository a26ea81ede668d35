"""Tables as spreadsheets save them, and CSV and TSV files."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from expansion.glossary.exchange import columns
from expansion.glossary.exchange.columns import Cells, ExchangeError, Row, Sheet
from icetea_site.base.text import decode

MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
#: The header is sought among this many rows, since a title may stand above it.
TITLE_ROWS = 50
NO_HEADER = (
    "No row names the columns “abbreviation” and “expansion” or, for plain terms, “English” and "
    "a language. Add one above the entries."
)

# A spreadsheet would run such a cell. An apostrophe stops that, and is taken off on the way in.
_FORMULA = re.compile(r"'*[=+\-@]")
_ESCAPED = re.compile(r"^'(?='*[=+\-@])")


def read_text(content: bytes, encoding: str) -> Sheet:
    try:
        text, guessed = decode(content, encoding)
    except ValueError as error:
        raise ExchangeError(str(error)) from error
    for delimiter in "\t,;|":
        top = csv.reader(
            io.StringIO(text[:100_000], ""), delimiter=delimiter, skipinitialspace=True
        )
        if any(map(_header, islice(top, TITLE_ROWS))):
            sheet = sheet_of(_records(text, delimiter), "row", delimiter)
            return Sheet(sheet.rows, sheet.notes, guessed)
    raise ExchangeError(NO_HEADER)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = (line.rstrip(" \r\n") + "\n" for line in io.StringIO(text, ""))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for record in reader:
            yield [_ESCAPED.sub("", cell) for cell in record]
            start = reader.line_num + 1
    except csv.Error as error:
        raise ExchangeError(
            f"Line {start}: a quotation mark is not closed, or text follows it ({error}). "
            "Put the whole cell in quotation marks, and double any inside it."
        ) from error


def _header(record: Sequence[Any]) -> list[str | None] | None:
    found = [
        columns.column_for(str(title)[:100]) if title else None for title in record[:MAX_COLUMNS]
    ]
    if "expansion" not in found:
        found = ["expansion" if name == "en_full" else name for name in found]
    found = [None if name and name.startswith("en_") else name for name in found]
    has_terms = any(name and name.endswith("_full") for name in found)
    return found if "expansion" in found and ("abbreviation" in found or has_terms) else None


def sheet_of(records: Iterable[Sequence[Any]], place: str, delimiter: str = "") -> Sheet:
    """Empty, notes and all, when there is no header."""
    numbered = enumerate(records, 1)
    headers = ((r, names) for _, r in islice(numbered, TITLE_ROWS) if (names := _header(r)))
    titles, names = next(headers, ((), []))
    if not names:
        return Sheet([])
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise ExchangeError(f"Two columns mean “{columns.heading(twice)}”. Remove or rename one.")
    unused = [
        columns.clean(str(t)) for t, name in zip(titles, names, strict=False) if t and not name
    ]
    width = max(number for number, title in enumerate(titles, 1) if title)
    rows = []
    for number, record in numbered:
        if number > MAX_ROWS:
            raise ExchangeError(f"The file has more than {MAX_ROWS:,} rows. Split it.")
        if any(cell is not None and str(cell).strip() for cell in record):
            spill = delimiter if any(str(cell).strip() for cell in record[width:]) else ""
            rows.append(_row(f"{place} {number}", names, record, titles, spill))
    return Sheet(rows, [f"The column “{title}” is not used." for title in unused if title])


def _row(
    place: str,
    names: Sequence[str | None],
    record: Sequence[Any],
    titles: Sequence[Any],
    spill: str,
) -> Row:
    cells, fault = {}, ""
    for name, value in zip(names, record, strict=False):
        if name is None or value is None:
            continue
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            fault = f"The spreadsheet made a date of {columns.heading(name)}. Retype it as text."
        text = str(value).upper() if isinstance(value, bool) else str(value)
        is_list = columns.part(name) in columns.LISTS
        if text := columns.join(re.split(r"[|\r\n]", text)) if is_list else columns.clean(text):
            cells[name] = text
    if list(record) == list(titles):
        return Row(place, {}, skip="It repeats the header.")
    if spill:
        fault = (
            f"It has more cells than the header. Put quotation marks round a cell with {spill!r}."
        )
    return Row(place, cells, fault)


def records_of(names: Sequence[str], rows: Iterable[Cells]) -> Iterator[list[str]]:
    body = ([row.get(name, "") for name in names] for row in rows)
    return chain([list(map(columns.heading, names))], body)


def write_text(names: Sequence[str], rows: Iterable[Cells], delimiter: str) -> bytes:
    out = io.StringIO(newline="")
    csv.writer(out, delimiter=delimiter).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in record]
        for record in records_of(names, rows)
    )
    # Without the byte-order mark, Excel garbles Arabic.
    return out.getvalue().encode("utf-8-sig")
