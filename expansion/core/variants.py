"""Tell another spelling of an expansion from another meaning."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from breame.spelling import get_american_spelling

from expansion.core.glossary import Expansion
from expansion.core.text.words import content_words, tokenize

_ACCENT = re.compile("[\u0300-\u036f]")
_POSSESSIVE = re.compile(r"['’]s\b|['’]")
_WORD = re.compile(r"[^\W_]+[+#]*")
# In order: -ise, the plurals of -y, then whatever a singular and its plural do not share.
_ENDINGS = (
    (re.compile(r"(?<=..[iy])z(?=e|ing|ation|abl)"), "s"),
    (re.compile(r"(?<=..)ies?$"), "y"),
    (re.compile(r"(?<=..s)is$|(?:(?<=.[sxzo])|(?<=[cs]h))es?$"), ""),
    (re.compile(r"(?<=..)s+$"), ""),
)
_LONG_ABBREVIATION = 5
_LINKS = frozenset({"a", "an", "and", "at", "de", "for", "in", "of", "on", "the", "to"})
#: Endings that make another part of speech of the same idea. Those that name a person or a tool
#: (manager, management; printer, printing) make another meaning, and are left out.
_INFLECTION = re.compile(r"|[deiny]|ed|al|ic|ics|ical|ing|ion|ive|an|ly|ary|ce|t|ation|ional")


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    stem: str = get_american_spelling(word)
    for ending, replacement in _ENDINGS:
        stem = ending.sub(replacement, stem)
    return stem


@lru_cache(maxsize=10_000)
def _stems(text: str) -> tuple[str, ...]:
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()
    words = _WORD.findall(_POSSESSIVE.sub("", plain).replace("&", " and "))
    if len(words) > 1 and words[0] == "the":
        del words[0]
    return tuple(map(_stem, words))


def signature(text: str) -> str:
    """A string that is equal for the spelling variants of one expansion, and not for reading.

    It ignores case, accents, spaces, punctuation, plurals, possessives, `&` for `and`, a leading
    `the`, and British against American spelling.
    """
    return "".join(_stems(text))


def same_meaning(one: str, other: str) -> bool:
    """Whether two expansions of one abbreviation are wordings of the same thing.

    Beyond `signature`, they may differ in linking words (Organization of/for ...) and in the
    ending of one word (automated/automatic teller machine).
    """
    if signature(one) == signature(other):
        return True
    first, second = ([s for s in _stems(text) if s not in _LINKS] for text in (one, other))
    if len(first) != len(second) or len(first) < 2:
        return False
    differing = [(a, b) for a, b in zip(first, second, strict=True) if a != b]
    return len(differing) <= 1 and all(_same_root(a, b) for a, b in differing)


def rewords(abbreviation: str, one: str, other: str) -> bool:
    """Whether two expansions of a long abbreviation, such as UNAMID, share most of their words.

    They then name one thing. Those of a short one need not: Kenya's or Korea's central bank.
    """
    if len(abbreviation) < _LONG_ABBREVIATION:
        return False
    first, second = (
        set(_stems(re.sub(r"\bUN\b", "United Nations", text))) - _LINKS for text in (one, other)
    )
    return len(first & second) >= max(3, 0.7 * min(len(first), len(second)))


def matching(wanted: Expansion, entries: Sequence[Expansion], near: bool) -> Iterator[Expansion]:
    """The entries with that meaning, closest first. With `near`, `same_meaning` counts too."""
    if not entries:
        return
    yield from (e for e in entries if e.text == wanted.text)
    for spelling in map(signature, (wanted.text, *wanted.aliases)):
        yield from (e for e in entries if signature(e.text) == spelling)
        yield from (e for e in entries if spelling in map(signature, e.aliases))
    yield from (e for e in entries if near and same_meaning(e.text, wanted.text))


def has_initials(short: str, text: str) -> bool:
    """Whether the abbreviation is just the first letters of the words, with or without `of`."""
    return short.lower() in (
        "".join(word[0] for word in words)
        for words in (content_words(text), tokenize(text.lower()))
    )


def _same_root(one: str, other: str) -> bool:
    shared = max(n for n in range(len(one) + 1) if other.startswith(one[:n]))
    # The endings may begin alike, as in operat|ing and operat|ion.
    return any(
        _INFLECTION.fullmatch(one[root:]) and _INFLECTION.fullmatch(other[root:])
        for root in range(max(5, shared - 2), shared + 1)
    )
