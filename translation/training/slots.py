"""Finds noun phrases that translate each other, so that something else can stand in for both."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from expansion.core.text.words import TOOL_WORDS
from translation.training.readers import Pair
from translation.training.spelling import fold

#: For each English word, the stems of its Arabic translations.
Lexicon = dict[str, set[str]]

_TOKEN = re.compile(r"[A-Za-zÀ-ž][A-Za-zÀ-ž0-9]*(?:-[A-Za-z0-9]+)*|[ء-غف-ي\u064b]+|\d+|[^\sـ]")
_PREFIXES = ("", "و", "ب", "ل", "ك", "ف", "وب", "ول")
_SUFFIX = re.compile("(?<=...)(?:يات|يون|يين|يه|ات|ون|ين|ه|ي|ا)$")
_OPENER = re.compile("the|an?|of|in|on|at|for|from|with|by|about|between|against|through|into")
_LONGEST = 4
_ADJECTIVE = ("ي", "ية", "يين", "يون")
_PLURAL = re.compile("(?<![sui])s$|people$|children$|men$")
_PEOPLE = re.compile(r"(?:ists|ians|people|children|\bmen|students|members|leaders|workers)$")
_MAYBE_PEOPLE = ("ers", "ors", "ents", "ants", "women", "friends", "kids", "boys")
#: Nouns whose ending does not show that they are feminine, or does not settle it.
_UNCLEAR = re.compile("(?:ال)?(?:أرض|حرب|شمس|دار|نار|سوق|يد|عين|أم|بنت|أخت|نفس|روح|ريح|.*(?:ى|اء))")
FUNCTION_WORDS = TOOL_WORDS["en"] | {"said", "says"}


@dataclass(frozen=True)
class Slot:
    english: slice
    arabic: slice
    #: The conjunction and preposition written onto the Arabic phrase.
    prefix: str
    #: The Arabic phrase without them.
    term: str
    #: It stands before another noun: `water` in `water supply`.
    modifier: bool = False


def build_lexicon(terms: Iterable[Pair]) -> Lexicon:
    lexicon = defaultdict(set)
    for english, arabic in terms:
        if " " not in english and " " not in arabic:
            lexicon[english.lower()].add(_stem(arabic))
    return dict(lexicon)


def find_slots(pair: Pair, lexicon: Lexicon) -> list[Slot]:
    """Phrases whose words all have a translation, or a copy, in one run of Arabic words."""
    english, arabic = (list(_TOKEN.finditer(side)) for side in pair)
    places = defaultdict(list)
    for index, word in enumerate(arabic):
        for prefix, stem in _readings(word[0]):
            places[stem].append((index, prefix))
    slots = []
    taken: set[int] = set()
    for phrase in _phrases(english):
        links: dict[int, str] = {}
        for length, word in enumerate(phrase, 1):
            found = dict(
                place for s in _translations(word[0], lexicon) for place in places.get(s, ())
            )
            if len(found) != 1 or found.keys() & taken:
                break
            links |= found
            first, last = min(links), max(links)
            following = phrase[length][0] if length < len(phrase) else None
            span = slice(arabic[first].start(), arabic[last].end())
            term = _without(links[first], pair[1][span])
            heads = _translations(following, lexicon) if following and first else set()
            modifier = not links[first] and _completes(term, arabic[first - 1][0], heads)
            ends = modifier or _ends_phrase(word[0], following, arabic[last][0])
            if last - first >= len(links) or not ends:
                continue
            place = slice(phrase[0].start(), word.end())
            slots.append(Slot(place, span, links[first], term, modifier))
            taken |= links.keys()
            break
    return slots


def agreement(english: str, arabic: str) -> str:
    """What words agree with a noun phrase in: "m", "f" or "mp". Empty where its form hides that."""
    head = arabic.split()[0]
    if head.isascii():
        return ""
    if _PLURAL.search(english.lower()) and not head.endswith("ات"):
        if head.endswith(("ون", "ين")) or _PEOPLE.search(english.lower()):
            return "mp"
        # Several things agree as one feminine does.
        return "f" if english.islower() and not english.endswith(_MAYBE_PEOPLE) else ""
    if head.endswith(("ة", "ات", "يا")):
        return "f"
    name = not english.islower() and " ال" not in arabic
    return "" if name or _UNCLEAR.fullmatch(head) else "m"


def _completes(term: str, before: str, heads: set[str]) -> bool:
    """Whether the word before is one of the heads, in construct with the term: إمدادات المياه."""
    if not term.startswith("ال") or term.split()[0].endswith(_ADJECTIVE):
        return False
    return any(
        stem in heads and not _without(prefix, before).startswith("ال")
        for prefix, stem in _readings(before)
    )


def _phrases(words: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Runs of content words that begin with a capital or follow an article or a preposition."""
    run: list[re.Match[str]] = []
    previous = ""
    for word in words:
        text = word[0]
        content = text[0].isalpha() and text.lower() not in FUNCTION_WORDS
        if content and (run or _OPENER.fullmatch(previous) or text[0].isupper()):
            run.append(word)
        elif run:
            yield run[: _LONGEST + 1]
            run = []
        previous = text.lower()
    if run:
        yield run[: _LONGEST + 1]


def _ends_phrase(word: str, following: str | None, arabic: str) -> bool:
    """Whether a run may be cut here: at its end, or after a name that is not an adjective."""
    if following is None:
        return True
    adjective = arabic.endswith(_ADJECTIVE)
    return word.isupper() or (word[0].isupper() and following[0].islower() and not adjective)


def _translations(word: str, lexicon: Lexicon) -> set[str]:
    lower = word.lower()
    return {lower, *lexicon.get(lower, ()), *lexicon.get(lower.removesuffix("s"), ())}


def _stem(word: str) -> str:
    return _SUFFIX.sub("", fold(word.removeprefix("ال")))


def _without(prefix: str, phrase: str) -> str:
    rest = phrase.removeprefix(prefix)
    # After the preposition ل the article loses its alif.
    return "ا" + rest if prefix.endswith("ل") and rest.startswith("ل") else rest


@lru_cache(maxsize=200_000)
def _readings(word: str) -> tuple[tuple[str, str], ...]:
    """Each way to take a word apart into a prefix and a stem."""
    prefixes = (prefix for prefix in _PREFIXES if word.startswith(prefix))
    return tuple((prefix, _stem(_without(prefix, word))) for prefix in prefixes if prefix != word)
