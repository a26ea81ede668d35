"""The expander over this site's glossary."""

import shutil
from functools import cache

from django.conf import settings

from expansion.core.expander import Expander
from expansion.glossary.store import DatabaseGlossary
from expansion.models import Glossary

INDEX = "index"


@cache
def expander() -> Expander:
    return Expander(DatabaseGlossary(), settings.HOME, INDEX)


def drop_index() -> None:
    """Whoosh keeps a deleted context's words in its files. Requests fill the index again."""
    shutil.rmtree(settings.HOME / INDEX, ignore_errors=True)


def glossary_names() -> list[str]:
    """The client and domain glossaries that a text can prefer."""
    return list(Glossary.objects.values_list("name", flat=True))
