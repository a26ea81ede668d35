"""What the methods need to know about a target language, with plain rules for any."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import regex

from expansion.core.analysis import Span
from expansion.core.glossary import Term

#: A dotted abbreviation, a run of Latin letters, a number, a character of a script that has no
#: spaces, or a word of any other. Splitting by script finds the `ABC` in `وABC`.
_WORD = regex.compile(
    r"(?:[A-Z]\.){2,}|\p{Latin}[\p{Latin}\p{M}]*|\d+|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
    r"|(?:(?!\p{Latin})[\p{L}\p{M}])+"
)
_TOKEN = regex.compile(rf"{_WORD.pattern}|\S")
_MARKS = regex.compile(r"[\p{Mn}\p{Cf}ـ.]")
_CAPITALS = regex.compile(r"([A-Z]{2,})s?")
_NO_TERM = Term("")
_SAME_LETTERS = str.maketrans("ىٱ’", "يا'")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """A word without case, accents, vowel marks or dots, with one form of alif and of digits."""
    if word.isdecimal():
        return "".join(str(unicodedata.decimal(digit)) for digit in word)
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", word)) or word
    return bare.casefold().translate(_SAME_LETTERS)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[tuple[str, Span], ...]:
    return tuple((m.group(), Span(*m.span())) for m in _WORD.finditer(text))


def tokens(text: str) -> list[str]:
    """What a language model counts: folded words and punctuation, with all numbers alike."""
    folded = ("0" if token.isdecimal() else fold(token) for token in _TOKEN.findall(text))
    # A ligature can fold to several words, and a lone accent to a space. KenLM also splits at NUL.
    return " ".join(folded).replace("\0", " ").split()


@dataclass(frozen=True)
class Phrase:
    """What is to stand for a mention, with what grammar needs to know to fit it in."""

    text: str
    #: As in `Term`: "m", "f", "mp", "fp" or empty.
    gender: str = ""
    #: It names one body or place; else it is a common noun.
    proper: bool = False
    #: Nothing like `a`, `some` or a number stands before it in English.
    definite: bool = False
    #: It is a countable noun in its full form, which Arabic stores without an article.
    countable: bool = False
    #: The entry that the text comes from.
    term: Term = _NO_TERM
    #: There are two of it, for a language that has a dual.
    two: bool = False
    #: In English it stands before another noun: `the WHO team`.
    modifier: bool = False
    #: It owns the next noun: `the WHO's team`.
    possessive: bool = False
    #: The participle that joins it to that noun: `led` in `a WHO-led team`.
    link: str = ""
    #: The engine's sentence lacks that participle, so the language must supply it.
    unlinked: bool = False
    #: That noun is definite, is plural, or is a subject.
    head_definite: bool = False
    head_plural: bool = False
    head_subject: bool = False
    #: "mp" or "fp" if that noun names people, or women.
    head_people: str = ""
    #: The number before it or before that noun; 0 for none.
    count: int = 0
    #: It is itself a subject; of `is` or `was`; and `its` or `their` soon follows.
    subject: bool = False
    copula: bool = False
    owns: bool = False
    #: An adjective stands before it in English.
    described: bool = False
    #: It follows a verb, and is no subject.
    object: bool = False
    #: It follows a definite subject of one word and its verb.
    simple_object: bool = False
    #: It is a subject, and an object follows its verb.
    transitive: bool = False
    past: bool = False
    #: Another noun owns it, or a word such as `your` does.
    owned: bool = False
    owner: str = ""
    #: `which` or `who` follows it.
    relative: bool = False
    #: It is looked for letter for letter, so it takes no ending.
    fixed: bool = False


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    rtl: bool = False
    #: Whether it is written in Latin letters, so that an English abbreviation can stay.
    latin: bool = True

    #: A noun comes before a noun that modifies it, so the English is reworded to help the engine.
    head_first: ClassVar[bool] = False
    #: English participles that the language can supply itself, as in `UN-backed`.
    participles: ClassVar[Mapping[str, str]] = {}
    #: Patterns for folded words that can stand for a sign, a unit, a small number or a negation.
    wordings: ClassVar[Mapping[str, str]] = {}
    #: What is written for a sign before a number, where the sign itself would be hard to read.
    signs: ClassVar[Mapping[str, str]] = {}

    def fit(self, before: str, phrase: Phrase, after: str) -> tuple[str, str, str]:
        """The text before a slot, the whole words that fill it, and the text after it."""
        return *self.insert(before, phrase), after

    def insert(self, before: str, phrase: Phrase) -> tuple[str, str]:
        """The text before a slot with its article or prefix adjusted, and the slot's words."""
        return before, phrase.text

    def disagrees(self, before: str, phrase: Phrase, after: str) -> bool:
        """Whether a term that the engine itself wrote, or a word beside it, is surely wrong."""
        return False

    def misfits(self, before: str, phrase: Phrase) -> bool:
        """Whether the sentence cannot take the phrase here, in a way that `fit` does not mend."""
        return False

    def gender(self, stored: str, text: str, *, plural: bool, people: bool) -> str:
        """The gender and number that other words must agree with."""
        return f"{stored}p" if plural and len(stored) == 1 else stored

    def bare(self, phrase: str, *, proper: bool) -> str:
        """An expansion that was translated as if it were a sentence, made fit for inserting."""
        return phrase

    def tidy(self, text: str) -> str:
        """An engine's output without the blemishes that back ends are known to add."""
        return regex.sub(r"[ \t\r\n]+", " ", text).strip()

    def transliterate(self, abbreviation: str) -> str:
        """The abbreviation in this language's script, where there is a table for that."""
        return abbreviation

    def stem(self, word: str, exact: bool) -> str:
        """What a folded word of a term is known by; if not `exact`, without its inflection."""
        return word if exact or len(word) < 5 else word[: min(len(word) - 1, 5)]

    def stems(self, word: str, exact: bool) -> set[str]:
        """Every stem that a folded word of running text could have."""
        return {word} if exact else {word, word[:4], word[:5]}

    def find(self, form: str, text: str, *, exact: bool = False) -> list[Span]:
        """Where the text has the form, whatever its prefixes, vowel marks and punctuation."""
        wanted = [_key(self, word, exact) for word, _ in words(form)]
        found = words(text)
        if not wanted:
            return []
        keys = _keys(self, text, exact)
        return [
            Span(found[i][1].start, found[i + len(wanted) - 1][1].end)
            for i in range(len(found) - len(wanted) + 1)
            if wanted[0] in keys[i] and all(w in keys[i + n] for n, w in enumerate(wanted))
        ]


@lru_cache(maxsize=100_000)
def _key(language: Language, word: str, exact: bool) -> str:
    # Capitals are kept apart, or the French words un, eu and ai would pass for UN, EU and AI.
    capitals = _CAPITALS.fullmatch(word.replace(".", ""))
    return str(capitals[1]) if capitals else language.stem(fold(word), exact)


@lru_cache(maxsize=256)
def _keys(language: Language, text: str, exact: bool) -> list[set[str]]:
    return [_word_keys(language, word, exact) for word, _ in words(text)]


@lru_cache(maxsize=100_000)
def _word_keys(language: Language, word: str, exact: bool) -> set[str]:
    keys = language.stems(fold(word), exact) | {_key(language, word, exact)}
    # Unicef and Covid are UNICEF and COVID; a word of two or three letters is too likely a word.
    return keys | {word.upper()} if len(word) > 3 and word.istitle() else keys
