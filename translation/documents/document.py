"""A file as one text to translate, and the way back."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PureWindowsPath

from expansion.core.analysis import Span
from translation.core.languages import Language
from translation.core.literals import has_prose
from translation.documents import limits, messages, written_tags
from translation.documents.existing import as_sentence, with_edits
from translation.documents.fitting import TranslatedSentence, clean
from translation.documents.formats import Format, format_of
from translation.documents.layout import Placed, lay_out, marked_spans, translate_block, within
from translation.documents.limits import DocumentError
from translation.documents.matching import stretch, word_list
from translation.documents.runs import Block, Parsed, Target, count, words_of


class _Reading:
    """One parse of a file. Writing uses it up."""

    def __init__(self, kind: Format, data: bytes, old: bool) -> None:
        self.parsed: Parsed = (kind.parse_old if old and kind.parse_old else kind.parse)(data)
        blocks = list(self.parsed.blocks)
        limits.check_characters(sum(len(words_of(block)) for block in blocks))
        if kind.bilingual and not old:
            blocks = [written_tags.paired(block) for block in blocks]
        #: The numbers of the blocks that are ICU messages.
        self.messages: set[int] = set()
        self.left, damaged = list(self.parsed.left), 0
        for number, block in enumerate(() if old else tuple(blocks)):
            try:
                if "{" in words_of(block) and (message := messages.read(block)):
                    blocks[number] = message
                    self.messages.add(number)
            except ValueError:
                blocks[number], damaged = [], damaged + 1
        if damaged:
            self.left.append(f"Not translated: {count(damaged, 'ICU message')} with a stray brace.")
        self.text, self.placed = lay_out(blocks)

    def existing(self, language_code: str) -> dict[int, tuple[Placed, TranslatedSentence]]:
        """By the number of its block, each translation and the source that an edit is fitted to."""
        targets, found = self.parsed.existing(language_code), {}
        for block in self.placed:
            if (target := targets.get(block.number)) is not None:
                if block.number in self.messages:
                    # A finished message is shown and edited whole, with its syntax.
                    source = lay_out([messages.whole(self.parsed.blocks[block.number])])[1][0]
                    block = replace(block, runs=source.runs)
                    target = Target(messages.whole(target), target.state)
                else:
                    target = Target(written_tags.paired(target, block.runs), target.state)
                found[block.number] = block, as_sentence(block, target)
        return found


@dataclass(frozen=True)
class Document:
    #: All that is to be translated, in reading order, with blank lines between blocks.
    text: str = field(repr=False)
    #: The stretches of `text` under inline markup that covers only part of a block.
    phrases: Sequence[Span] = field(repr=False)
    #: Sentences for the user that name what is not translated.
    left: Sequence[str]
    #: The stretches of `text` that are reviewers' comments.
    comments: Sequence[Span] = field(repr=False)
    #: Where `text` has a marker such as `[X1X]` that stands for inline code, a picture or a tag.
    markers: frozenset[int] = field(repr=False)
    #: The definitions that markup hides from `text`, for the expander's `context`.
    context: str = field(repr=False)
    _name: PureWindowsPath
    _format: Format = field(repr=False)
    _data: bytes = field(repr=False)
    _old: bool = field(repr=False)
    #: The parse that gave the text, until the first `write` takes it.
    _unused: list[_Reading] = field(repr=False, compare=False)

    @property
    def media_type(self) -> str:
        return self._format.media_type

    def output_name(self, language_code: str) -> str:
        extension = self._format.output_extension or self._name.suffix.lower()
        return f"{self._name.stem}.{language_code}{extension}"

    @cached_property
    def _edges(self) -> list[tuple[int, int]]:
        return sorted((edge, n) for n, s in enumerate(self.phrases) for edge in (s.start, s.end))

    def stretches(self, start: int, end: int) -> list[str]:
        """What to translate alone, besides this sentence, so that its markup finds its place."""
        low = bisect_right(self._edges, start, key=lambda edge: edge[0])
        high = bisect_left(self._edges, end, key=lambda edge: edge[0])
        if low >= high:
            return []
        sentence = self.text[start:end]
        spans = (self.phrases[n] for _, n in self._edges[low:high])
        found = (stretch(sentence, Span(span.start - start, span.end - start)) for span in spans)
        whole = word_list(sentence)
        return [
            text for text in dict.fromkeys(found) if has_prose(text) and word_list(text) != whole
        ]

    def _reading(self) -> _Reading:
        if not self._unused:
            self._unused.append(_Reading(self._format, self._data, self._old))
        return self._unused[0]

    def existing(self, language_code: str) -> Mapping[Span, str]:
        """The file's own finished translations, each of a whole block, with its markers."""
        return {Span(s.start, s.end): s.translation for s in self.merged([], language_code)}

    def merged(
        self, sentences: Sequence[TranslatedSentence], language_code: str
    ) -> list[TranslatedSentence]:
        """The sentences as `write` would use them: the file's own win, except over an edit."""
        ordered = sorted(sentences, key=lambda sentence: sentence.start)
        if not self._format.bilingual:
            return ordered
        by_start = {sentence.start: sentence for sentence in ordered}
        for block, existing in self._reading().existing(language_code).values():
            own = [by_start.pop(sentence.start) for sentence in within(block, ordered)]
            kept = with_edits(existing, own) if any(s.edited for s in own) else [existing]
            by_start |= {sentence.start: sentence for sentence in kept}
        return [by_start[start] for start in sorted(by_start)]

    def write(self, sentences: Sequence[TranslatedSentence], language: Language) -> bytes:
        """The file with these sentences replaced. The others stay English."""
        reading = self._reading()
        self._unused.clear()
        ordered = sorted(sentences, key=lambda sentence: sentence.start)
        existing = reading.existing(language.code)
        translated: list[Target | None] = [None] * len(reading.parsed.blocks)
        for block in reading.placed:
            number, own = block.number, within(block, ordered)
            is_message = number in reading.messages
            if number in existing:
                if not any(sentence.edited for sentence in own):
                    continue
                source, before = existing[number]
                own = with_edits(before, own)
                if is_message and (own[0].start, own[0].end) == (before.start, before.end):
                    block, own, is_message = *_alone(source.runs, own[0]), False
            target = translate_block(block, own, language)
            if target and is_message:
                target[:] = messages.write(target, language)
            if target and self._format.bilingual:
                target[:] = list(written_tags.as_written(target))
            translated[number] = target
        return reading.parsed.write(translated, language)


def _alone(runs: Block, sentence: TranslatedSentence) -> tuple[Placed, list[TranslatedSentence]]:
    """A block that is all one sentence."""
    length = sum(len(run.text) for run in runs)
    return Placed(0, runs, 0, Span(0, length)), [replace(sentence, start=0, end=length)]


def read(data: bytes, filename: str, text: str = "") -> Document:
    """Raises DocumentError. The same bytes and name always give the same document.

    A stored job passes its `text`. Version 0.1 read some syntax as words, and a file that it
    stored is read in that way again, so that the job's sentences and edits still fit.
    """
    # This kind of path drops the folders of Windows and of other systems alike.
    name = PureWindowsPath(clean(filename))
    limits.check_megabytes(len(data), limits.MAX_BYTES)
    kind = format_of(data, name.suffix.lower())
    if not data:
        raise DocumentError("This file is empty.")
    for old in (False, True) if text else ():
        with suppress(DocumentError):
            if (document := _read(data, name, kind, old=old)).text == text:
                return document
    document = _read(data, name, kind, old=False)
    if not document.text:
        raise DocumentError(" ".join(["This file has no text to translate.", *document.left]))
    return document


def _read(data: bytes, name: PureWindowsPath, kind: Format, *, old: bool) -> Document:
    data, left = kind.convert(data, old) if kind.convert else (data, [])
    reading = _Reading(kind, data, old)
    placed = reading.placed
    return Document(
        reading.text,
        tuple(dict.fromkeys(span for block in placed for span in marked_spans(block))),
        (*left, *reading.left),
        tuple(block.span for block in placed if block.number in reading.parsed.comments),
        frozenset(start for block in placed for start in block.markers),
        "\n".join(
            f"*[{short.strip()}]: {' '.join(long.split())}"
            for short, long in dict.fromkeys(reading.parsed.defined)
        ),
        name,
        kind,
        data,
        old,
        [reading],
    )
