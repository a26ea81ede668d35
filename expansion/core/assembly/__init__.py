"""Assemble the starter glossary from written entries, public lists and a mined corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from expansion.core import mining
from expansion.core.assembly.bags import Background, count_words
from expansion.core.assembly.junk import is_sound, spells
from expansion.core.assembly.tables import GENERAL_LISTS, WRITTEN
from expansion.core.corpus import held_out
from expansion.core.glossary import KNOWN_IN_FIELD, OBSCURE, UNCOMMON, Entry, Expansion, Term, key
from expansion.core.mining.meanings import MINED, Meaning
from expansion.core.mining.state import State, Usage
from expansion.core.variants import has_initials, signature

#: Words in an expansion's pooled bag, at least and at most, and in the bag of one document.
_FEWEST_WORDS, _MOST_WORDS, _DOCUMENT_WORDS = 20, 220, 24
#: Bags of single documents, for the paper's rule of the best single context.
_DOCUMENT_BAGS = 2
_NOT_ARTICLES = ("Wikipedia:", "Category:", "Help:", "MediaWiki:", "Template:")


def assemble(
    corpora: Iterable[str | Path],
    written: Sequence[Entry],
    listed: Sequence[Entry],
    names: Mapping[str, Mapping[str, Term]],
    state: State,
    jobs: int = 1,
    quiet: bool = True,
) -> list[Entry]:
    mining.collect_definitions(
        corpora, state, jobs, quiet, lambda t: held_out(t) or t.startswith(_NOT_ARTICLES)
    )
    known = _distinct(written, listed)
    sound = (w for w in state.wordings() if is_sound(w.abbreviation, w.text))
    meanings = list(mining.merge(sound, known, threshold=1))
    mining.collect_uses(meanings, state, jobs, quiet)

    taken = {key(entry.expansion.abbreviation) for entry in written}
    kept = [m for m in meanings if _is_kept(m, state.usage(m.head), names)]
    kept.sort(key=lambda meaning: (key(meaning.head.abbreviation), meaning.head.text))
    expansions = [_describe(m, state.usage(m.head), names, taken) for m in kept]
    notes = [known.get(meaning.head, ()) for meaning in kept]
    return list(_with_contexts(expansions, notes, state, quiet))


def _distinct(written: Sequence[Entry], listed: Sequence[Entry]) -> dict[Expansion, Sequence[str]]:
    """Each meaning under its first wording, with the words that its table gives for it."""
    meanings: dict[str, list[Meaning]] = defaultdict(list)
    notes: dict[Expansion, Sequence[str]] = {}
    for entry in (*written, *listed):
        expansion = entry.expansion
        rivals = meanings[key(expansion.abbreviation)]
        if expansion.source == WRITTEN or not any(rival.has(expansion.text) for rival in rivals):
            rivals.append(Meaning(expansion))
            notes[expansion] = entry.contexts
    return notes


def _is_kept(meaning: Meaning, usage: Usage, names: Mapping[str, object]) -> bool:
    head = meaning.head
    if head.source == WRITTEN:
        return True
    # A common word that rarely appears with this abbreviation is probably part of a longer name.
    if " " not in head.text and usage.documents > 50 * max(usage.with_abbreviation, 1):
        return False
    initials = has_initials(head.abbreviation, head.text)
    named = signature(head.text) in names and (initials or head.source != MINED)
    if head.source in GENERAL_LISTS or named:
        return True
    defined = sum(wording.documents for wording in meaning.definitions)
    if head.source != MINED:
        # Two letters turn up beside a common phrase by chance.
        beside = usage.with_abbreviation > 0 and len(head.abbreviation) > 2 and " " in head.text
        return defined > 0 or beside or (initials and usage.documents >= 3)
    if initials:
        # A two-letter pair that only one document has is more often wrong than useful.
        return max(usage.documents, defined) > 1 or len(head.abbreviation) > 2
    # Far more uses than definitions suggest part of a longer name: "United Nations" for UNDP.
    sure = defined > 1 or (usage.documents > 1 and spells(head.abbreviation, head.text))
    return sure and usage.documents <= 20 * defined


def _describe(
    meaning: Meaning, usage: Usage, names: Mapping[str, Mapping[str, Term]], taken: set[str]
) -> Expansion:
    expansion = mining.with_usage(meaning.expansion, usage)
    terms = {**names.get(signature(expansion.text), {}), **expansion.terms}
    if expansion.source == WRITTEN:
        return replace(expansion, terms=terms)
    ceiling = UNCOMMON if key(expansion.abbreviation) in taken else KNOWN_IN_FIELD
    popularity = min(_popularity(expansion, usage), ceiling)
    return replace(mining.in_usual_case(expansion, usage), terms=terms, popularity=popularity)


def _popularity(expansion: Expansion, usage: Usage) -> int:
    """Estimate it from the documents that define the pair. Merely having both forms counts less."""
    beside = max(usage.with_abbreviation - expansion.times_defined, 0)
    evidence = expansion.times_defined + beside * beside / max(usage.documents, 1)
    return KNOWN_IN_FIELD if evidence >= 10 else UNCOMMON if evidence >= 2 else OBSCURE


def _with_contexts(
    expansions: Sequence[Expansion], notes: Sequence[Sequence[str]], state: State, quiet: bool
) -> Iterator[Entry]:
    rivals = Counter(key(expansion.abbreviation) for expansion in expansions)
    pools = []
    for expansion, words in zip(tqdm(expansions, "Words", disable=quiet), notes, strict=True):
        own = () if expansion.source == WRITTEN else words
        pools.append(count_words([*state.contexts(expansion), *own], _forms(expansion)))
    background = Background(pools)
    for expansion, words, pool in zip(expansions, notes, pools, strict=True):
        ambiguous = rivals[key(expansion.abbreviation)] > 1
        bags = [background.bag(pool, _bag_size(expansion, pool, ambiguous))]
        if expansion.source == WRITTEN:
            bags += words
        if ambiguous and expansion.popularity > OBSCURE and expansion.times_used >= 5:
            for context in state.contexts(expansion, _DOCUMENT_BAGS):
                counts = count_words([context], _forms(expansion))
                bags.append(background.bag(counts, _DOCUMENT_WORDS))
        yield Entry(expansion, tuple(dict.fromkeys(filter(None, bags))))


def _forms(expansion: Expansion) -> tuple[str, ...]:
    return expansion.text, *expansion.aliases, expansion.abbreviation


def _bag_size(expansion: Expansion, pool: Counter[str], ambiguous: bool) -> int:
    """Keep more words if there is more text, or if the expansion is ambiguous or often used."""
    weight = (2.5 if ambiguous else 1.2) * (1.6 if expansion.popularity > OBSCURE else 1)
    return max(_FEWEST_WORDS, min(_MOST_WORDS, round(weight * math.sqrt(pool.total()))))
