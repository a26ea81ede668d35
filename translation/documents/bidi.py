"""Left-to-right stretches in a right-to-left text, and how to keep their signs in order.

Left alone, a display turns `+44 20 7946` into `7946 20 44+`, and `C++` into `++C`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator

import regex

from translation.documents.runs import Block, Run, Tag, cut

LEFT_TO_RIGHT_MARK = "\u200e"
RIGHT_TO_LEFT_MARK = "\u200f"

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
_SPACE = " \xa0\u2009\u202f"
_GROUP = rf"(?:[{_SPACE}-]\d++)"
#: A range such as `10-20` is not here: Arabic reads it from the right.
_NUMBERS = (
    rf"\+\d++(?:[{_SPACE}.-]?(?:\(\d++\)|\d++)){{0,8}}",  # +44 (0)20 7946 0958
    rf"\(\+?\d{{1,5}}\) ?\d++{_GROUP}{{1,8}}",  # (020) 7946 0958
    rf"\d++{_GROUP}{{2,8}}",  # 1 250 000
    rf"\d{{1,3}}[{_SPACE}]\d{{3}}(?!\d)",  # 12 500
    rf"0\d\d++{_GROUP}|\d{{3}}[{_SPACE}-](?:0\d{{3}}|\d{{3}}[1-9])(?!\d)",  # 555-0100
    r"(?<![^\s(])[-−]\d++",  # -5
)
#: Every stretch that runs from left to right. One with a named group needs help to display so.
STRETCH = re.compile(
    rf"(?<![{_LETTER}\d])(?:(?P<number>(?:{'|'.join(_NUMBERS)})(?:[.,]\d++)?+(?![{_LETTER}]))"
    rf"|(?P<lead>(?:(?<![^\s(«])|(?<=\sو))[.@#/~-]{{1,2}})?\d*+[{_LETTER}][{_LETTER}\d]*+"
    rf"(?:[ .,:/@&'’_+=?#%-]{{1,3}}[{_LETTER}\d]++)*+(?P<trail>[+#]{{1,2}}|/(?![^\s.،]))?"
    r"|\d++(?:[.,:/]\d++)*+)".replace(r"\d]", "0-9]").replace(r"\d", "[0-9]")
)
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")
#: Office takes the direction of spaces and signs from their run, so they go with the Arabic
#: unless they lie between Latin words or between two marks.
_OFFICE_RUN = regex.compile(
    r"(\u200e[^\u200e\p{bc=R}\p{bc=AL}]{1,500}\u200e"
    r"|\b\d{0,20}\p{bc=L}(?:[\p{bc=L}\d]|[^\p{bc=L}\p{bc=R}\p{bc=AL}\d()\[\]،؛]{1,5}(?=[\p{bc=L}\d]))*/?"
    r"|\p{bc=L}[\p{bc=L}\d]*|\+?\b\d{1,20}(?: \d{1,20}){1,10}\b)"
)


def fragile(text: str) -> list[tuple[int, int]]:
    """The stretches that would display in the wrong order, unless they have a mark already."""
    return [
        match.span()
        for match in STRETCH.finditer(text)
        if match.lastgroup
        and text[match.start() - 1 : match.start()] not in tuple("\u200e\u2066\u202a")
    ]


def isolate(runs: Block, wrapper: Callable[[], Tag] | None = None) -> Block:
    """With each fragile stretch in the format's own wrapper, or else between invisible marks.

    Marks are used and not Unicode's newer isolates, which Office and many players draw as boxes.
    """
    # A thing that has width, such as inline code, is no part of a stretch.
    text = "".join(run.text if run.thing is None else "\n" * len(run.text) for run in runs)
    ends = dict(fragile(text))
    if not ends:
        return runs
    result, closing = [], -1
    for start, run in cut(runs, [edge for span in ends.items() for edge in span]):
        opens, end = bool(run.text) and start in ends, start + len(run.text)
        if opens and wrapper and ends[start] == end:
            result.append(Run(run.text, (*run.tags, wrapper())))
            continue
        closing = ends[start] if opens else closing
        before = LEFT_TO_RIGHT_MARK * opens
        after = LEFT_TO_RIGHT_MARK * (bool(run.text) and end == closing)
        result.append(Run(before + run.text + after, run.tags, run.thing))
    return result


def has_rtl(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def opening_mark(line: str) -> str:
    """For viewers that take a line's direction from its first letter, if that would mislead."""
    kinds = (kind for kind in map(unicodedata.bidirectional, line) if kind in ("L", "R", "AL"))
    return RIGHT_TO_LEFT_MARK * (next(kinds, "") == "L")


def marked(runs: Block) -> Block:
    """For a format that can state neither a paragraph's direction nor a stretch's."""
    isolated = isolate(runs)
    first = next((n for n, run in enumerate(isolated) if run.thing is None and run.text), 0)
    if isolated is not runs and isolated[first].text.startswith(LEFT_TO_RIGHT_MARK):
        isolated.insert(first, Run(RIGHT_TO_LEFT_MARK, isolated[first].tags))
    return isolated


def office_runs(text: str) -> Iterator[tuple[str, bool]]:
    """The pieces of a right-to-left text, each with whether it runs from right to left itself."""
    return ((piece, n % 2 == 0) for n, piece in enumerate(_OFFICE_RUN.split(text)) if piece)
