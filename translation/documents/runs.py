"""What every format is read into and written from: blocks, each a list of runs."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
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
#: The same in a program's strings: `%s`, `{name}`.
PLACEHOLDER = re.compile(
    TEMPLATE.pattern + r"|%(?:\d+\$|\(\w+\))?[.\d]{0,5}l{0,2}[sdif@](?![a-z])|\$?\{\w{1,50}\}"
)
#: Those, and tags that are text in such a string: `<b>`.
VARIABLE = re.compile(PLACEHOLDER.pattern + r"|</?[a-z][^<>]{0,300}>")


@dataclass(frozen=True, eq=False, slots=True)
class Tag:
    """One piece of paired inline markup. Only its format knows what `value` is."""

    value: Any
    #: A link that has no words is as good as lost.
    link: bool = False
    #: It raises or lowers its text.
    script: bool = False


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    #: The markup around it, outermost first.
    tags: tuple[Tag, ...] = ()
    #: What to write in place of `text`, if the run is no text.
    thing: Any = None


Block = list[Run]


class State(IntEnum):
    """How far a translation has come."""

    #: Some or all of it is still English.
    UNFINISHED = 0
    DRAFT = 1
    EDITED = 2
    CONFIRMED = 3


class Target(list[Run]):
    """A block's translation."""

    def __init__(self, runs: Iterable[Run], state: State, edited: bool = False) -> None:
        super().__init__(runs)
        self.state = state
        #: The translator wrote some of it.
        self.edited = edited


#: For each block its translation, or None where it stays as it is.
Translated = Sequence[Target | None]


@dataclass(frozen=True)
class Parsed:
    blocks: Sequence[Block]
    #: May be called once: it changes the tree that was parsed.
    write: Callable[[Translated, Language], bytes]
    left: Sequence[str] = ()
    #: The numbers of the blocks that are reviewers' comments.
    comments: Container[int] = ()
    #: The file's own translations into a language, by block, with the blocks' own tags and things.
    existing: Callable[[str], Mapping[int, Target]] = lambda language_code: {}
    #: Abbreviations and their meanings, where markup states them: `<abbr title>`.
    defined: Sequence[tuple[str, str]] = ()


def by_tag(runs: Iterable[Run], depth: int) -> Iterator[tuple[Tag | None, Block]]:
    """Neighbours that share their tag at this depth, or have none."""
    for tag, group in groupby(runs, lambda run: run.tags[depth] if len(run.tags) > depth else None):
        yield tag, list(group)


def words_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs if run.thing is None)


def as_text(runs: Iterable[Run]) -> str:
    """For a format whose things are strings."""
    return "".join(run.text if run.thing is None else run.thing for run in runs)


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


def carve_all(runs: Block, things: Iterable[tuple[re.Pattern[str], str]]) -> Block:
    for pattern, shown in things:
        runs = [piece for run in runs for piece in carve(run, pattern, shown)]
    return runs


def cut(runs: Iterable[Run], edges: Iterable[int]) -> Iterator[tuple[int, Run]]:
    """The runs, with those of text cut at these offsets, and where each piece starts."""
    ahead, position = sorted(set(edges), reverse=True), 0
    for run in runs:
        start, end = position, position + len(run.text)
        while ahead and ahead[-1] < end:
            if (edge := ahead.pop()) > position and run.thing is None:
                yield position, Run(run.text[position - start : edge - start], run.tags)
                position = edge
        yield position, replace(run, text=run.text[position - start :])
        position = end


def primary(language_code: str) -> str:
    """`pt` for `pt-BR`."""
    return re.split("[-_@]", language_code.lower())[0]


def listing(names: Sequence[str]) -> str:
    """The first few, for a note to the user."""
    return ", ".join(f"“{name[:40]}”" for name in names[:20]) + ("…" if names[20:] else ".")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
