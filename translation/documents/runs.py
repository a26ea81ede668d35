"""What every format is read into and written from: blocks, each a list of runs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from translation.core.languages import Language

# What a run that is no text shows in the document's text.
#: Part of the sentence, and moves with it: code, an image. It is numbered later, as `[X1X]`.
TOKEN = "\ufffc"
#: No part of the sentence, and keeps its relative place: a bookmark, a comment.
HIDDEN = ""
#: A break that the sentence runs over.
SOFT = " "
#: A break that ends the sentence.
HARD = "\n\n"
#: A break that is soft or hard, as the words around it suggest.
BREAK = "\n"

#: What templates and programs fill in: `{{ name }}`, `{% if %}`.
TEMPLATE = re.compile(r"\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}")


@dataclass(frozen=True, eq=False, slots=True)
class Tag:
    """One piece of paired inline markup. Only its format knows what `value` is."""

    value: Any
    #: A link that has no words is as good as lost.
    link: bool = False


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    #: The markup around it, outermost first.
    tags: tuple[Tag, ...] = ()
    #: What to write in place of `text`, if the run is no text.
    thing: Any = None


Block = list[Run]
#: For each block its translation, or None where it stays as it is.
Translated = Sequence[Block | None]


@dataclass(frozen=True)
class Parsed:
    blocks: Sequence[Block]
    #: May be called once: it changes the tree that was parsed.
    write: Callable[[Translated, Language], bytes]
    left: Sequence[str] = ()


def by_tag(runs: Iterable[Run], depth: int) -> Iterator[tuple[Tag | None, Block]]:
    """Neighbours that share their tag at this depth, or have none."""
    for tag, group in groupby(runs, lambda run: run.tags[depth] if len(run.tags) > depth else None):
        yield tag, list(group)


def words_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs if run.thing is None)


def has_letters(runs: Iterable[Run]) -> bool:
    return any(map(str.isalpha, words_of(runs)))


def carve(run: Run, pattern: re.Pattern[str], shown: str) -> Iterator[Run]:
    """A run of text in pieces, where each match is a thing: the matched string."""
    position = 0
    for match in pattern.finditer(run.text) if run.thing is None else ():
        if match.start() > position:
            yield Run(run.text[position : match.start()], run.tags)
        yield Run(shown, run.tags, match.group())
        position = match.end()
    if position == 0:
        yield run
    elif position < len(run.text):
        yield replace(run, text=run.text[position:])


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
