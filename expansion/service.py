"""The expander over this site's glossary."""

from functools import cache

from django.conf import settings

from expansion.core.expander import Expander
from expansion.store import DatabaseGlossary


@cache
def expander() -> Expander:
    return Expander(DatabaseGlossary(), settings.HOME)
