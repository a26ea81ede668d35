"""The translations that a file brings with it, as sentences like those of a job."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

from expansion.core.analysis import Span
from translation.documents.fitting import TranslatedSentence, clean
from translation.documents.layout import Placed
from translation.documents.matching import stretch
from translation.documents.runs import TOKEN, Block, State, Tag, Target

_SENTENCE_END = re.compile(r"(?<=[.!?؟…])\s+")


def as_sentence(block: Placed, target: Target) -> TranslatedSentence:
    """The whole block's translation, with the source's markers for its inline tags."""
    unused: dict[object, deque[str]] = defaultdict(deque)
    for run in block.runs:
        if run.thing is not None and not run.text.isspace():
            unused[_key(run.thing)].append(run.text)
    runs = []
    for run in target:
        if run.thing is not None and run.text == TOKEN:
            markers = unused[_key(run.thing)]
            own = run.thing if isinstance(run.thing, str) else ""
            run = replace(run, text=markers.popleft() if markers else own)
        runs.append(run)
    english, translated = _under_tags(block.runs), _under_tags(runs)
    return TranslatedSentence(
        block.span.start,
        block.span.end,
        clean("".join(run.text for run in runs)),
        {english[tag]: words for tag, words in translated.items() if tag in english},
        edited=target.state >= State.EDITED,
        confirmed=target.state == State.CONFIRMED,
    )


def _key(thing: object) -> object:
    return tuple(thing) if isinstance(thing, list) else thing


def _under_tags(runs: Block) -> dict[Tag, str]:
    edges: dict[Tag, list[int]] = defaultdict(list)
    position = 0
    for run in runs:
        for tag in run.tags:
            edges[tag] += [position, position + len(run.text)]
        position += len(run.text)
    text = "".join(run.text for run in runs)
    return {tag: stretch(text, Span(found[0], found[-1])) for tag, found in edges.items()}


def with_edits(
    existing: TranslatedSentence, sentences: Sequence[TranslatedSentence]
) -> list[TranslatedSentence]:
    """A block's sentences, of which some are edited, with as much of its translation as can stay.

    That takes a translation that has as many sentences as the block.
    """
    parts = _SENTENCE_END.split(existing.translation)
    result = []
    for n, sentence in enumerate(sentences):
        if not sentence.edited and len(parts) == len(sentences):
            sentence = replace(
                existing, start=sentence.start, end=sentence.end, translation=parts[n]
            )
        result.append(replace(sentence, phrases={**sentence.phrases, **existing.phrases}))
    return result
