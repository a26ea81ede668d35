"""Arabic words without their prefixes, so that the forms of one word count together."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from translation.training.phrases import Phrase
from translation.training.spelling import fold

_WORD = re.compile("[ء-غف-ي]+")
_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)(?=..)")
_OWNED = re.compile("(...+?)(هما|ها|هم|نا|ه)")
_PREFIX = re.compile("[وبلف]...")


class ArabicWords:
    def __init__(self, sentences: Iterable[str], headwords: Iterable[str]) -> None:
        """`headwords` are whole words, however they begin: بكين is not ب and كين."""
        self._whole = {fold(word) for word in headwords if not word.startswith("ال")}
        self._counts: Counter[str] = Counter()
        for word, count in Counter(w for line in sentences for w in _WORD.findall(line)).items():
            self._counts[fold(word)] += count
        self._parts = cache(self._take_apart)

    def key(self, text: str) -> Phrase:
        """The same for كتاب, الكتاب and وللكتاب."""
        return tuple(self._parts(word)[0] for word in _WORD.findall(text))

    def spellings(self, text: str) -> Iterator[tuple[str, str]]:
        """Each word's key, and how it is written, with its article but no other prefix."""
        return map(self._parts, _WORD.findall(text))

    def affixes(self, word: str) -> tuple[str, bool, str, str]:
        """The letters before its article, whether it has one, its stem, and its pronoun."""
        key, written = self._parts(word)
        definite = len(key) < len(fold(written))
        stem = written[2:] if definite else written
        prefix = re.sub("(?:ال|(?<=ل)ل)$" if definite else "$", "", word[: -len(stem)])
        if not definite and key not in self._whole and (match := _OWNED.fullmatch(stem)):
            bare = max((re.sub("ت$", "ة", match[1]), match[1]), key=self._uses)
            if self._uses(bare) > self._counts[key] > 10 * self._counts["ال" + key]:
                return prefix, False, bare, match[2]
        return prefix, definite, stem, ""

    def _uses(self, stem: str) -> int:
        return self._counts[fold(stem)] + self._counts[fold("ال" + stem)]

    def _take_apart(self, word: str) -> tuple[str, str]:
        counts, folded = self._counts, fold(word)
        if folded in self._whole:
            return folded, word
        if article := _ARTICLE.match(word):
            return folded[article.end() :], "ال" + word[article.end() :]
        # A first letter is a prefix if the rest is the commoner word, and no article goes before.
        if _PREFIX.match(word) and counts[folded[1:]] > counts[folded] > 10 * counts["ال" + folded]:
            return self._parts(word[1:])
        return folded, word
