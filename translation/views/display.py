"""Text with markup. Everything that a user or an engine wrote is escaped here."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from translation.core.marks import Mark
from translation.core.recurring import renumbered
from translation.core.results import Candidate, Outcome
from translation.documents.bidi import STRETCH

METHODS = {
    "LT": "Leave and translate",
    "ETC": "Expand, translate in context",
    "ETOC": "Expand, translate out of context",
    "TT": "Transliterate",
    "MIX": "A method for each mention",
}
WORD = re.compile(r"[^\s.,،؛؟?!:;]+")
#: Comparing is quadratic at worst, so longer sentences are shown without differences.
MAX_WORDS_COMPARED = 600

Range = tuple[int, int]


def _join(pieces: Iterable[str]) -> SafeString:
    """For pieces that are escaped already."""
    return mark_safe("".join(pieces))


def with_marks(text: str, marks: Iterable[Mark], offset: int = 0) -> SafeString:
    """English text in which each mention opens its inspector."""
    pieces, done = [], 0
    for mark in marks:
        meaning = f"{mark.expansion}, {mark.label}" if mark.expansion else mark.label
        pieces += [
            escape(text[done : mark.start - offset]),
            format_html(
                '<mark class="mention {}" role="button" tabindex="0" aria-haspopup="dialog" '
                'data-start="{}" title="{}" aria-label="{}: {}">{}</mark>',
                *(mark.state, mark.start, meaning, mark.text, meaning, mark.text),
            ),
        ]
        done = mark.end - offset
    return _join([*pieces, escape(text[done:])])


def isolated(text: str, rtl: bool) -> SafeString:
    """Latin words and numbers set apart by markup, so that a copy has no control characters."""
    pieces, done = [], 0
    for run in STRETCH.finditer(text) if rtl else ():
        pieces += [escape(text[done : run.start()]), format_html("<bdi>{}</bdi>", run[0])]
        done = run.end()
    return _join([*pieces, escape(text[done:])])


def highlighted(text: str, ranges: Iterable[Range], rtl: bool) -> SafeString:
    runs = [run.span() for run in STRETCH.finditer(text)] if rtl else []
    merged: list[Range] = []
    for start, end in sorted(ranges):
        # Half of a Latin run in an isolate of its own would change places with the other half.
        touched = [(start, end), *(run for run in runs if run[0] < end and start < run[1])]
        start, end = min(run[0] for run in touched), max(run[1] for run in touched)
        if merged and not text[merged[-1][1] : start].strip():
            earlier = merged.pop()
            start, end = earlier[0], max(end, earlier[1])
        merged.append((start, end))
    pieces, done = [], 0
    for start, end in merged:
        pieces += [
            isolated(text[done:start], rtl),
            format_html('<mark class="changed">{}</mark>', isolated(text[start:end], rtl)),
        ]
        done = end
    return _join([*pieces, isolated(text[done:], rtl)])


def differences(text: str, baseline: str) -> list[Range]:
    """The words of `text` that `baseline` lacks: whole ones, as markup breaks Arabic joining."""
    words = list(WORD.finditer(text))
    if len(words) > MAX_WORDS_COMPARED:
        return []
    matcher = SequenceMatcher(None, WORD.findall(baseline), [w[0] for w in words], autojunk=False)
    return [
        (words[first].start(), words[last - 1].end())
        for change, _, _, first, last in matcher.get_opcodes()
        if change in ("replace", "insert")
    ]


def changes(old: str, new: str) -> SafeString:
    """A remembered sentence, with what has gone struck out and what is new underlined."""
    before, after = (re.findall(r"\w+|\s+|.", renumbered(text, text)) for text in (old, new))
    if len(after) > 2 * MAX_WORDS_COMPARED:
        return escape(old)
    pieces = []
    for change, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        gone, come = "".join(before[a:b]), "".join(after[c:d])
        if change == "equal":
            pieces.append(escape(gone))
        else:
            both = (("del", gone), ("ins", come))
            pieces += (format_html("<{0}>{1}</{0}>", tag, text) for tag, text in both if text)
    return _join(pieces)


@dataclass(frozen=True)
class Column:
    """A candidate beside the others."""

    candidate: Candidate
    name: str
    source: SafeString
    text: SafeString
    #: Its LM score against the sentence's best, from 0 to 1.
    bar: float


def columns(outcome: Outcome, rtl: bool, *, per_token: bool) -> Sequence[Column]:
    """Each candidate is compared with LT, and LT with the one chosen instead of it, or with ETC."""

    def lm(candidate: Candidate) -> float:
        score = candidate.lm_per_token if per_token else candidate.lm_score
        return (score or 0.0) if candidate.text else 0.0

    by_method = {candidate.method: candidate for candidate in outcome.candidates}
    lt = by_method["LT"]
    rival = by_method.get("ETC" if outcome.choice == "LT" else outcome.choice, lt)
    best = max(filter(None, map(lm, outcome.candidates)), default=0.0)
    return [
        Column(
            c,
            METHODS[c.method],
            highlighted(c.source, differences(c.source, lt.source), rtl=False),
            highlighted(c.text, differences(c.text, (rival if c is lt else lt).text), rtl),
            bar=best / lm(c) if lm(c) else 0.0,
        )
        for c in outcome.candidates
    ]
