import pytest

from expansion.core import starter
from expansion.core.glossary import MemoryGlossary


@pytest.fixture(scope="package")
def bundled():
    return list(starter.read())


@pytest.fixture(scope="package")
def starter_glossary(bundled):
    return MemoryGlossary(bundled)
