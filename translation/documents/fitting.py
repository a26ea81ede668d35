"""Putting a sentence's markup back on its translation, which was made without it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, takewhile

from expansion.core.analysis import Span
from translation.core.languages import Language
from translation.core.literals import MARKER
from translation.documents import spelling
from translation.documents.matching import UNIT, find, is_word, stretch, word_list
from translation.documents.runs import Block, Run, State, Tag, by_tag

#: How many units from its expected place a phrase is looked for. It keeps the time linear.
REACH = 60
#: A phrase that matches this well has been found.
SURE = 0.8
#: The last dot of `U.S.` is no punctuation.
_DOTTED = re.compile(r"(?<=\.[A-Za-z])\.$")
_FORBIDDEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffe\uffff]")
_SPACES = re.compile(r"[^\S\xa0\u202f]+")


@dataclass(frozen=True)
class TranslatedSentence:
    start: int
    end: int
    translation: str
    #: The translations of the stretches that `Document.stretches` asks for.
    phrases: Mapping[str, str] = field(default_factory=dict)
    #: The translator wrote it, so it replaces even a translation that the file came with.
    edited: bool = False
    #: The translator has checked it.
    confirmed: bool = False

    @property
    def state(self) -> State:
        if not clean(self.translation):
            return State.UNFINISHED
        return State.CONFIRMED if self.confirmed else State.EDITED if self.edited else State.DRAFT


@dataclass(frozen=True)
class _Marked:
    """A tag, what it covers in the source, and where that suggests that it goes."""

    tag: Tag
    runs: Block
    span: Span
    guess: range
    first: bool
    last: bool


def clean(text: str) -> str:
    """On one line, and without the characters that XML and UTF-8 forbid."""
    return _SPACES.sub(" ", _FORBIDDEN.sub("", text)).strip()


def fit(
    runs: Block,
    sentence: TranslatedSentence,
    language: Language,
    before: tuple[Tag, ...],
    after: tuple[Tag, ...],
) -> Block:
    """The translation as runs. Tags that go on `before` or `after` it stay in one piece."""
    source = "".join(run.text for run in runs)
    if sentence.translation == source or not clean(sentence.translation):
        return runs
    text = with_markers(clean(sentence.translation), _tokens(runs), source) or source
    runs, spellings = spelling.take(runs, before + after)
    if all(run.thing is None and run.tags == runs[0].tags for run in runs):
        result = [Run(text, runs[0].tags)]
    else:
        fitting = _Fitting(runs, source, text, sentence.phrases, language, before, after)
        fitting.place(runs, 0, Span(0, len(source)), range(len(fitting.units)))
        result = fitting.result()
    return spelling.put_back(result, spellings) if spellings else result


def _tokens(runs: Block) -> dict[str, Run]:
    return {run.text: run for run in runs if run.thing is not None and run.text.strip()}


def with_markers(text: str, tokens: Collection[str], source: str) -> str:
    """The translation with each of the sentence's tokens exactly once, whatever an edit did."""
    known, seen = set(MARKER.findall(source)), set()

    def once(match: re.Match[str]) -> str:
        keep = match[0] in known and not (match[0] in tokens and match[0] in seen)
        seen.add(match[0])
        return match[0] if keep else ""

    text = clean(MARKER.sub(once, text))
    lost = [m for m in MARKER.finditer(source) if m[0] in tokens and m[0] not in seen]
    if not lost:
        return text
    words = [[word] for word in ["", *text.split(" ")]]
    for match in lost:
        share = match.start() / max(1, len(source) - len(match[0]))
        words[round(share * (len(words) - 1))].append(match[0])
    return clean(" ".join(word for group in words for word in group))


def _shared(one: tuple[Tag, ...], other: tuple[Tag, ...]) -> tuple[Tag, ...]:
    return tuple(a for a, _ in takewhile(lambda p: p[0] is p[1], zip(one, other, strict=False)))


class _Fitting:
    """Gives each unit of the translation its tags, from the outermost in."""

    def __init__(
        self,
        runs: Block,
        source: str,
        text: str,
        phrases: Mapping[str, str],
        language: Language,
        before: tuple[Tag, ...],
        after: tuple[Tag, ...],
    ) -> None:
        self.runs, self.source, self.text = runs, source, text
        self.phrases, self.language = phrases, language
        self.before, self.after = before, after
        self.spans = [Span(*match.span()) for match in UNIT.finditer(text)]
        self.units = [text[span.start : span.end] for span in self.spans]
        self.source_starts = [match.start() for match in UNIT.finditer(source)]
        self.tags: list[tuple[Tag, ...]] = [()] * len(self.units)
        #: Tags for which no word was left, by the unit that they come after.
        self.wordless: dict[int, Block] = defaultdict(list)

    def place(self, runs: Block, depth: int, span: Span, units: range) -> None:
        marked = self._marked(runs, depth, span, units)
        found = [self._find(item, span, units) for item in marked]
        free = bytearray(b"\1") * len(units)
        spare = len(units) - len(marked)
        order = sorted(
            range(len(marked)),
            # Of two good matches the longer goes first: UNDP's Arabic name holds the UN's.
            key=lambda n: (
                not (marked[n].first or marked[n].last),
                -min(found[n][0], SURE),
                -len(found[n][1]),
            ),
        )
        seam = units.stop - 1
        for n in order:
            item, window = marked[n], found[n][1]
            if not all(free[i - units.start] for i in window):
                score, other = self._find(item, span, units, free)
                window = other if score else window
            if item.last and not item.first:
                window = window[-max(1, spare + 1) :]
            elif not (item.first and item.last):
                window = window[: max(1, spare + 1)]
            window = window and _claim(free, units.start, window)
            spare -= len(window) - 1
            if not window:
                self.wordless[seam] += self._alone(item)
                continue
            if item.last and window.start > units.start:
                seam = window.start - 1
            self.tags[window.start : window.stop] = [item.runs[0].tags[: depth + 1]] * len(window)
            self.place(item.runs, depth + 1, item.span, window)

    def _marked(self, runs: Block, depth: int, span: Span, units: range) -> list[_Marked]:
        low, high = (bisect_left(self.source_starts, edge) for edge in (span.start, span.end))
        scale = len(units) / max(1, high - low)
        marked, end = [], span.start
        for tag, group in by_tag(runs, depth):
            start, end = end, end + sum(len(run.text) for run in group)
            if tag:
                a, b = (
                    round((bisect_left(self.source_starts, e) - low) * scale) for e in (start, end)
                )
                a = min(a, len(units) - 1)
                first, last = tag in self.before, tag in self.after
                guess = units[a : max(b, a + 1)]
                marked.append(_Marked(tag, group, Span(start, end), guess, first, last))
        return marked

    def _find(
        self, item: _Marked, outer: Span, units: range, free: bytearray | None = None
    ) -> tuple[float, range]:
        """How sure it is, and the units for a tag: among those that are `free`, if given."""
        own = stretch(self.source, item.span)
        if item.span == outer:
            return 2.0, units
        if not (word_list(own) or item.first or item.last):
            same = [n for n in _near(item.guess, units) if self.units[n] == own[:1]]
            nearest = min(same, key=lambda n: abs(n - item.guess.start), default=None)
            return 0.0, range(0) if nearest is None else range(nearest, nearest + 1)
        opens = not self._has_words(outer.start, item.span.start)
        closes = not self._has_words(item.span.end, outer.end)
        score, window = 0.0, item.guess
        if opens and closes:
            score, window = 2.0, units
        elif len(window) < 2 * REACH:
            aim, near = (window.start + window.stop) / 2, _near(window, units)
            words = {i: self.units[i] if not free or free[i - units.start] else "." for i in near}
            # Names and numbers are found as they are, and so is the `WHO` of `… (WHO)`.
            phrases = [self.phrases.get(own, own), own]
            if self.source[item.span.start - 1 : item.span.start] == "(":
                phrases.reverse()
            for phrase in dict.fromkeys(phrases):
                match = score < SURE and find(phrase, words, near, aim, self.language)
                if match and match[0] > score:
                    score, window = match
        window = self._with_signs(window, own, units, guessed=not score)
        return score, range(
            units.start if item.first else window.start, units.stop if item.last else window.stop
        )

    def _has_words(self, start: int, end: int) -> bool:
        return end - start > 20 or bool(word_list(self.source[start:end]))

    def _with_signs(self, window: range, own: str, units: range, guessed: bool) -> range:
        """The window with punctuation at an end only if the source has some there: `Note:`."""
        words = [i for i in window if is_word(self.units[i])]
        if guessed and not words and word_list(own):
            words = [i for i in (window.start - 1, window.stop) if i in units][:1]
        if not words:
            return window
        start, stop = words[0], words[-1] + 1
        signs = UNIT.findall(_DOTTED.sub("", own))
        for _ in takewhile(lambda unit: not is_word(unit), signs):
            start -= start > units.start and not is_word(self.units[start - 1])
        for sign in takewhile(lambda unit: not is_word(unit), reversed(signs)):
            following = self.units[stop] if stop < units.stop else ""
            # The apostrophe of `NGOs'` does not stand for the sentence's full stop.
            if following and not is_word(following) and not (sign in "'’" and following == "."):
                stop += 1
        inside = self.units[start:stop]
        if stop < units.stop and self.units[stop] == ")" and inside.count("(") > inside.count(")"):
            stop += 1
        return range(start, stop)

    def _alone(self, item: _Marked) -> Block:
        """A tag for which no word is left: a link brings its own words, others come empty."""
        result, end = [], item.span.start
        for link, group in groupby(item.runs, lambda run: [tag for tag in run.tags if tag.link]):
            runs = list(group)
            start, end = end, end + sum(len(run.text) for run in runs)
            own = stretch(self.source, Span(start, end))
            words = clean(MARKER.sub("", self.phrases.get(own, own)))
            result.append(Run(f" {words}" if link else "", runs[0].tags))
            result += [Run("", run.tags) for run in runs[1:]]
        return result

    def _anchors(self) -> dict[int, Block]:
        """Breaks and hidden things, in their order, by the unit that they come before."""
        gaps = [n for n in range(1, len(self.spans)) if self.spans[n - 1].end < self.spans[n].start]
        places = [self.spans[n].start for n in gaps]
        starts = accumulate((len(run.text) for run in self.runs), initial=0)
        anchors: dict[int, Block] = defaultdict(list)
        earliest, last = 0, None
        for run, start in zip(self.runs, starts, strict=False):
            if run.thing is None or run.text.strip():
                last = None
                continue
            if last is not None and not run.text:
                anchors[last].append(run)
                continue
            aim = len(self.text) * (start + 1) / len(self.source)
            near = bisect_left(places, aim)
            choices = range(max(earliest, near - 2), min(len(gaps), max(earliest, near) + 2))
            # A break reads best after a comma.
            costs = {
                n: abs(places[n] - aim) - 8 * (not is_word(self.units[gaps[n] - 1]))
                for n in choices
            }
            chosen = min(reversed(costs), key=costs.__getitem__, default=len(gaps))
            last = gaps[chosen] if costs else len(self.spans)
            anchors[last].append(run)
            earliest = chosen + bool(run.text)
        return anchors

    def result(self) -> Block:
        tokens, anchors = _tokens(self.runs), self._anchors()
        result: Block = []
        end = 0
        for n, (span, unit) in enumerate(zip(self.spans, self.units, strict=True)):
            between = _shared(result[-1].tags, self.tags[n]) if result else ()
            if span.start > end and not any(run.text for run in anchors[n]):
                result.append(Run(self.text[end : span.start], between))
            result += [replace(run, tags=between) for run in anchors[n]]
            result.append(Run(unit, self.tags[n], tokens[unit].thing if unit in tokens else None))
            result += self.wordless[n]
            end = span.end
        last = _shared(result[-1].tags, self.after)
        return result + [replace(run, tags=last) for run in anchors[len(self.spans)]]


def _near(window: range, units: range) -> range:
    return range(max(units.start, window.start - REACH), min(units.stop, window.stop + REACH))


def _claim(free: bytearray, offset: int, window: range) -> range:
    """Takes the window's first free stretch, or else the nearest free unit."""
    low, high = window.start - offset, window.stop - offset
    start = free.find(1, low, high)
    if start >= 0:
        taken = free.find(0, start, high)
        stop = high if taken < 0 else taken
    else:
        nearest = [n for n in (free.rfind(1, 0, low), free.find(1, high)) if n >= 0]
        if not nearest:
            return range(0)
        start = min(nearest, key=lambda n: abs(n - low))
        stop = start + 1
    free[start:stop] = bytes(stop - start)
    return range(start + offset, stop + offset)
