"""Text as it was meant, where a PDF has left ligatures and line-end hyphens in it."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from expansion.core.analysis import Span
from expansion.core.text.lexicon import usage

_LIGATURE = re.compile("[ﬀ-ﬆ]")
_LINE_END_HYPHEN = re.compile(r"[-‐\xad](?<=[^\W_].)[ \t]?\r?\n[ \t]*+(?=([^\W_]{1,40}))")
_WORD_BEFORE = re.compile(r"[^\W_]+\Z")
#: Their hyphen stays, though the word is also written without: `non-governmental`.
_PREFIXES = ("non", "self", "anti", "ex", "post", "cross", "well")


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    new: str


def typesetting(text: str) -> Iterator[Edit]:
    """The edits that turn `Ofﬁce` into `Office`, and join a word that a line's end divides."""
    for ligature in () if text.isascii() else _LIGATURE.finditer(text):
        yield Edit(*ligature.span(), unicodedata.normalize("NFKC", ligature[0]))
    for hyphen in _LINE_END_HYPHEN.finditer(text):
        before = _WORD_BEFORE.search(text, max(0, hyphen.start() - 40), hyphen.start())
        if before and hyphen[1] not in ("and", "or"):  # `pre-` and `post-war`
            one_word = hyphen[0][0] == "\xad" or _is_one_word(before[0], hyphen[1])
            yield Edit(*hyphen.span(), "" if one_word else "-")


def _is_one_word(first: str, second: str) -> bool:
    first, second = (unicodedata.normalize("NFKC", part) for part in (first, second))
    if first.isupper() and second.isupper():
        return usage(first + second).upper >= 5
    if not (second.isalpha() and second.islower() and first[-1].islower()):
        return False
    if usage(first + second).is_word:
        return first.lower() not in _PREFIXES or not usage(second).is_word
    return not (usage(first).is_word and usage(second).is_word)


class Edited:
    """A text after some edits, and the way between its offsets and the original's."""

    def __init__(self, original: str, edits: Iterable[Edit]) -> None:
        """An edit that overlaps an earlier one is left out."""
        self._old: list[Span] = []
        self._new: list[Span] = []
        pieces, done, length = [], 0, 0
        for edit in sorted(edits, key=lambda edit: edit.start):
            if edit.start >= done:
                pieces += [original[done : edit.start], edit.new]
                start = length + edit.start - done
                done, length = edit.end, start + len(edit.new)
                self._old.append(Span(edit.start, edit.end))
                self._new.append(Span(start, length))
        self.text = "".join(pieces) + original[done:]

    def original(self, span: Span) -> Span:
        """Where a stretch of the edited text was. What was removed at its edges stays outside."""
        return _carried(span, self._new, self._old)

    def edited(self, span: Span) -> Span:
        return _carried(span, self._old, self._new)


def _carried(span: Span, source: list[Span], target: list[Span]) -> Span:
    start, end = span.start, span.end
    if (n := bisect_right(source, start, key=lambda edit: edit.start) - 1) >= 0:
        start = target[n].start if start < source[n].end else start + target[n].end - source[n].end
    if (n := bisect_left(source, end, key=lambda edit: edit.start) - 1) >= 0:
        end = target[n].end + max(end - source[n].end, 0)
    return Span(start, end)
