"""Cutting a text's sentences so that its list of abbreviations can be translated row for row."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from expansion.core.analysis import Definition, Span

_SYNTAX = " \t\r\n|*_"


def with_rows_apart(text: str, sentences: Sequence[Span], rows: Sequence[Definition]) -> list[Span]:
    """Each row's two forms become spans of their own, and what parts them is in no span."""
    forms: list[Span] = []
    for form in sorted((s for row in rows for s in (row.short, row.long)), key=lambda s: s.start):
        if not forms or forms[-1].end <= form.start:
            forms.append(form)
    others = (piece for sentence in sentences for piece in _outside(text, sentence, forms))
    return sorted([*forms, *others], key=lambda span: span.start)


def _outside(text: str, sentence: Span, forms: Sequence[Span]) -> Iterator[Span]:
    first = last = bisect_right(forms, sentence.start, key=lambda form: form.end)
    while last < len(forms) and forms[last].start < sentence.end:
        last += 1
    if first == last:
        yield sentence
        return
    starts = [sentence.start, *(form.end for form in forms[first:last])]
    ends = [*(form.start for form in forms[first:last]), sentence.end]
    for start, end in zip(starts, ends, strict=True):
        piece = text[start:end]
        if any(map(str.isalpha, piece)):
            yield Span(
                end - len(piece.lstrip(_SYNTAX + ".,;:–—")), start + len(piece.rstrip(_SYNTAX))
            )
