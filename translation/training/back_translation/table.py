"""The English for runs of Arabic tokens, counted in aligned pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log10

from translation.training.alignment import Words, align
from translation.training.phrases import Phrase
from translation.training.slots import FUNCTION_WORDS

LONGEST = 4
_LONGEST_ENGLISH = 6
_OPTIONS = 6
#: What the chance of the Arabic, given the English, weighs beside the opposite chance.
_BACKWARD = 0.6
#: Taken from every count, so that what was seen once is not certain.
_DISCOUNT = 0.6
#: An Arabic token that is commoner than this share of all may go untranslated.
_COMMON = 5e-4

#: For each Arabic phrase, its likeliest English, each with the logarithm of its merit.
Table = dict[Phrase, list[tuple[Phrase, float]]]


def learn_table(
    sentences: Sequence[tuple[Words, Words]], entries: Sequence[tuple[Words, Words]]
) -> Table:
    """Each pair is Arabic, then English. A dictionary's entries count whole."""
    counts: defaultdict[tuple[Phrase, Phrase], float] = defaultdict(float)
    uses = Counter(token for arabic, _ in sentences for token in arabic)
    least = _COMMON * uses.total()
    light = {token for token, count in uses.items() if count > least and len(token) < 4}
    aligned = align([*sentences, *entries], [1] * len(sentences) + [0.3] * len(entries))
    for (arabic, english), links in zip(sentences, aligned, strict=False):
        for found, share in _phrases(tuple(arabic), tuple(english), links, light):
            counts[found] += share
    for arabic, english in entries:
        if len(arabic) <= LONGEST:
            counts[tuple(arabic), tuple(english)] += 0.7
    totals: tuple[defaultdict[Phrase, float], ...] = defaultdict(float), defaultdict(float)
    for (arabic, english), count in counts.items():
        totals[0][arabic] += count
        totals[1][english] += count
    table: defaultdict[Phrase, list[tuple[Phrase, float]]] = defaultdict(list)
    for (arabic, english), count in counts.items():
        if count > 0.02 * totals[0][arabic] and (count > _DISCOUNT or len(arabic) == 1):
            sure = max(count - _DISCOUNT, count / 4)
            forward = log10(sure / (totals[0][arabic] + 1))
            backward = log10(sure / (totals[1][english] + 1))
            table[arabic].append((english, forward + _BACKWARD * backward))
    return {
        arabic: sorted(options, key=lambda option: -option[1])[:_OPTIONS]
        for arabic, options in table.items()
    }


def _phrases(
    arabic: Phrase, english: Phrase, links: Sequence[tuple[int, int]], light: set[str]
) -> Iterator[tuple[tuple[Phrase, Phrase], float]]:
    """Runs whose words are linked to each other and to no others. Only small words go unlinked."""
    targets: list[list[int]] = [[] for _ in arabic]
    sources: list[list[int]] = [[] for _ in english]
    for i, j in links:
        targets[i].append(j)
        sources[j].append(i)
    free = [
        not linked and word in FUNCTION_WORDS for linked, word in zip(sources, english, strict=True)
    ]
    for start in range(len(arabic)):
        reached: list[int] = []
        for end in range(start + 1, min(start + LONGEST, len(arabic)) + 1):
            if not targets[end - 1] and arabic[end - 1] not in light:
                break
            reached += targets[end - 1]
            if not reached:
                if end == start + 1:
                    yield (arabic[start:end], ()), 0.5
                continue
            low, high = min(reached), max(reached) + 1
            if high - low > _LONGEST_ENGLISH:
                break
            if all(
                start <= sources[j][0] and sources[j][-1] < end if sources[j] else free[j]
                for j in range(low, high)
            ):
                lows = [low - n for n in range(min(low, 2) + 1) if all(free[low - n : low])]
                highs = [high, high + 1] if high < len(english) and free[high] else [high]
                for first in lows:
                    for last in highs:
                        share = 1 / (len(lows) * len(highs))
                        yield (arabic[start:end], english[first:last]), share
