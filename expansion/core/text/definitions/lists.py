"""A text's own list of abbreviations: a table, columns of spaces, or lines with a separator.

A document's table arrives as one cell after another, each on a line of its own.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from expansion.core.analysis import Definition, Span
from expansion.core.text.definitions.list_lines import (
    COLUMN_NAME,
    LONGEST_LINE,
    NEXT_COLUMN,
    is_heading,
    lines_of,
    may_be_row,
)
from expansion.core.text.definitions.long_forms import LONGEST, long_form_filling
from expansion.core.text.definitions.short_forms import ShortForm, define, short_form
from expansion.core.text.lexicon import usage
from expansion.core.text.words import LINKING_WORDS, TOOL_WORDS, content_words, is_roman_numeral

#: The most other lines between two rows, or between a heading and its first row: more columns,
#: a letter of the alphabet, the head of a page.
GAP = 4

_SEPARATOR = re.compile(
    r"""[*_]{0,2}+(?: \s*+(?:[:=—|]|\.{3,}+|…++)\s*+ | \s++[-–]\s++ | –\s++ | \s*?\t\s*+ | \s{2,}+ )
    (?:[-–—:=]\s++)?[*_]{0,2}+""",
    re.VERBOSE,
)
_SPACE = re.compile(r"[*_]{0,2}+,?\s")
#: A remark after the long form: a last bracket, or another sentence.
_REMARK = re.compile(r"\s[(\[][^()]*[)\]]\W*$|(?<=[a-z)]{3})\.\s+[A-Z]|;\s|\s[–—]\s")
_CLAUSE = re.compile(r"[,:]\s|\s-\s")
_NEXT_LINE = re.compile(r"[ \t]*+\r?\n([ \t]*+)(\S[^\r\n]{0,100})")
_CURRENCY = re.compile(r"[A-Z]{1,3}[$£]")
_MARKDOWN = re.compile(r"\*\[([^\]\n]{1,20})\]: *+(\S[^\r\n]{0,200})")
_HTML = re.compile(
    r"""<(?:abbr|acronym)\b[^<>]{0,200}?\btitle=(["'])([^<>]{1,200}?)\1[^<>]{0,200}>([^<>]{1,20})<"""
)


@dataclass(frozen=True)
class _Row:
    #: The number of the line that holds the short form.
    line: int
    definition: Definition
    #: Its letters spell the long form.
    spelled: bool
    #: Its forms are on separate lines, the short one first (1) or last (-1); else 0.
    direction: int = 0
    #: Only a space parts its forms.
    loose: bool = False
    #: Its short form is a word in capitals, as the heading after the list may be: `SUMMARY`.
    shouted: bool = False


def listed_definitions(text: str) -> Iterator[Definition]:
    """The rows of the text's lists. Under a heading that announces one, letters need not match."""
    yield from _marked_up(text)
    lines = list(lines_of(text))
    run: list[_Row] = []
    for number, line in enumerate(lines):
        rows = _rows(text, lines, number) if may_be_row(text, line) else []
        heading = (run or rows) and is_heading(text, line)
        if run and (heading or number - run[-1].line > GAP + 2):
            yield from _accepted(text, lines, run)
            run = []
        run += [] if heading else rows
    yield from _accepted(text, lines, run)


def _marked_up(text: str) -> Iterator[Definition]:
    """Markdown's `*[IRA]: ...` and HTML's `<abbr title="...">`, in a text that holds its syntax."""
    for match in _MARKDOWN.finditer(text):
        short, long = Span(*match.span(1)), _trimmed(text, *match.span(2))
        if long.start < long.end and match[1] == match[1].strip():
            yield replace(_define(text, short, long), listed=True)
    for match in _HTML.finditer(text):
        short, long = _trimmed(text, *match.span(3)), _trimmed(text, *match.span(2))
        if long.start < long.end and short.start < short.end:
            definition = _define(text, short, long)
            yield replace(definition, expansion=html.unescape(definition.expansion))


def _define(text: str, short: Span, long: Span) -> Definition:
    written = text[short.start : short.end]
    form = short_form(written) or ShortForm(written, written, written.lower(), False, 0.0)
    whole = Span(min(short.start, long.start), max(short.end, long.end))
    return define(text, form, short, long, whole)


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    start = end - len(piece.lstrip())
    return Span(start, start + len(text[start:end].rstrip("|*_;,. \t").rstrip()))


def _short(text: str, span: Span) -> ShortForm | None:
    written = text[span.start : min(span.end, span.start + LONGEST)]
    if _CURRENCY.fullmatch(written):
        return ShortForm(written, written, written.lower(), True, 0.0)
    short = short_form(written) if len(written) <= 20 else None
    return short if short and len(short.letters) > 1 else None


def _is_evident(text: str, span: Span) -> bool:
    short = _short(text, span)
    return short is not None and short.evident


def _rows(text: str, lines: Sequence[Span], number: int) -> list[_Row]:
    """The ways in which a line could be a row, or the short form of one."""
    line = lines[number]
    if separator := _SEPARATOR.search(text, line.start, line.end):
        left, right = Span(line.start, separator.start()), Span(separator.end(), line.end)
        if right.start < right.end:
            column = NEXT_COLUMN.search(text, right.start, right.end)
            right = Span(right.start, column.start()) if column else _wrapped(text, right)
            found = _row(text, number, left, right), _row(text, number, right, left)
            return sorted(filter(None, found), key=lambda row: not row.spelled)[:1]
        line = left
    rows = []
    for direction in (1, -1):
        beside = 0 <= number + direction < len(lines)
        if beside and (row := _row(text, number, line, _wrapped(text, lines[number + direction]))):
            rows.append(replace(row, direction=direction))
    if not rows and (space := _SPACE.search(text, line.start, min(line.end, line.start + 22))):
        rest = _wrapped(text, Span(space.end(), line.end))
        row = _row(text, number, Span(line.start, space.start()), rest, evident=True)
        is_sentence = text[rest.start : rest.end].endswith(".") and text[rest.start].islower()
        if row and (row.spelled or not is_sentence or "," in space[0]):
            rows.append(replace(row, loose=True))
    return rows


def _wrapped(text: str, long: Span) -> Span:
    """A long form with its next line, if it is too long for its column."""
    more = _NEXT_LINE.match(text, long.end)
    if not more or _SEPARATOR.search(more[2].rstrip()) or _is_evident(text, Span(*more.span(2))):
        return long
    unfinished = text[long.start : long.end].rpartition(" ")[2] in LINKING_WORDS
    indented = len(more[1]) >= 4 and not more[2].split()[0].isupper()
    goes_on = unfinished or indented or more[2].partition(" ")[0] in LINKING_WORDS
    return Span(long.start, more.start(2) + len(more[2].rstrip())) if goes_on else long


def _row(text: str, number: int, short: Span, cell: Span, evident: bool = False) -> _Row | None:
    form = _short(text, short)
    if form is None or (evident and not form.evident) or cell.end - cell.start > LONGEST_LINE:
        return None
    if text[cell.start] == "(" and text.find(")", cell.start, cell.end) == cell.end - 1:
        cell = Span(cell.start + 1, cell.end - 1)
    remark = _REMARK.search(text, cell.start, cell.end)
    long = _trimmed(text, cell.start, remark.start() if remark else cell.end)
    if long.start >= long.end or max(short.start, long.start) < min(short.end, long.end):
        return None
    clause = _CLAUSE.search(text, long.start, long.end)
    for end in (long.end, *([clause.start()] if clause else ())):
        if end - long.start <= LONGEST and long_form_filling(text, long.start, end, form):
            return _Row(number, _define(text, short, _trimmed(text, long.start, end)), True)
    if _could_be_row(text, form, long, stop=text[cell.end - 1] in ".!?:"):
        counts = usage(form.abbreviation.split()[0])
        shouted = form.evident and counts.is_common_word and counts.upper_share < 0.02
        return _Row(number, _define(text, short, long), False, shouted=shouted)
    return None


def _could_be_row(text: str, short: ShortForm, long: Span, stop: bool) -> bool:
    """Tells `MSF` and `Doctors Without Borders` from a heading and its first sentence."""
    words = text[long.start : long.end].split()
    first = short.abbreviation.split()[0]
    if not short.evident and usage(first).is_word and not first.islower():
        return False
    if is_roman_numeral(first) and not set(first) - set("IVX"):
        return False
    if len(words) == 1 and _is_evident(text, long):
        return False
    if len(words) > 20 or short.abbreviation in words or (stop and _is_sentence(words)):
        return False
    return long.end - long.start > len(short.abbreviation) and not words[0].isdigit()


def _is_sentence(words: Sequence[str]) -> bool:
    small = [word for word in words if word.islower() and word not in LINKING_WORDS]
    return words[0].lower() in TOOL_WORDS["en"] or (len(small) > 2 and not words[0].islower())


def _accepted(text: str, lines: Sequence[Span], run: Sequence[_Row]) -> Iterator[Definition]:
    """Those of some neighbouring rows that make a list."""
    if not run:
        return
    votes = sum(row.direction for row in run if row.spelled)
    rows = [row for row in run if row.direction != (-1 if votes >= 0 else 1)]
    # A line that is one row's long form starts no row of its own.
    taken = {row.line + row.direction for row in rows if row.direction and row.spelled}
    rows = [row for row in rows if row.line not in taken]
    spelled = [row for row in rows if row.spelled]
    columns = _announced(text, lines, rows[0]) if rows else None
    if columns is not None:
        yield from (replace(r.definition, listed=True) for r in _in_step(rows, columns))
    elif len(spelled) >= (3 if any(row.loose for row in spelled) else 2):
        yield from (replace(row.definition, listed=True) for row in spelled)
    else:
        # One row alone is a definition, but no list.
        alone = (row.definition for row in spelled if not row.loose and row.direction >= 0)
        yield from (d for d in alone if _has_initials(d))


def _has_initials(definition: Definition) -> bool:
    initials = "".join(word[0] for word in content_words(definition.expansion))
    return initials == definition.abbreviation.lower()


def _announced(text: str, lines: Sequence[Span], first: _Row) -> int | None:
    """How many columns are named between a heading and the first row; None without a heading."""
    top = first.line + min(first.direction, 0)
    columns = 0
    for line in reversed(lines[max(0, top - GAP - 1) : top]):
        if is_heading(text, line):
            return columns
        written = text[line.start : line.end]
        if COLUMN_NAME.fullmatch(NEXT_COLUMN.split(written)[0].strip(" *")):
            columns += 1
        elif len(written) > 1 and written[-1] not in ".:" and not first.spelled:
            return None  # A table of contents, in which `Acronyms` is only a chapter.
    return None


def _in_step(rows: Sequence[_Row], columns: int) -> Iterator[_Row]:
    """The spelled rows, and the others that lie among them or follow as closely as rows do."""
    last_spelled = max((row.line for row in rows if row.spelled), default=-1)
    usual = max(columns + 1, 2 if rows[0].direction else 1)
    seen: set[str] = set()
    previous = rows[0]
    for row in rows:
        step, name = row.line - previous.line, row.definition.abbreviation
        alike = (row.direction, row.loose) == (previous.direction, previous.loose)
        inside = row.line < last_spelled or step <= usual
        is_long_form = step == 1 and previous.direction != 0
        if row.shouted and row.line > last_spelled and (row.direction or row.loose):
            inside = inside and len(name) <= 4
        if row.spelled or (inside and alike and name not in seen and not is_long_form):
            yield row
            seen.add(name)
            usual, previous = max(usual, step), row
