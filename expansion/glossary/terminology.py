"""The terms that a text must get where it has their words, and not an abbreviation."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Left, Lower
from more_itertools import chunked

from expansion import models
from expansion.core import spelled
from expansion.core.analysis import Analysis
from expansion.core.expander.request import entry
from expansion.core.glossary import Expansion, key
from expansion.core.text.words import tokenize
from expansion.glossary import store
from expansion.models.glossary import BATCH, lines


def with_terms(analysis: Analysis, glossaries: Sequence[str], language: str) -> Analysis:
    """Plain terms, the meanings of the text's own abbreviations, and all approved terms."""
    glossary, narrow = store.DatabaseGlossary(glossaries), _Narrowing(analysis.text)
    meant = [r.expansion for r in analysis.readings if r.expansion and not r.doubtful]
    known = glossary.lookup({key(row.abbreviation) for row in analysis.listed})
    meant += [
        entry(row.abbreviation, row.expansion, known.get(key(row.abbreviation), ()))
        for row in analysis.listed
    ]
    sought = [
        *_plain(narrow, glossaries, language),
        *dict.fromkeys(meant),
        *_approved(narrow, glossary, language),
    ]
    # Of two terms for the same words, the client's comes before the shared one.
    ranks = {name: rank for rank, name in enumerate(glossaries)}
    sought.sort(key=lambda e: min(ranks.get(name, len(ranks)) for name in ("", *e.glossaries)))
    return spelled.with_spelled_out(analysis, (e for e in sought if language in e.terms))


class _Narrowing:
    """Leaves out what the text cannot have, so that a large glossary does not slow a short text."""

    def __init__(self, text: str) -> None:
        self._beginnings = spelled.beginnings(text)
        self._stems = {spelled.stem(word) for word in set(tokenize(text))}

    def rows(self, rows: QuerySet[Any], field: str, besides: Q | None = None) -> QuerySet[Any]:
        if len(self._beginnings) > BATCH:
            return rows
        rows = rows.alias(beginning=Lower(Left(field, spelled.BEGINNING)))
        return rows.filter(Q(beginning__in=self._beginnings) | (besides or Q()))

    def may_have(self, wording: str) -> bool:
        longest = max(tokenize(wording), key=len, default="")
        return not longest.isalpha() or spelled.stem(longest) in self._stems


def _plain(narrow: _Narrowing, glossaries: Sequence[str], language: str) -> Iterator[Expansion]:
    rows = models.PlainTerm.objects.filter(
        Q(glossary=None) | Q(glossary__name__in=glossaries), language=language
    )
    texts: dict[str, str] = {}
    owners: dict[str, frozenset[str]] = {}
    for name, text, owner in narrow.rows(rows, "text").values_list("key", "text", "glossary__name"):
        if narrow.may_have(text):
            texts[name], owners[name] = text, owners.get(name, frozenset()) | {owner or ""}
    for batch in chunked(texts, BATCH):
        for name, terms in store.terms_for(rows.filter(key__in=batch), "key", glossaries).items():
            yield Expansion("", texts[name], terms=terms, glossaries=owners[name], approved=True)


def _approved(
    narrow: _Narrowing, glossary: store.DatabaseGlossary, language: str
) -> Iterator[Expansion]:
    terms = models.Term.objects.filter(
        Q(glossary=None) | Q(glossary__name__in=glossary.names),
        language=language,
        status=models.Term.Status.APPROVED,
    )
    rows = narrow.rows(terms, "expansion__text", ~Q(expansion__aliases=""))
    ids = {
        pk
        for pk, text, aliases in rows.values_list(
            "expansion", "expansion__text", "expansion__aliases"
        )
        if any(map(narrow.may_have, (text, *lines(aliases))))
    }
    for batch in chunked(sorted(ids), BATCH):
        yield from store.records(glossary.live().filter(pk__in=batch), glossary.names)
