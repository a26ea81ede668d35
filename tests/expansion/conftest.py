import io

import pytest
from django.core.management import call_command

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


@pytest.fixture
def load(db, tmp_path):
    """Imports a file with the command, and returns its report."""

    def run(content, *flags, name="terms.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        out = io.StringIO()
        call_command("import_glossary", tmp_path / name, *flags, stdout=out, stderr=out)
        return out.getvalue()

    return run
