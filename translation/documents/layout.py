"""How blocks become one text, and how the translations of its sentences go back into them."""

import itertools
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from expansion.core.analysis import Span
from translation.core.languages import Language
from translation.core.literals import MARKER
from translation.documents.fitting import TranslatedSentence, fit
from translation.documents.runs import (
    BREAK,
    HARD,
    HIDDEN,
    SOFT,
    TOKEN,
    Block,
    Run,
    State,
    Tag,
    Target,
    by_tag,
    has_letters,
)

_UNFINISHED = re.compile(
    r"\b(?:the|an?|of|and|or|to|in|on|at|by|for|from|with|that|is|are|was|were|its)\s*$"
)
_CLOSED = re.compile(rf"[.!?][\"'”’)]?{TOKEN}*$")
_OPENING = re.compile(rf"{TOKEN}{{0,4}}(?:\s+[^\sa-z]|\s*$)")
_LOWER_WORD = re.compile(r"\s*[(\"“‘]?[a-z](?![.)])(?!\S*(?:@|://|ww\.))")


@dataclass(frozen=True)
class Placed:
    """A block that has something to translate."""

    number: int
    runs: Block
    #: Where its first run would start in the text, were its outer white space there too.
    origin: int
    span: Span

    @property
    def markers(self) -> Iterator[int]:
        """Where the text has a marker for one of its things."""
        starts = itertools.accumulate((len(run.text) for run in self.runs), initial=self.origin)
        pairs = zip(self.runs, starts, strict=False)
        return (start for run, start in pairs if run.thing is not None and run.text.strip())


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence goes on over a line break."""
    return bool(after.strip() and (_LOWER_WORD.match(after) or _UNFINISHED.search(before[-20:])))


def lay_out(blocks: Sequence[Block]) -> tuple[str, list[Placed]]:
    texts, placed, position = [], [], 0
    for number, block in enumerate(blocks):
        if not has_letters(block):
            continue
        runs = _shown(block)
        whole = "".join(run.text for run in runs)
        text = whole.strip()
        origin = position - (len(whole) - len(whole.lstrip()))
        placed.append(Placed(number, runs, origin, Span(position, position + len(text))))
        texts.append(text)
        position += len(text) + len(HARD)
    return HARD.join(texts), placed


def _shown(block: Block) -> Block:
    """The block with its tokens numbered and its breaks decided."""
    whole = "".join(run.text for run in block)
    taken = set(MARKER.findall(whole))
    names = (name for n in itertools.count(1) if (name := f"[X{n}X]") not in taken)
    runs, end = [], 0
    for run in block:
        start, end = end, end + len(run.text)
        if run.thing is not None and run.text == TOKEN:
            # A note's mark after a full stop stays there, and must not hide the sentence's end.
            closing = _CLOSED.search(whole[max(0, start - 6) : start]) and _OPENING.match(
                whole, end
            )
            run = replace(run, text=HIDDEN if closing else next(names))
        elif run.thing is not None and run.text == BREAK:
            before = whole[max(0, start - 20) : start].rpartition(BREAK)[2]
            after = whole[end : end + 60].partition(BREAK)[0]
            run = replace(run, text=SOFT if before.strip() and runs_on(before, after) else HARD)
        runs.append(run)
    return runs


def marked_spans(block: Placed) -> Iterator[Span]:
    """The stretches under a tag that covers only part of the block."""

    def walk(runs: Block, depth: int, start: int) -> Iterator[Span]:
        for tag, group in by_tag(runs, depth):
            end = start + sum(len(run.text) for run in group)
            if tag:
                span = Span(max(start, block.span.start), min(end, block.span.end))
                if span != block.span and has_letters(group):
                    yield span
                yield from walk(group, depth + 1, start)
            start = end

    return walk(block.runs, 0, block.origin)


def within(block: Placed, sentences: Sequence[TranslatedSentence]) -> Sequence[TranslatedSentence]:
    """The block's own among the whole text's sentences, which are in order."""
    first, last = (
        bisect_left(sentences, edge, key=lambda sentence: sentence.start)
        for edge in (block.span.start, block.span.end)
    )
    return sentences[first:last]


def translate_block(
    block: Placed, sentences: Sequence[TranslatedSentence], language: Language
) -> Target | None:
    """The block with its sentences replaced."""
    own = [sentence for sentence in sentences if sentence.state != State.UNFINISHED]
    if not own:
        return None
    if own[-1].end > block.span.end:
        raise ValueError("A sentence runs over the end of its block.")
    pieces = _cut(block, [edge for sentence in own for edge in (sentence.start, sentence.end)])
    result = list(pieces[0])
    for i, sentence in enumerate(own):
        runs, gap = pieces[2 * i + 1], pieces[2 * i + 2]
        following = gap or (pieces[2 * i + 3] if i + 1 < len(own) else [])
        before: tuple[Tag, ...] = result[-1].tags if result else ()
        after = following[0].tags if following else ()
        result += fit(runs, sentence, language, before, after) + gap
    state = State.UNFINISHED if any(map(has_letters, pieces[::2])) else min(s.state for s in own)
    return Target(_joined(_unrepeated(result, block.runs)), state, any(s.edited for s in own))


def _stretches(runs: Block) -> dict[Tag, list[list[int]]]:
    """For each tag, the numbers of the runs under it, in unbroken stretches."""
    found: dict[Tag, list[list[int]]] = defaultdict(list)
    for n, run in enumerate(runs):
        for tag in run.tags:
            if not found[tag] or found[tag][-1][-1] != n - 1:
                found[tag].append([])
            found[tag][-1].append(n)
    return found


def _unrepeated(runs: Block, source: Block) -> Block:
    """A tag that the source has once stays only on its longest stretch, never on two."""
    before, result = _stretches(source), list(runs)
    for tag, stretches in _stretches(runs).items():
        if len(stretches) > 1 and len(before[tag]) == 1:
            stretches.remove(max(stretches, key=lambda s: sum(len(runs[n].text) for n in s)))
            for n in itertools.chain(*stretches):
                result[n] = replace(result[n], tags=tuple(t for t in result[n].tags if t != tag))
    return result


def _cut(block: Placed, edges: list[int]) -> list[Block]:
    """Gaps and sentences in turn. What has no width and lies on an edge goes to the gap."""
    pieces: list[Block] = [[] for _ in range(len(edges) + 1)]
    index, position = 0, block.origin
    for run in block.runs:
        if not run.text:
            while index < len(edges) and edges[index] + (index % 2 == 0) <= position:
                index += 1
            pieces[index].append(run)
        start, end = position, position + len(run.text)
        while position < end:
            while index < len(edges) and edges[index] <= position:
                index += 1
            stop = min(end, edges[index]) if index < len(edges) and run.thing is None else end
            pieces[index].append(replace(run, text=run.text[position - start : stop - start]))
            position = stop
    return pieces


def _joined(runs: Block) -> Block:
    result: Block = []
    for (tags, is_text), group in itertools.groupby(runs, lambda r: (r.tags, r.thing is None)):
        same = list(group)
        result += [Run("".join(run.text for run in same), tags)] if is_text else same
    return result
