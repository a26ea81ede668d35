"""Both languages as tokens that answer to each other one by one, and in much the same order."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from translation.core.word_classes import arabic_class, arabic_verbs
from translation.training.arabic_words import ArabicWords
from translation.training.spelling import fold

ARTICLE = "ال+"
_ARABIC_WORD = re.compile("[ء-غف-ي]+")
_FOREIGN = r"\d+(?:[.,:]\d+)*|[A-Za-zÀ-ž][A-Za-zÀ-ž\d]*"
_ARABIC_TOKEN = re.compile(rf"{_ARABIC_WORD.pattern}|{_FOREIGN}|[^\sـ\u064b]")
_ENGLISH_TOKEN = re.compile(rf"'s\b|{_FOREIGN}(?:'(?!s\b)[a-z]+)?|\S")
_PUNCTUATION = str.maketrans("،؛؟", ",;?")
_TIGHT = re.compile(r" (?=[,.;:?!%)\]/]|'s\b)|(?<=[(\[/$]) ")
_QUOTED = re.compile(r'" (.*?) "')
_PARTICLES = frozenset(
    [
        "في",
        "من",
        "على",
        "إلى",
        "عن",
        "مع",
        "أن",
        "إن",
        "أو",
        "ثم",
        "قد",
        "لم",
        "لن",
        "لا",
        "ما",
        "هو",
        "هي",
        "هم",
        "هذا",
        "هذه",
        "ذلك",
        "تلك",
        "التي",
        "الذي",
        "الذين",
        "بين",
        "بعد",
        "قبل",
        "عند",
        "حتى",
        "منذ",
        "خلال",
        "حيث",
        "كما",
        "لكن",
        "إذا",
        "عندما",
        "أنه",
        "أنها",
        "إنه",
        "أيضا",
        "فيه",
        "فيها",
        "منه",
        "منها",
        "له",
        "لها",
        "به",
        "بها",
        "عليه",
        "عليها",
        "ضد",
        "حول",
        "نحو",
        "دون",
        "لدى",
        "أي",
        "كل",
        "بعض",
        "أكثر",
        "حوالي",
        "هناك",
    ]
)
#: What a clause that begins with its verb may follow.
_OPENERS = frozenset((",", ".", ":", "قد", "حيث", "كما", "عندما", "ثم", "إذا"))
_LONGEST_SUBJECT = 5


class English:
    """A sentence's first word is written as it would be elsewhere."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._counts = Counter(word for line in sentences for word in line.split()[1:])

    def tokens(self, text: str) -> list[str]:
        tokens = _ENGLISH_TOKEN.findall(text.replace("-", " "))
        if tokens and self._counts[tokens[0].lower()] > self._counts[tokens[0]]:
            tokens[0] = tokens[0].lower()
        return tokens

    @staticmethod
    def text(tokens: Sequence[str]) -> str:
        text = _QUOTED.sub(r'"\1"', _TIGHT.sub("", " ".join(tokens)))
        return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class _Word:
    stem: str
    #: "noun" stands for any word that is none of "adjective", "verb", "particle" and "sign".
    kind: str
    prefixes: tuple[str, ...] = ()
    definite: bool = False
    pronoun: str = ""


class Arabic:
    """Affixes become tokens, an adjective goes before its noun, and a verb after its subject."""

    def __init__(self, words: ArabicWords) -> None:
        self._words = words
        self._word = cache(self._read)

    def tokens(self, text: str) -> list[str]:
        written = _ARABIC_TOKEN.findall(text.translate(_PUNCTUATION))
        words = (self._word(token, not place) for place, token in enumerate(written))
        groups: list[list[_Word]] = []
        for word in words:
            if groups and _describes(word, groups[-1][0]):
                groups[-1].append(word)
            else:
                groups.append([word])
        tokens: list[str] = []
        while groups:
            head = groups[0][0]
            tokens += head.prefixes
            opens = not tokens or head.prefixes or tokens[-1] in _OPENERS
            subject = _subject(groups[1:]) if head.kind == "verb" and opens else 0
            for group in (*groups[1 : subject + 1], groups[0]):
                tokens += _in_english_order(group)
            del groups[: subject + 1]
        return tokens

    def _read(self, token: str, first: bool) -> _Word:
        if not _ARABIC_WORD.fullmatch(token):
            return _Word(token, "sign")
        conjunction = token[0] in "وف" and token[1:] in _PARTICLES
        if token in _PARTICLES or conjunction:
            alone = token in _PARTICLES
            return _Word(
                token if alone else token[1:], "particle", () if alone else (f"{token[0]}+",)
            )
        prefix, definite, stem, pronoun = self._words.affixes(token)
        listed = arabic_class(stem)
        verb = stem in arabic_verbs("f") or stem in arabic_verbs("m")
        kind = "noun"
        # رفض is a noun as well, but seldom at the start of a sentence.
        if verb and (first or not listed) and not (definite or prefix.strip("وف")):
            kind = "verb"
        elif listed == "adjective" or (listed == "either" and stem.endswith(("ي", "ية"))):
            kind = "adjective"
        prefixes = tuple(f"{letter}+" for letter in prefix)
        return _Word(fold(stem), kind, prefixes, definite, pronoun)


def _describes(word: _Word, noun: _Word) -> bool:
    definite = noun.definite or bool(noun.pronoun)
    plain = word.kind == "adjective" and not word.prefixes
    return plain and noun.kind == "noun" and word.definite == definite


def _subject(groups: Sequence[Sequence[_Word]]) -> int:
    """How many of the groups make the noun phrase at their start."""
    for count, (head, *adjectives) in enumerate(groups[:_LONGEST_SUBJECT]):
        if head.prefixes or head.kind not in ("noun", "adjective"):
            return count
        if head.definite or head.pronoun or adjectives:
            return count + 1
    return 0


def _in_english_order(group: Sequence[_Word]) -> list[str]:
    head = group[0]
    stems = [word.stem for word in reversed(group)]
    pronoun = [f"+{head.pronoun}"] if head.pronoun else []
    if head.kind == "verb":
        return stems + pronoun
    return [ARTICLE] * head.definite + pronoun + stems
