"""The lines of a text as a list of abbreviations might use them, and the headings of such lists."""

import re
from collections.abc import Iterator

from expansion.core.analysis import Span
from expansion.core.text.definitions.long_forms import LONGEST

#: A longer line is a paragraph, and ends a list.
LONGEST_LINE = 400

_LINE = re.compile(r"[^\n\r\f]+")
_PADDING = re.compile(r"(?:[\s|*_•◦▪·>#:]|[-+–]\s|\d{1,3}[.)]?\s)*+")
_NAMES = r"(?:abbreviations?|acronyms?|initialisms?|short forms?|abbr(?:ev)?\.?|glossary)"
_HEADING = re.compile(
    rf"""(?:(?:annex|appendix|table|section)\ \w{{1,4}}\W+|[\divx]{{1,4}}(?:\.\d)?\W+|[a-z][.)]\s)?
    (?:(?:list|table|index|key|glossary|explanation)\ (?:of|to)\ )?(?:the\ )?
    (?:(?:[\w-]+,?\ ){{1,3}}(?:and|or|&)\ |[\w-]+\ ?/\ ?|(?:main|key|common|selected|\w+\ used)\ )?
    {_NAMES}(?:(?:,|\ and|\ or|\ &|\ ?/|\ of|\ used|\ in|\ list|\ \()[\w\ ,&/()]{{0,50}})?[:.]?
    |.{{0,60}}\bfollowing\ {_NAMES}\b.{{0,100}}""",
    re.VERBOSE | re.IGNORECASE,
)
COLUMN_NAME = re.compile(
    r"(?i)(?:full|long|in|stands|spelled) \w+|(?:meaning|definition|description|expansion|term|name"
    r"|explanation|note|comment|remark|source|english|arabic|french|translation)s?"
)
NEXT_COLUMN = re.compile(r"\s*[|\t]|\s{3}")
#: A list in one paragraph, as journals print it: `Abbreviations: BP, blood pressure; ...`.
_RUN_IN = re.compile(rf"{_NAMES}(?: used)?[*_]{{0,2}}[:.](?=[*_]{{0,2}} \S)", re.IGNORECASE)
#: A short form without capitals, and its separator: `bbl: barrel`.
_BRIEF_OPENING = re.compile(r"\S{1,8}(?:(?<=[:=\d])| [-–—=:.\s]| [A-Z]{2})|\S{1,8}[—–]")
_ITEM = re.compile(r"[^;]+")
#: The second row of a line that holds two.
_SECOND_ROW = re.compile(r"(?<=[a-z)])(?:\s{3,}+|\t)(?=[A-Z]{2}\S{0,10}+(?:\s{2}|\t))")


def lines_of(text: str) -> Iterator[Span]:
    """Each line that has words, without its bullet or number, and cut if it holds several rows."""
    for match in _LINE.finditer(text):
        if not (line := _content(text, *match.span())):
            continue
        pieces = []
        if heading := _RUN_IN.match(text, line.start, line.end):
            items = _ITEM.finditer(text, heading.end(), line.end)
            pieces = [heading.span(), *(item.span() for item in items)]
        elif _has_columns(match[0]) and (gap := _SECOND_ROW.search(text, line.start, line.end)):
            pieces = [(line.start, gap.start()), (gap.end(), line.end)]
        yield from filter(None, (_content(text, *piece) for piece in pieces)) if pieces else [line]


def _has_columns(line: str) -> bool:
    return "   " in line or "\t" in line or "|" in line


def may_be_row(text: str, line: Span) -> bool:
    """A quick test that most lines fail: a row has columns, or a short form at one of its ends."""
    if line.end - line.start > LONGEST_LINE:
        return False
    written = text[line.start : line.end]
    ends = written.partition(" ")[0][1:] + written.rpartition(" ")[2][1:]
    brief = len(written) <= 8 or _BRIEF_OPENING.match(written) is not None
    return brief or ends != ends.lower() or _has_columns(written)


def _content(text: str, start: int, end: int) -> Span | None:
    """A line without its bullet or number, if it has any words."""
    padding = _PADDING.match(text, start, end)
    start = padding.end() if padding else start
    if end - start > LONGEST_LINE:
        return Span(start, end)
    line = text[start:end].rstrip().rstrip("|*_ \t")
    return Span(start, start + len(line)) if line.lower() != line.upper() else None


def is_heading(text: str, line: Span) -> bool:
    if line.end - line.start > LONGEST:
        return False
    # The heading may be the first of a table's column names.
    cells = NEXT_COLUMN.split(text[line.start : line.end])
    named = all(COLUMN_NAME.fullmatch(cell.strip(" *")) for cell in cells[1:2] if cell)
    return _HEADING.fullmatch(cells[0].strip(" *").replace("*", "")) is not None and named
