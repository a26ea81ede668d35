"""Runs that each state their whole formatting, as tags that nest."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from translation.documents.runs import Block, Run, Tag
from translation.documents.safe_xml import Element

#: Formatting inside formatting is followed this deep; beyond it runs are only neighbours.
LEVELS = 3
#: One that was typed and raised by hand, which would otherwise join the word before it.
NOTE_NUMBER = re.compile(r"[\d,–*†-]+")


@dataclass(frozen=True)
class Look:
    """A run's properties. Two are equal if they look the same."""

    key: tuple[tuple[str, ...], ...]
    properties: Element | None = field(compare=False)
    link: bool = False
    #: Raised or lowered.
    script: bool = False


#: A run of text with its look, or things that have none.
Styled = tuple[Look | None, Block]


def with_looks(styled: list[Styled], level: int = 0) -> Block:
    """The commonest look is a tag around all, and each stretch that differs is a tag inside."""
    lengths: Counter[Look] = Counter()
    for look, runs in styled:
        if look:
            lengths[look] += sum(len(run.text) for run in runs)
    if not lengths:
        return [run for _, runs in styled for run in runs]
    # In `PM2.5` the lowered part is the longer one, and still it is the exception.
    usual = max(lengths, key=lambda look: (not look.script, not look.link, lengths[look]))
    base = Tag(usual, usual.link, usual.script)

    def stretch(item: Styled) -> object:
        return item[0] not in (None, usual) and (level < LEVELS or item[0])

    result: Block = []
    for differs, group in groupby(styled, stretch):
        items = list(group)
        runs = with_looks(items, level + 1) if differs else [r for _, rs in items for r in rs]
        result += [Run(run.text, (base, *run.tags), run.thing) for run in runs]
    return result
