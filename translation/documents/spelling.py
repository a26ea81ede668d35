"""Markup that is part of a word's spelling, such as the lowered 2 of CO2.

It comes back where the translation has the same word, and goes where it has another.
"""

from dataclasses import dataclass, replace
from itertools import accumulate

import regex

from translation.documents.runs import Block, Tag, cut

_BEFORE = regex.compile(r"(?r)[\p{L}\p{N}]*$")
_AFTER = regex.compile(r"[\p{L}\p{N}]*")
_LONGEST = 20


@dataclass(frozen=True)
class Spelling:
    tag: Tag
    #: The text under the tag, and the rest of its word.
    before: str
    own: str
    after: str


def take(runs: Block, spared: tuple[Tag, ...]) -> tuple[Block, list[Spelling]]:
    """The runs without such markup, and that markup."""
    source = "".join(run.text for run in runs)
    starts = accumulate((len(run.text) for run in runs), initial=0)
    result, found = [], []
    for n, (run, start) in enumerate(zip(runs, starts, strict=False)):
        result.append(run)
        if run.thing is not None or not run.tags or run.text.split() != [run.text]:
            continue
        tag, end = run.tags[-1], start + len(run.text)
        neighbours = [*runs[max(0, n - 1) : n], *runs[n + 1 : n + 2]]
        if tag.link or tag in spared or any(tag in other.tags for other in neighbours):
            continue
        before = "".join(_BEFORE.findall(source[max(0, start - _LONGEST) : start])[:1])
        after = _AFTER.findall(source[end : end + _LONGEST])[0]
        index = before and run.text[0].isdigit()
        initial = len(run.text) == 1 and run.text.isalpha()
        if (before or after) and (tag.script or index or initial):
            found.append(Spelling(tag, before, run.text, after))
            result[-1] = replace(run, tags=run.tags[:-1])
    return result, found


def put_back(runs: Block, spellings: list[Spelling]) -> Block:
    text = "".join(run.text if run.thing is None else "\n" * len(run.text) for run in runs)
    places: dict[int, tuple[int, Tag]] = {}
    searched: dict[str, int] = {}
    for spelling in spellings:
        before, own, after = map(regex.escape, (spelling.before, spelling.own, spelling.after))
        pattern = rf"(?<=(?<![\p{{Latin}}\d]){before}){own}(?={after}(?![\p{{Latin}}\d]))"
        if spelling.own.isdigit() and spelling.before.islower():
            # A unit keeps its power when its letters are translated: km2, كم2.
            pattern += rf"|(?<=[^\W\d]{{2}}|\bم){own}\b"
        match = regex.search(pattern, text, pos=searched.get(pattern, 0))
        if match:
            searched[pattern] = match.end()
            places.setdefault(match.start(), (match.end(), spelling.tag))
    edges = [edge for start, (end, _) in places.items() for edge in (start, end)]
    return [
        replace(run, tags=(*run.tags, places[start][1])) if run.text and start in places else run
        for start, run in cut(runs, edges)
    ]
