"""Telling whether two answers say the same thing."""

from collections.abc import Sequence

from expansion.annotation.models import Answer, Item, Kind
from expansion.core import glossary
from expansion.core.variants import signature
from expansion.glossary import store
from expansion.models import Expansion


def known(abbreviation: str, wording: str) -> Expansion | None:
    """The glossary's row for a wording, under any spelling and any status."""
    [pk] = store.stored_ids([glossary.Expansion(abbreviation, wording)], near=True)
    return Expansion.objects.filter(pk=pk).first() if pk else None


def identities(pairs: Sequence[tuple[str, str]]) -> list[str]:
    """For each abbreviation and wording, a string that is equal where the meaning is."""
    distinct = list(set(pairs))
    rows = store.stored_ids([glossary.Expansion(*pair) for pair in distinct], near=True)
    ids = dict(zip(distinct, rows, strict=True))
    return [
        str(ids[short, wording] or f"{glossary.key(short)} {signature(wording)}")
        for short, wording in pairs
    ]


def labels(judgements: Sequence[Answer | Item]) -> list[str]:
    """The same for answers of any kind. Fetch them with their items and expansions."""

    def short(judgement: Answer | Item) -> str:
        return (judgement.item if isinstance(judgement, Answer) else judgement).abbreviation

    expansions = [(short(j), j.meaning) for j in judgements if j.kind == Kind.EXPANSION]
    found = iter(identities(expansions))
    return [next(found) if j.kind == Kind.EXPANSION else j.kind for j in judgements]
