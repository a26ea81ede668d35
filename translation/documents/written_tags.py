"""Tags that a program's strings hold as text, such as the `<b>` of `Enter your <b>PIN</b>`.

As markup they stay in order and go to their words, which two markers in a sentence would not.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from translation.documents.runs import TOKEN, Block, Run, Tag, by_tag, has_letters

_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[a-z][\w:.-]*)(?:\s[^<>]*)?(?<!/)>")
#: Of more open tags than this, the outermost stay markers.
_MOST_OPEN = 20


@dataclass(frozen=True)
class _Pair:
    name: str
    opening: str
    closing: str


def paired(block: Block, source: Block | None = None) -> Block:
    """With each pair of tags as markup. A translation gets the markup of its `source`."""
    twins = [*dict.fromkeys(t for r in source or () for t in r.tags if isinstance(t.value, _Pair))]
    result, gone = list(block), set[int]()
    for name, start, end in _pairs(block):
        if source is None:
            pair = _Pair(name, block[start].thing, block[end].thing)
            tag = Tag(pair, link=name == "a", script=name in ("sub", "sup"))
        elif twin := next((twin for twin in twins if twin.value.name == name), None):
            twins.remove(tag := twin)
        else:
            continue
        depth = len(block[start].tags)
        for n in range(start + 1, end):
            tags = result[n].tags
            result[n] = replace(result[n], tags=(*tags[:depth], tag, *tags[depth:]))
        gone |= {start, end}
    return [run for n, run in enumerate(result) if n not in gone]


def _pairs(block: Block) -> Iterator[tuple[str, int, int]]:
    """The inner before the outer, and only those that hold words and cross no other markup."""
    opened: deque[tuple[str, int]] = deque(maxlen=_MOST_OPEN)
    for end, run in enumerate(block):
        found = run.text == TOKEN and isinstance(run.thing, str) and _TAG.fullmatch(run.thing)
        if not found:
            continue
        if not found["closes"]:
            opened.append((found["name"], end))
        elif found["name"] in dict(opened):
            name, start = opened.pop()
            while name != found["name"]:
                name, start = opened.pop()
            inside, outer = block[start + 1 : end], block[start].tags
            nests = run.tags == outer and all(r.tags[: len(outer)] == outer for r in inside)
            if nests and has_letters(inside):
                yield name, start, end


def as_written(runs: Block, depth: int = 0, others: tuple[Tag, ...] = ()) -> Iterator[Run]:
    """With those tags as text again."""
    for tag, group in by_tag(runs, depth):
        if tag is None:
            yield from (replace(run, tags=others) for run in group)
        elif isinstance(tag.value, _Pair):
            yield Run(TOKEN, others, tag.value.opening)
            yield from as_written(group, depth + 1, others)
            yield Run(TOKEN, others, tag.value.closing)
        else:
            yield from as_written(group, depth + 1, (*others, tag))
