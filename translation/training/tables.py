"""Finds the English and Arabic columns of a table with tabs."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from translation.training.spelling import is_arabic

Row = list[str]

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_HEADINGS = (
    re.compile(r"(?i)(?:english|en|eng|source)(?:[-_][a-z]{2}| \(.*\)| text)?"),
    re.compile(r"(?i)(?:arabic|ar|ara|target|translation)(?:[-_][a-z]{2}| \(.*\)| text)?"),
)
_ARABIC_HEADING = re.compile("(?:النص |اللغة )?(?:ال)?عربية?|الترجمة|الهدف")
_ID = re.compile(r"\S*[\d_]\S*|\S*\w[./:#]\w\S*")
_ROWS_ABOVE_A_HEADER = 5


def is_english(cell: str) -> bool:
    return not is_arabic(cell) and any(map(str.isalpha, cell))


def text_cells(table: str) -> list[Row]:
    """Each row below the header, without its other columns. Raises `ValueError` if in doubt."""
    rows = [row for row in _rows(table) if any(row)]
    for number, row in enumerate(rows[: _ROWS_ABOVE_A_HEADER + 1]):
        # Below several pairs, `English` is a word to translate. One pair may be a title.
        if sum(map(is_pair, rows[:number])) < 2 and (columns := _headed(row)):
            rows = rows[number + 1 :]
            break
    else:
        if max(map(len, rows), default=0) <= 2:
            return rows
        columns = _columns(rows, is_english, "English") + _columns(rows, is_arabic, "Arabic")
    return [[row[column] for column in columns if column < len(row)] for row in rows]


def _rows(table: str) -> list[Row]:
    """Spreadsheets quote a cell that holds a line break. Corpora do not quote, and in them one
    stray quote would swallow lines."""
    try:
        rows = list(csv.reader(io.StringIO(table, newline=""), delimiter="\t", strict=True))
        if not any("\t" in cell and "\n" in cell for row in rows for cell in row):
            return [[cell.strip() for cell in row] for row in rows]
    except csv.Error:
        pass
    lines = re.split("[\r\n]+", table)
    return [[_unquote(cell.strip()) for cell in line.split("\t")] for line in lines]


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def is_pair(row: Row) -> bool:
    return any(map(is_english, row)) and any(map(is_arabic, row))


def _headed(row: Row) -> list[int]:
    """The English and Arabic columns, if the row is a header."""
    english, arabic = ([i for i, cell in enumerate(row) if h.fullmatch(cell)] for h in _HEADINGS)
    if english and not arabic:
        arabic = [i for i, cell in enumerate(row) if _ARABIC_HEADING.fullmatch(cell)]
    # Beside a column `English`, one called `Source` says where the row came from.
    english.sort(key=lambda column: row[column].lower().startswith("source"))
    return [english[0], arabic[0]] if english and arabic else []


def _columns(rows: Sequence[Row], fits: Callable[[str], bool], language: str) -> list[int]:
    """The one column of text in a language, if there is one."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in enumerate(row):
            columns.setdefault(column, []).extend([cell] if fits(cell) else [])
    most = max(map(len, columns.values()))
    found = [column for column, cells in columns.items() if 2 * len(cells) > most]
    # Not ids, nor labels such as a status, which repeat.
    prose = [
        column
        for column in found
        if 2 * len({cell for cell in columns[column] if not _ID.fullmatch(cell)})
        > len(columns[column])
    ]
    if len(chosen := prose or found) > 1:
        raise ValueError(
            f"columns {chosen[0] + 1} and {chosen[1] + 1} could both be the {language}. "
            "Add a header row, with `en` and `ar` above the right columns."
        )
    return chosen
