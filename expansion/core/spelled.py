"""Finding the terms that a text writes out in words, such as `cash transfer`."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from breame.spelling import get_american_spelling

from expansion.core.analysis import Analysis, Mention, Reading
from expansion.core.glossary import Expansion
from expansion.core.mining.number import LATIN_PLURAL, singular
from expansion.core.variants import signature

#: The letters at a term's start by which the glossary narrows its search.
BEGINNING = 3
_WORD = re.compile(r"[^\W_]+(?:['’](?!s\b)[^\W_]+)?[+#]*|&")
#: What may stand between two words of a term, unless the term itself has something else there.
_GAP = re.compile(r"[-‑]|[^\S\n]+|[^\S\n]*\n[^\S\n]*")
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?= \w)")
#: Plurals that `signature` does not see through.
_IRREGULAR = re.compile(
    r"(?i)(?:children|(?<![iuy])(?<!do)(?<!^ye)men|feet|teeth|mice|geese|criteria|phenomena"
    rf"|(?:ly|cri|gno|the)ses|(?:kni|wi|hal|shel|cal|thie)ves|{LATIN_PLURAL})$"
)
_ARTICLE = re.compile(r"(?i)^the (?=\S+ )")


def beginnings(text: str) -> set[str]:
    """With "the", because a glossary's term may start with it where the text's does not."""
    starts = (match.start() for match in _WORD.finditer(text))
    return {"the", *(text[start : start + BEGINNING].lower() for start in starts)}


@lru_cache(maxsize=50_000)
def _forms(word: str) -> tuple[str, str]:
    """The word in one spelling, and without its plural ending."""
    return get_american_spelling(word.casefold().replace("&", "and")), stem(word)


def stem(word: str) -> str:
    """The same for a word's singular and its plural."""
    return signature(singular(word) if _IRREGULAR.search(word) else word)


class _Sought:
    def __init__(self, wording: str, expansion: Expansion) -> None:
        wording = _ARTICLE.sub("", wording)
        self.expansion = expansion
        self.words = _WORD.findall(wording)
        self.gaps = [gap.replace("’", "'") for gap in _WORD.split(wording)[1:-1]]

    def at(self, text: str, words: Sequence[re.Match[str]]) -> Mention | None:
        if len(words) < len(self.words):
            return None
        plural = False
        for own, found in zip(self.words, words, strict=False):
            (spelled, own_stem), (met, its_stem) = _forms(own), _forms(found[0])
            regular = met.endswith("s") and not spelled.endswith("s")
            plural |= (more := met != spelled and (regular or bool(_IRREGULAR.search(found[0]))))
            if met != spelled and not (more and own_stem == its_stem):
                return None
            # `March` is no `march`, and `WHO` no `who`. A plain term's first capital says nothing.
            name = self.expansion.abbreviation and len(self.words) == 1 and own[0].isupper()
            if (name or own[1:].isupper()) and found[0].islower():
                return None
        for own, before, after in zip(self.gaps, words, words[1:], strict=False):
            gap = text[before.end() : after.start()].replace("’", "'")
            if gap != own and not _GAP.fullmatch(gap):
                return None
        start, end = words[0].start(), words[len(self.words) - 1].end()
        possessive = _POSSESSIVE.match(text, end)
        end = possessive.end() if possessive else end
        name = self.expansion.text
        return Mention(start, end, text[start:end], name, plural, bool(possessive), True)


def _find(text: str, expansions: Iterable[Expansion]) -> Iterator[tuple[Mention, Expansion]]:
    """At each place the longest term, and of two as long the one that is listed first."""
    # By the stems of all the words, so that thousands of terms may begin alike.
    sought: dict[tuple[str, ...], list[_Sought]] = defaultdict(list)
    lengths: dict[str, set[int]] = defaultdict(set)
    for expansion in expansions:
        for wording in (expansion.text, *expansion.aliases):
            term = _Sought(wording, expansion)
            if stems := tuple(_forms(word)[1] for word in term.words):
                sought[stems].append(term)
                lengths[stems[0]].add(len(stems))
    words, done = list(_WORD.finditer(text)) if sought else [], 0
    for n, word in enumerate(words):
        if word.start() < done:
            continue
        for length in sorted(lengths.get(_forms(word[0])[1], ()), reverse=True):
            run = words[n : n + length]
            terms = sought.get(tuple(_forms(each[0])[1] for each in run), ())
            met = [(m, term.expansion) for term in terms if (m := term.at(text, run))]
            if met:
                # With both "good" and "goods" in the glossary, "goods" is not a plural.
                mention, expansion = min(met, key=lambda pair: pair[0].plural)
                done = mention.end
                yield mention, expansion
                break


def with_spelled_out(analysis: Analysis, expansions: Iterable[Expansion]) -> Analysis:
    """With a reading for each place where the text has the words of one of these expansions.

    One that has an abbreviation in it, as `GDP deflator` does, takes the place of that mention.
    """
    stated = [d.whole for d in analysis.definitions if d.whole != d.long and not d.listed]
    taken = {i for span in stated for i in range(span.start, span.end)}
    taken |= {i for row in analysis.listed for i in range(row.short.start, row.short.end)}
    readings = {r.mention.start: r for r in analysis.readings}
    inside = {
        i: r.mention for r in analysis.readings for i in range(r.mention.start, r.mention.end)
    }
    ends = [sentence.end for sentence in analysis.sentences]
    for mention, expansion in _find(analysis.text, expansions):
        places = range(mention.start, mention.end)
        covered = {inside[i] for i in places if i in inside}
        crossed = any(m.start < mention.start or m.end > mention.end for m in covered)
        same = any((m.start, m.end) == (mention.start, mention.end) for m in covered)
        split = bisect_left(ends, mention.start + 1) != bisect_left(ends, mention.end)
        if not (crossed or same or split) and taken.isdisjoint(places):
            for inner in covered:
                del readings[inner.start]
            readings[mention.start] = Reading(mention, expansion, 1.0, "defined")
    return replace(analysis, readings=tuple(readings[start] for start in sorted(readings)))


def abbreviations_only(analysis: Analysis) -> Analysis:
    return replace(
        analysis,
        readings=tuple(r for r in analysis.readings if not r.mention.spelled_out),
        dismissed=tuple(m for m in analysis.dismissed if not m.spelled_out),
    )
