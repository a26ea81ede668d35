"""The expander over this site's glossary."""

import shutil
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.conf import settings

from expansion.core.analysis import Analysis
from expansion.core.clients import with_measures_in_doubt, with_their_meanings
from expansion.core.expander import Expander
from expansion.glossary.store import DatabaseGlossary
from expansion.models import Glossary
from expansion.models.glossary import folded

INDEX = "index"


@cache
def expander() -> Expander:
    """Over the shared glossary alone."""
    return Expander(DatabaseGlossary(), settings.HOME, INDEX)


def expand(text: str, glossaries: Sequence[str] = (), **options: Any) -> Analysis:
    """`Expander.expand` for a job that names these glossaries, the most binding first."""
    if not glossaries:
        return expander().expand(text, **options)
    analysis = (
        expander().over(DatabaseGlossary(glossaries)).expand(text, prefer=glossaries, **options)
    )
    fields = Glossary.objects.filter(name__in=glossaries, kind=Glossary.Kind.FIELD)
    analysis = with_their_meanings(analysis, glossaries, set(fields.values_list("name", flat=True)))
    return with_measures_in_doubt(
        analysis, glossaries, lambda near, start: expander().expand(near, start=start)
    )


def drop_index() -> None:
    """Whoosh keeps a deleted context's words in its files. Requests fill the index again."""
    shutil.rmtree(settings.HOME / INDEX, ignore_errors=True)


def glossary_names() -> list[str]:
    """The glossaries that a job can name: the clients', then the fields'."""
    return list(Glossary.objects.order_by("kind", "name").values_list("name", flat=True))


def spellings(typed: Iterable[str]) -> dict[str, str]:
    """Each typed name as its glossary spells it. A new one is spelled as it was first typed."""
    known = glossary_names()
    by_fold = {folded(name): name for name in known}
    return {
        name: name if name in known else by_fold.setdefault(folded(name), name) for name in typed
    }


def named(typed: Sequence[str]) -> list[str]:
    """The glossaries that these names mean, in any letter case. Raises ValueError."""
    if not typed:
        return []
    names, known = list(dict.fromkeys(spellings(typed).values())), glossary_names()
    if missing := next((name for name in names if name not in known), None):
        there = ", ".join(known) or "none"
        raise ValueError(f"There is no glossary named “{missing}”. There is: {there}.")
    return names
