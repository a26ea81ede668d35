"""Paragraphs, tables and running heads, worked out from where the lines lie."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from translation.documents.pdf.lines import BULLET, NUMBER, Line

Paragraph = list[Line]
#: The share of a page's height, at its top and its foot, where running heads are looked for.
MARGIN = 0.12
#: A line this many times the size of the body's letters is a heading.
HEADING = 1.12
_PAGE = re.compile(r"(?i)\b(?:page|pg?\.) ?$")
_TOTAL = re.compile(r"\d ?(?:of|/) ?$")
_SEPARATOR = re.compile(r"[|·•–—-]")
_DIVISION = re.compile(
    r"(?i)\b(?:chapter|section|part|annex|appendix|article|step|lesson|unit|module|table|figure"
    r"|question|day|week|session|item|phase|case|form|no\.)\W*$"
)
_FINISHED = re.compile(r"[.!?:][\"'”’)\d]*$")


@dataclass(frozen=True)
class Page:
    height: float
    lines: list[Line]


@dataclass(frozen=True)
class Table:
    rows: list[list[Paragraph]]


def page_number(line: Line, body_size: float) -> re.Match[str] | None:
    """The figure in a line that can be the page's number. That of `Chapter 2` is none."""
    for figure in reversed(list(re.finditer(r"(?<![\w.,])\d{1,4}(?![\w.,])", line.text))):
        before, after = line.text[: figure.start()], line.text[figure.end() :]
        if _TOTAL.search(before):
            continue
        if _PAGE.search(before) or not any(map(str.isalpha, before + after.replace("of", ""))):
            return figure
        outermost = not before or not after
        apart = _SEPARATOR.search(before[-3:] or after[:3]) or line.face.size < body_size
        if outermost and apart and not _DIVISION.search(before):
            return figure
    return None


def take_running_heads(
    pages: list[Page], body_size: float, old: bool
) -> tuple[list[Line], list[Line]]:
    """Removes the lines that most pages repeat, and gives those of the head and of the foot."""
    numbers = {id(page): number for number, page in enumerate(pages)}

    def key(line: Line, page: Page) -> tuple[bool, str] | None:
        if MARGIN < line.base / page.height < 1 - MARGIN:
            return None
        top, text = line.base > page.height / 2, line.text
        if old:
            return top, re.sub(r"\d+", "#", text)
        # Two lines are the same head only if they differ in a number that counts the pages.
        if figure := page_number(line, body_size):
            offset = int(figure[0]) - numbers[id(page)]
            return top, f"{text[: figure.start()]}#{offset}{text[figure.end() :]}"
        return (top, text) if line.face.size <= HEADING * body_size else None

    seen = Counter(k for page in pages for k in {key(line, page) for line in page.lines} if k)
    repeated = {k for k, times in seen.items() if times >= max(2, 0.4 * len(pages))}
    first: dict[tuple[bool, str], Line] = {}
    for page in pages:
        spent: set[tuple[bool, str]] = set()
        body = []
        for line in page.lines:
            k = key(line, page)
            if k and k in repeated and k not in spent and _stands_apart(line, page):
                spent.add(k)
                first.setdefault(k, line)
            else:
                body.append(line)
        page.lines[:] = body
    heads, feet = ([line for k, line in first.items() if k[0] is top] for top in (True, False))
    return heads, feet


def _stands_apart(line: Line, page: Page) -> bool:
    """The body's own first and last lines may lie in the margin, but have a line close by."""
    inwards = 1 if line.base < page.height / 2 else -1
    size = line.face.size
    return not any(
        size / 2 < (other.base - line.base) * inwards < 1.6 * size for other in page.lines
    )


def starts_item(line: Line) -> bool:
    marker = line.text.partition(" ")[0]
    return bool(
        BULLET.fullmatch(marker) or NUMBER.fullmatch(marker) or "\uf000" <= marker <= "\uf8ff"
    )


def _stacks(page: Page) -> list[Paragraph]:
    """Lines that lie close under one another: a cell, or one or more paragraphs."""
    steps = Counter(
        round(step, 1)
        for a, b in pairwise(page.lines)
        if 0.9 < (step := (a.base - b.base) / a.face.size) < 2.6 and b.text[:1].islower()
    )
    leading = steps.most_common(1)[0][0] if steps else 1.3
    stacks: list[Paragraph] = []
    for line in page.lines:
        if not stacks or not _lies_under(stacks[-1][-1], line, leading):
            stacks.append([])
        stacks[-1].append(line)
    return stacks


def _lies_under(above: Line, line: Line, leading: float) -> bool:
    size = above.face.size
    return (
        0 < above.base - line.base <= (leading + 0.2) * size
        and abs(line.face.size - size) < 1
        and line.left < above.right
        and above.left < line.right
    )


def _split(stack: Paragraph, page: Page) -> Iterator[Paragraph]:
    """A line that had room for the next word ends its paragraph, and a list's marker begins one."""
    edge = max(line.right for line in stack)
    paragraph = stack[:1]
    for above, line in pairwise(stack):
        room = edge - above.right > (len(line.text.partition(" ")[0]) + 2) * 0.6 * line.face.size
        lower = line.text[:1].islower()
        restyled = above.face.bold != line.face.bold
        # Lines of like length that do not fill the page are a list of names or an address.
        brief = len(above.text) < 45 and edge - stack[0].left < page.height / 4
        if starts_item(line) or (
            not lower and (room or restyled or (brief and not _asks_more(above)))
        ):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _asks_more(line: Line) -> bool:
    return line.words[-1].text in (",", "-", "the", "a", "an", "of", "and", "to", "in", "for", "by")


def blocks(pages: list[Page], old: bool) -> list[Paragraph | Table]:
    result: list[Paragraph | Table] = []
    for page in pages:
        rows: list[list[Paragraph]] = []
        for stack in _stacks(page):
            if not rows or not _lies_beside(rows[-1], stack):
                rows.append([])
            rows[-1].append(stack)
        for tabular, group in groupby(
            rows, lambda row: len(row) > 1 and (old or not _is_prose(row))
        ):
            run = list(group)
            if tabular and len(run) > 1:
                result.append(Table(run))
                continue
            for paragraph in (p for row in run for stack in row for p in _split(stack, page)):
                last = result[-1] if result else None
                if isinstance(last, list) and _runs_over(last, paragraph):
                    last += paragraph
                else:
                    result.append(paragraph)
    return result


def _is_prose(row: list[Paragraph]) -> bool:
    """Columns of running text, where a sentence goes on from one into the next."""
    return all(len(stack) > 3 for stack in row) and any(
        _runs_over(one, other) and other[0].text[:1].islower() for one, other in pairwise(row)
    )


def _lies_beside(row: list[Paragraph], stack: Paragraph) -> bool:
    level = any(c[-1].base - 4 <= stack[0].base and stack[-1].base <= c[0].base + 4 for c in row)
    return level and stack[0].left > max(line.right for line in row[-1])


def _runs_over(paragraph: Paragraph, following: Paragraph) -> bool:
    """Whether a sentence goes on in the next column or on the next page."""
    last, first = paragraph[-1], following[0]
    return (
        first.base > last.base + 4
        and abs(first.face.size - last.face.size) < 1
        and first.face.bold == last.face.bold
        and not _FINISHED.search(last.text)
        and not starts_item(first)
        and (first.text[:1].islower() or _asks_more(last) or len(last.text) > 60)
    )
