"""What the database holds, as the cells of rows."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet
from more_itertools import chunked

from expansion import models
from expansion.glossary import store
from expansion.glossary.exchange import columns
from expansion.glossary.exchange.columns import Cells
from expansion.models.glossary import BATCH

#: The name under which the shared glossary's terms are held.
SHARED = ""


@dataclass(frozen=True)
class Stored:
    """An expansion or a plain term."""

    entry: Cells
    #: By the name of their glossary.
    terms: dict[str, Cells]

    @property
    def glossaries(self) -> list[str]:
        return columns.split(self.entry.get("glossaries", ""))

    @property
    def shared(self) -> bool:
        return self.entry.get("shared") == "yes"

    def rows(self) -> Iterator[Cells]:
        """The shared glossary's row, then one for each glossary that has something of its own."""
        if self.shared:
            yield self.entry | self.terms.get(SHARED, {})
        for name in sorted({*self.terms, *(() if self.shared else self.glossaries)} - {SHARED}):
            own = self.terms.get(name, {})
            yield self.entry | {"glossaries": name, "shared": "no"} | own

    def row_of(self, glossary: str) -> Cells:
        """With the terms that its jobs get, and no word of other glossaries."""
        own, fallback = self.terms.get(glossary, {}), self.terms.get(SHARED, {})
        row = self.entry | {"glossaries": glossary, "shared": "no"} | own
        for code in set(columns.languages(fallback)) - set(columns.languages(own)):
            row |= columns.of_language(fallback, code)
        return row


NOTHING = Stored({}, {})


def _terms(rows: QuerySet[Any], owner: str) -> dict[Any, dict[str, Cells]]:
    found: dict[Any, dict[str, Cells]] = defaultdict(dict)
    for row in rows.annotate(of=F("glossary__name")).values():
        cells = found[row[owner]].setdefault(row["of"] or SHARED, {})
        cells |= columns.term_cells({row["language"]: store.term_of(row)})
    return found


def expansions(ids: Collection[int]) -> dict[int, Stored]:
    found = {}
    for batch in chunked(ids, BATCH):
        rows = models.Expansion.objects.filter(id__in=batch)
        more = {
            pk: {"status": status, "shared": "yes" if shared else "no"}
            for pk, status, shared in rows.values_list("id", "status", "shared")
        }
        terms = _terms(models.Term.objects.filter(expansion__in=batch), "expansion_id")
        for record in store.records(rows):
            if record.id in more:
                entry = columns.of_entry(columns.cells(record)) | more[record.id]
                found[record.id] = Stored(entry, terms[record.id])
    return found


def plain_terms(keys: Collection[str]) -> dict[str, Stored]:
    found = {}
    for batch in chunked(keys, BATCH):
        rows = models.PlainTerm.objects.filter(key__in=batch)
        texts = dict(rows.values_list("key", "text"))
        for name, terms in _terms(rows, "key").items():
            shared = "yes" if SHARED in terms else "no"
            found[name] = Stored({"expansion": texts.get(name, ""), "shared": shared}, terms)
    return found
