"""The expander over this site's glossary."""

from functools import cache

from django.conf import settings

from expansion.core.expander import Expander
from expansion.models import Glossary
from expansion.store import DatabaseGlossary


@cache
def expander() -> Expander:
    return Expander(DatabaseGlossary(), settings.HOME)


def glossary_names() -> list[str]:
    """The client and domain glossaries that a text can prefer."""
    return list(Glossary.objects.values_list("name", flat=True))
