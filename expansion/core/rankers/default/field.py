"""A document's field, as its clearest abbreviations show it: OCHA and WASH mean aid work."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from expansion.core.glossary import HOUSEHOLD_NAME, KNOWN_IN_FIELD, OBSCURE, Expansion

#: How many of a document's abbreviations are asked, the most used first.
WITNESSES = 40
#: Of how many the encoder reads the meanings.
NAMED = 6
#: Domains of the glossary that are no field.
_GENERAL = ("", "everyday", "news")


def standing(expansion: Expansion) -> int:
    """Its popularity. What a curator approved counts as known in its field."""
    return max(expansion.popularity, KNOWN_IN_FIELD if expansion.approved else OBSCURE)


def _clear_meaning(expansions: Sequence[Expansion]) -> Expansion | None:
    best, *others = sorted(expansions, key=standing, reverse=True)
    rival = standing(others[0]) if others else 0
    return best if not others or standing(best) > max(rival, OBSCURE + 1) else None


@dataclass(frozen=True)
class Field:
    """What a document's other abbreviations say about one of them."""

    #: The share of the votes that each of the glossary's domains has.
    domains: Mapping[str, float]
    #: The meanings of the most used ones.
    names: tuple[str, ...]
    #: 0 with no witness, and near 1 with many.
    strength: float


class Witnesses:
    def __init__(self, abbreviations: Mapping[str, Sequence[Expansion]]) -> None:
        """`abbreviations` holds the possible meanings under each key, the most used key first."""
        self._meanings: dict[str, Expansion] = {}
        for name, expansions in abbreviations.items():
            if len(self._meanings) == WITNESSES:
                break
            # `US` and `TV` are at home in every field.
            if (meaning := _clear_meaning(expansions)) and meaning.popularity < HOUSEHOLD_NAME:
                self._meanings[name] = meaning
        self._fields: dict[str, Field] = {}

    def field(self, name: str) -> Field:
        """The field according to all but the abbreviation with this key."""
        left_out = name if name in self._meanings else ""
        if left_out not in self._fields:
            self._fields[left_out] = self._field(left_out)
        return self._fields[left_out]

    def _field(self, left_out: str) -> Field:
        others = [meaning for name, meaning in self._meanings.items() if name != left_out]
        votes = Counter(meaning.domain for meaning in others)
        return Field(
            {name: n / (len(others) + 1) for name, n in votes.items() if name not in _GENERAL},
            tuple(meaning.text for meaning in others[:NAMED]),
            len(others) / (len(others) + 1),
        )
