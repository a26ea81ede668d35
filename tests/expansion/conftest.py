import pytest

from expansion.core.expander import Expander
from expansion.glossary import seeding
from expansion.glossary.store import DatabaseGlossary
from tests.expansion.curating import ENTRIES, log_in


@pytest.fixture
def glossary(db):
    seeding.load(ENTRIES, "1")


@pytest.fixture
def curator(member, glossary):
    return log_in(member("curator"))


@pytest.fixture
def expander(db, tmp_path):
    return Expander(DatabaseGlossary(), tmp_path)
