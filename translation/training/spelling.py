"""One spelling for each word, so that the little data there is is not split between variants."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from translation.core.engines.compact import plain

ARABIC_LETTER = re.compile("[ء-ي]")
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = dict(zip("٠١٢٣٤٥٦٧٨٩٪", "0123456789%", strict=True))
_ARABIC_RULES = [
    # Vowel marks go, except the accusative's, which ordinary prose writes.
    (re.compile("[\u064c-\u0652\u0670]"), ""),
    (re.compile("\u064bا"), "ا\u064b"),
    # A tatweel stays only where it joins a prefix to a number or a Latin word.
    (re.compile("ـ+(?=[ء-ي])"), ""),
    (re.compile(r" (?=[،؛؟:.!](?: |$)|\))|(?<=\() "), ""),
    (re.compile(" و (?=[ء-ي])"), " و"),
    (re.compile(",(?= [ء-ي])"), "،"),
]
_EASTERN_DIGIT = re.compile(f"[{''.join(_DIGITS)}]")
_HAMZAS = str.maketrans("أإآؤئىة", "اااوييه")


def is_arabic(text: str) -> bool:
    return bool(ARABIC_LETTER.search(text))


def tidy_arabic(text: str) -> str:
    text = _EASTERN_DIGIT.sub(lambda digit: _DIGITS[digit[0]], plain(text))
    for pattern, replacement in _ARABIC_RULES:
        text = pattern.sub(replacement, text)
    return text


def fold(word: str) -> str:
    """A word without its capitals, hamzas and vowel mark."""
    return word.lower().translate(_HAMZAS).replace("\u064b", "")


def restorer(sentences: Iterable[str]) -> Callable[[str], str]:
    """A function that writes each word of a text as `sentences` most often do."""
    # A sentence's first word says nothing about capitals.
    counts = Counter(word for sentence in sentences for word in _WORD.findall(sentence)[1:])
    usual = {fold(word): word for word, _ in reversed(counts.most_common())}

    def respell(match: re.Match[str]) -> str:
        word = match[0]
        lost_nothing = re.search("[أإآؤئ]", word)
        return word if lost_nothing else usual.get(fold(word), word)

    return lambda text: _WORD.sub(respell, text)
