"""Give Arabic terms to the entries whose English wording is in the tables of terms."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from expansion.core.assembly.tables import WRITTEN
from expansion.core.glossary import Entry, Expansion, Term
from expansion.core.variants import signature


def with_terms(entries: Iterable[Entry], table: Mapping[str, Term]) -> list[Entry]:
    """A term that people made comes first, then a written entry's own, then the table's others."""
    return [replace(entry, expansion=_with_term(entry.expansion, table)) for entry in entries]


def _with_term(expansion: Expansion, table: Mapping[str, Term]) -> Expansion:
    term = table.get(signature(expansion.text))
    own = expansion.terms.get("ar")
    if expansion.source != WRITTEN:
        # The tables are the only source, so that a row taken out of them leaves the glossary too.
        terms = {code: other for code, other in expansion.terms.items() if code != "ar"}
        terms.update({"ar": term} if term else {})
        return replace(expansion, terms=terms)
    if term is None or (own and term.source == WRITTEN):
        return expansion
    if own:
        # The written wording is still accepted in a translation, and its short form stays.
        variants = tuple(v for v in dict.fromkeys((own.full, *own.variants)) if v != term.full)
        term = replace(term, short=own.short, short_gender=own.short_gender, variants=variants)
    return replace(expansion, terms={**expansion.terms, "ar": term})
