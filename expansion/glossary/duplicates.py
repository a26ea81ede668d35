"""Suggesting which expansions to merge. They are found as rows are written, so lists are quick."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from django.db.models import QuerySet
from more_itertools import chunked
from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from expansion.core.variants import same_meaning
from expansion.models import Duplicate, Expansion
from expansion.models.glossary import BATCH, lines

#: Wordings less alike than this, in per cent, are spared the slower tests.
_ALIKE = 70
#: In a shorter wording, one letter makes another meaning rather than a typing error.
_SHORTEST_WITH_TYPO = 16


def open_suggestions() -> QuerySet[Duplicate]:
    return Duplicate.objects.filter(dismissed=False)


def suggest(keys: Collection[str]) -> None:
    """Bring the suggestions for these abbreviations up to date."""
    for batch in chunked(keys, BATCH):
        rows = Expansion.objects.filter(abbreviation__key__in=batch).exclude(
            status__in=Expansion.REFUSED
        )
        groups = defaultdict(list)
        for short, pk, text, aliases in rows.order_by("id").values_list(
            "abbreviation__key", "id", "text", "aliases"
        ):
            groups[short].append((pk, lines(f"{text}\n{aliases}".casefold())))
        found = {pair for group in groups.values() for pair in _pairs(group)}
        listed = open_suggestions().filter(first__abbreviation__key__in=batch)
        stale = [
            pk
            for pk, first, second in listed.values_list("id", "first", "second")
            if (first, second) not in found
        ]
        Duplicate.objects.filter(id__in=stale).delete()
        Duplicate.objects.bulk_create(
            (Duplicate(first_id=first, second_id=second) for first, second in sorted(found)),
            ignore_conflicts=True,
        )


def _pairs(group: Sequence[tuple[int, Sequence[str]]]) -> Iterator[tuple[int, int]]:
    for (first, ones), (second, others) in combinations(group, 2):
        if any(_alike(one, other) for one in ones for other in others):
            yield first, second


def _alike(one: str, other: str) -> bool:
    if not fuzz.ratio(one, other, score_cutoff=_ALIKE):
        return False
    typo = (
        len(one) >= _SHORTEST_WITH_TYPO
        and OSA.distance(one, other) == 1
        and re.findall(r"\d+", one) == re.findall(r"\d+", other)
    )
    return typo or same_meaning(one, other)
