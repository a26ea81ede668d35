"""A file as one text to translate, and the way back."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PureWindowsPath

from expansion.core.analysis import Span
from translation.core.languages import Language
from translation.core.literals import has_prose
from translation.documents import limits
from translation.documents.fitting import TranslatedSentence, clean
from translation.documents.formats import Format, format_of
from translation.documents.layout import lay_out, marked_spans, translate_block
from translation.documents.limits import DocumentError
from translation.documents.matching import stretch, word_list
from translation.documents.runs import Block, words_of


@dataclass(frozen=True)
class Document:
    #: All that is to be translated, in reading order, with blank lines between blocks.
    text: str = field(repr=False)
    #: The stretches of `text` under inline markup that covers only part of a block.
    phrases: Sequence[Span] = field(repr=False)
    #: Sentences for the user that name what is not translated.
    left: Sequence[str]
    _name: PureWindowsPath
    _format: Format = field(repr=False)
    _data: bytes = field(repr=False)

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

    def write(self, sentences: Sequence[TranslatedSentence], language: Language) -> bytes:
        """The file with these sentences replaced. The others stay English."""
        parsed = self._format.parse(self._data)
        ordered = sorted(sentences, key=lambda sentence: sentence.start)
        translated: list[Block | None] = [None] * len(parsed.blocks)
        for block in lay_out(parsed.blocks)[1]:
            translated[block.number] = translate_block(block, ordered, language)
        return parsed.write(translated, language)


def read(data: bytes, filename: str) -> Document:
    """Raises DocumentError. The same bytes and name always give the same document."""
    # This kind of path drops the folders of Windows and of other systems alike.
    name = PureWindowsPath(clean(filename))
    limits.check_megabytes(len(data), limits.MAX_BYTES)
    kind = format_of(data, name.suffix.lower())
    if not data:
        raise DocumentError("This file is empty.")
    data, left = kind.convert(data) if kind.convert else (data, [])
    parsed = kind.parse(data)
    limits.check_characters(sum(len(words_of(block)) for block in parsed.blocks))
    text, placed = lay_out(parsed.blocks)
    left = [*left, *parsed.left]
    if not text:
        raise DocumentError(" ".join(["This file has no text to translate.", *left]))
    phrases = tuple(dict.fromkeys(span for block in placed for span in marked_spans(block)))
    return Document(text, phrases, tuple(left), name, kind, data)
