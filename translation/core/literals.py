"""Tokens that must pass through an engine unchanged: `[X7X]` markers, URLs and e-mail addresses."""

import re
from dataclasses import dataclass

from expansion.core.analysis import Span
from translation.core import placeholders
from translation.core.languages import Language

MARKER = re.compile(r"\[X\d+X\]")
LITERAL = re.compile(
    rf"(?:{MARKER.pattern})+"
    rf"|\b(?:(?i:https?|ftp)://|www\.)(?:(?!{MARKER.pattern})[^\s<>\"“”])+(?<![.,;:!?)\]'’])"
    r"|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
)


@dataclass(frozen=True)
class Shielded:
    source: str
    #: What the engine gets: the source with a placeholder for each literal.
    text: str
    masks: tuple[tuple[str, Span], ...]


def has_prose(source: str) -> bool:
    return any(map(str.isalpha, LITERAL.sub("", source)))


def shield(source: str, template: str) -> Shielded:
    spans = [Span(*match.span()) for match in LITERAL.finditer(source)]
    if not spans:
        return Shielded(source, source, ())
    chosen = placeholders.choose(template, source, len(spans))
    names = iter(chosen)
    # An engine copies a placeholder reliably only when it is a word of its own.
    text = " ".join(LITERAL.sub(lambda _: f" {next(names)} ", source).split())
    text = re.sub(r" (?=[.,;:!?)](?: |$))", "", text)
    return Shielded(source, text, tuple(zip(chosen, spans, strict=True)))


def restore(shielded: Shielded, output: str, template: str, language: Language) -> str:
    """The output with each literal exactly once. A lost one goes where the source had it."""
    if not shielded.masks:
        return output
    source = shielded.source
    names = [name for name, _ in shielded.masks]
    if output.strip() and set(output.split()) <= set(names):
        # English is better than markers with no words between them.
        return source
    located = placeholders.locate(names, output)
    places = [spans[0] if spans else None for spans in located]
    edits = [(span, -1) for spans in located for span in spans[1:]]
    for i, (_, span) in enumerate(shielded.masks):
        earliest = max((p.end for p in places[:i] if p), default=0)
        latest = min((p.start for p in places[i + 1 :] if p), default=len(output))
        place = places[i] = places[i] or _guess(source, span, output, earliest, latest)
        edits.append((place, i))

    def clean(stretch: str) -> str:
        # The mentions' own placeholders are in the source, so they are spared.
        spared = placeholders.locate(placeholders.present(template, source), stretch)
        return (
            stretch
            if any(spared)
            else placeholders.without_debris(stretch, template, source, language)
        )

    result, position, glued = "", 0, False
    for place, i in sorted(edits, key=lambda edit: (edit[0].start, edit[0].end, edit[1])):
        gap = clean(output[position : place.start])
        result += gap.lstrip() if glued else gap
        position, glued = max(position, place.end), False
        if i >= 0:
            span = shielded.masks[i][1]
            left, right = source[span.start - 1 : span.start], source[span.end : span.end + 1]
            # A marker that hugs a word on one side is a tag, and hugs the translated word too.
            if left.strip() and not right.isalnum():
                result = result.rstrip()
            elif left.isspace() and result and not result[-1].isspace():
                result += " "
            glued = right.isalnum() and not left.isalnum()
            result += source[span.start : span.end]
            if right.isspace() and output[position : position + 1].isalnum():
                result += " "
    rest = clean(output[position:])
    return " ".join((result + (rest.lstrip() if glued else rest)).split())


def _guess(source: str, span: Span, output: str, earliest: int, latest: int) -> Span:
    """The gap between words that is as far along as the literal was, between its neighbours."""
    before, after = (len(LITERAL.sub("", s)) for s in (source[: span.start], source[span.end :]))
    aim = len(output) * before / (before + after)
    end = len(output.rstrip(".!?؟ ")) if after else len(output)
    gaps = {0, end} | {m.end() for m in re.finditer(" (?![0-9])", output)}
    allowed = [gap for gap in sorted(gaps) if earliest <= gap <= latest] or [earliest]
    position = min(allowed, key=lambda gap: abs(gap - aim))
    return Span(position, position)
