"""Finding a phrase's own translation among the words of its sentence's translation."""

from collections.abc import Mapping
from functools import lru_cache

import regex
from rapidfuzz.fuzz import ratio

from expansion.core.analysis import Span
from expansion.core.text.words import TOOL_WORDS
from translation.core.languages import Language
from translation.core.languages.base import fold, word_set
from translation.core.literals import LITERAL, MARKER

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{_UNSPACED}]]"
#: What markup never splits: a token, an address, a number, a word with its prefixes, or a sign.
UNIT = regex.compile(
    rf"{MARKER.pattern}|{LITERAL.pattern}|{_LETTER}+(?:(?<=\d)[.,]\d+)*|\S", regex.V1
)
_WORD_START = regex.compile(rf"(?r){_LETTER}*$", regex.V1)
_WORD_END = regex.compile(rf"{_LETTER}*", regex.V1)
_ARABIC = regex.compile(r"\p{Arabic}")
#: The article with what precedes it, the prefix of the tenth verb form, and long vowels.
_NO_ROOT = regex.compile("^[وف]?(?:[بك]?ال|لل)?(?:[اميتن]ست)?|[اويءة]")
#: Arabic prepositions and particles, which seldom begin or end a marked phrase.
_PARTICLES = word_set("في من على إلى عن مع أن إن أو ثم حتى بين عند بعد قبل التي الذي هو هي")
LONGEST_WORD = 40
#: Spellings at least this alike, of 100, count as forms of one word.
ALIKE = 75
#: A window of words that scores less is no better than a guess by position.
ENOUGH = 0.3


def stretch(sentence: str, span: Span) -> str:
    """The whole words that a span of the sentence touches."""
    start, end = max(span.start, 0), min(span.end, len(sentence))
    if sentence[start : start + 1].isalnum():
        before = _WORD_START.search(sentence[max(0, start - LONGEST_WORD) : start])
        start -= len(before.group()) if before else 0
    if sentence[end - 1 : end].isalnum():
        after = _WORD_END.match(sentence[end : end + LONGEST_WORD])
        end += len(after.group()) if after else 0
    return sentence[start:end].strip()


def is_word(unit: str) -> bool:
    return len(unit) > 1 or unit.isalnum()


def word_list(text: str) -> list[str]:
    return [unit for unit in UNIT.findall(text) if is_word(unit)]


@lru_cache(maxsize=50_000)
def _forms(word: str, language: Language) -> tuple[str, frozenset[str]]:
    folded = fold(word)
    return folded, frozenset(language.stems(folded, False))


def likeness(one: str, other: str, language: Language) -> float:
    if one == other:
        return 1.0
    if MARKER.match(one) or MARKER.match(other) or one.isdigit() != other.isdigit():
        return 0.0
    (a, a_stems), (b, b_stems) = _forms(one, language), _forms(other, language)
    if a == b:
        return 1.0
    if one.isdigit():
        return 0.0
    alike = ratio(a, b) / 100
    if any(len(stem) > 2 for stem in a_stems & b_stems):
        return 0.7 + 0.25 * alike
    if alike * 100 >= ALIKE and min(len(a), len(b)) > 3:
        return 0.9 * alike
    return 0.5 * _share_a_root(a, b)


def _share_a_root(one: str, other: str) -> bool:
    """Arabic makes its words of three consonants: أجبرت and مجبر both have ج ب ر."""
    a, b = (_NO_ROOT.sub("", word) for word in (one, other))
    if abs(len(a) - len(b)) > 2 or not _ARABIC.match(a):
        return False
    return any(a[n : n + 3] in b for n in range(len(a) - 2))


def _is_small(word: str, language: Language) -> bool:
    if word in _PARTICLES:
        return True
    if len(word) > 1 and word.isupper():
        return False  # WHO, IT
    return word.lower() in TOOL_WORDS.get(language.code, ()) or (len(word) < 3 and word.islower())


def find(
    phrase: str, units: Mapping[int, str], within: range, aim: float, language: Language
) -> tuple[float, range] | None:
    """The window of units that is most like the phrase, by F-measure; the nearest among equals."""
    wanted = word_list(phrase)
    weights = [0.2 if _is_small(word, language) else 1.0 for word in wanted]
    hits = {}
    for i in within:
        if is_word(units[i]):
            alike = [(likeness(word, units[i], language), n) for n, word in enumerate(wanted)]
            if found := sorted((pair for pair in alike if pair[0]), key=lambda pair: -pair[0]):
                hits[i] = found
    best: tuple[float, range, set[int]] = (ENOUGH, range(0), set())
    whole = sum(weights)
    for start in hits:
        used: set[int] = set()
        matched = size = 0.0
        for i in range(start, min(within.stop, start + 2 * len(wanted) + 2)):
            value, n = next((pair for pair in hits.get(i, ()) if pair[1] not in used), (0.0, -1))
            if not value:
                size += 1.0 if len(units[i]) > 2 else 0.3
                continue
            used.add(n)
            matched += value * weights[n]
            size += weights[n]
            distance = abs((start + i + 1) / 2 - aim) / len(within)
            if (score := 2 * matched / (whole + size) - 0.05 * distance) > best[0]:
                best = (score, range(start, i + 1), set(used))
    score, window, used = best
    if not window:
        return None
    # Words of the phrase that the sentence put differently are probably next to the others.
    start, stop = window.start, window.stop
    before, after = weights[: min(used)].count(1.0), weights[max(used) + 1 :].count(1.0)
    for n in range(min(len(wanted) - sum(is_word(units[i]) for i in window), before + after)):
        left = start > within.start and _joined(units[start - 1], units[start])
        right = stop < within.stop and _joined(units[stop - 1], units[stop])
        if left and (n < before or not right):
            start -= 1
        elif right:
            stop += 1
    return score, range(start, stop)


def _joined(one: str, following: str) -> bool:
    """Whether two neighbours can be of one phrase: no sign, preposition or `and` parts them."""
    if following.startswith("وال") or not (is_word(one) and is_word(following)):
        return False
    return not (one in _PARTICLES or following in _PARTICLES)
