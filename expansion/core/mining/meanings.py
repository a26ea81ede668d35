"""Merge the wordings of each abbreviation into meanings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from expansion.core.glossary import Expansion, key
from expansion.core.mining.state import Wording
from expansion.core.variants import has_initials, same_meaning, signature

MINED = "mined"


@dataclass
class Meaning:
    """An expansion, and the definitions of it in a corpus."""

    head: Expansion
    definitions: list[Wording] = field(default_factory=list)

    def has(self, text: str) -> bool:
        wordings = (self.head.text, *self.head.aliases)
        return any(same_meaning(text, own) for own in wordings) or self._adds_a_noun(text)

    def _adds_a_noun(self, text: str) -> bool:
        """As in "Bachelor of Science degree (BS)", where the last word gives no letter."""
        short, stem = self.head.abbreviation, text.rpartition(" ")[0]
        return has_initials(short, stem) and signature(stem) == signature(self.head.text)

    @property
    def wordings(self) -> list[str]:
        texts = (self.head.text, *self.head.aliases, *(d.text for d in self.definitions))
        return list(dict.fromkeys(texts))

    @property
    def expansion(self) -> Expansion:
        """The expansion with its count. Wordings that differ beyond spelling become aliases."""
        spellings: dict[str, str] = {}
        for text in self.wordings:
            spellings.setdefault(signature(text), text)
        return replace(
            self.head,
            aliases=tuple(spellings.values())[1:],
            times_defined=sum(wording.documents for wording in self.definitions),
        )


def merge(
    wordings: Iterable[Wording], known: Iterable[Expansion], threshold: int
) -> Iterator[Meaning]:
    """The known expansions, and the new ones that are defined at least `threshold` times.

    `wordings` come in the order of their keys. Variants are added up before the threshold applies.
    """
    waiting: dict[str, list[Meaning]] = defaultdict(list)
    for expansion in known:
        waiting[key(expansion.abbreviation)].append(Meaning(expansion))
    for short, group in groupby(wordings, lambda wording: key(wording.abbreviation)):
        meanings = waiting.pop(short, [])
        first_new = len(meanings)
        # The commonest wording names a new meaning; of equals, the shortest is the singular.
        for wording in sorted(group, key=lambda w: (-w.documents, len(w.text))):
            meaning = next((m for m in meanings if m.has(wording.text)), None)
            if meaning is None:
                meaning = Meaning(Expansion(wording.abbreviation, wording.text, source=MINED))
                meanings.append(meaning)
            meaning.definitions.append(wording)
        yield from meanings[:first_new]
        for meaning in meanings[first_new:]:
            if sum(wording.times for wording in meaning.definitions) >= threshold:
                yield meaning
    for meanings in waiting.values():
        yield from meanings
