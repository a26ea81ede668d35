"""What is known about abbreviations, wherever it is stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

#: The levels of `Expansion.popularity`.
OBSCURE, UNCOMMON, KNOWN_IN_FIELD, WELL_KNOWN, HOUSEHOLD_NAME = range(1, 6)


def key(abbreviation: str) -> str:
    """The form under which `U.N.`, `UN` and `Un` are all looked up."""
    return "".join(abbreviation.replace(".", "").split()).upper()


@dataclass(frozen=True)
class Term:
    """How one expansion is written in one target language."""

    full: str
    #: The established short form or loan word, where the language has one.
    short: str = ""
    plural: str = ""
    #: "m", "f", "mp" or "fp"; empty when unknown, or when the name takes no article.
    gender: str = ""
    short_gender: str = ""
    #: Other wordings that carry the meaning, such as an adjective. Accepted, never inserted.
    variants: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    #: A curator vouches for it, so it must reach the output.
    approved: bool = False
    #: "model-written" or the name of a public list; empty when it is the expansion's own source.
    source: str = field(default="", compare=False)


@dataclass(frozen=True)
class Expansion:
    """One meaning of an abbreviation."""

    abbreviation: str
    text: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    domain: str = ""
    #: "model-written", "mined", "curator", or the name of a public list.
    source: str = ""
    #: How well known this use of the abbreviation is, from 1 to 5; 0 when nobody has said.
    popularity: int = 0
    #: Documents of the mined corpora that define it, and that use its words.
    times_defined: int = 0
    times_used: int = 0
    #: How many of its contexts people gave: annotators' answers, curators' examples.
    times_confirmed: int = 0
    #: A curator added, imported or approved it, whatever its source.
    approved: bool = False
    #: Whether English puts "the" before it; None when nobody has said.
    takes_the: bool | None = None
    terms: Mapping[str, Term] = field(default_factory=dict, hash=False)
    #: The clients' or domains' glossaries that hold it; a text can ask for one to be preferred.
    glossaries: frozenset[str] = frozenset()
    #: None for an expansion that only a text or a user supplies.
    id: int | None = None
    #: Changes whenever the expansion or its contexts do, which tells an index to catch up.
    stamp: str = ""


@dataclass(frozen=True)
class Entry:
    """An expansion with its contexts, as mining finds it and the starter glossary holds it."""

    expansion: Expansion
    contexts: tuple[str, ...] = ()


class Glossary(Protocol):
    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Expansion]]:
        """The expansions under each `key()` that has any. Ask for a text's keys in one call."""

    def contexts(self, ids: Collection[int]) -> Mapping[int, Sequence[str]]:
        """The contexts of each expansion that has any."""


class MemoryGlossary:
    """A glossary that needs no database."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._expansions: dict[str, list[Expansion]] = defaultdict(list)
        self._contexts: dict[int, Sequence[str]] = {}
        for number, entry in enumerate(entries, 1):
            expansion = replace(entry.expansion, id=number)
            self._expansions[key(expansion.abbreviation)].append(expansion)
            self._contexts[number] = entry.contexts

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Expansion]]:
        return {k: self._expansions[k] for k in keys if k in self._expansions}

    def contexts(self, ids: Collection[int]) -> Mapping[int, Sequence[str]]:
        return {number: self._contexts[number] for number in ids if self._contexts.get(number)}
