import shutil

import pytest

from expansion.core import starter
from expansion.core.embeddings import minilm
from expansion.core.glossary import MemoryGlossary


@pytest.fixture(scope="package")
def bundled():
    return list(starter.read())


@pytest.fixture(scope="package")
def starter_glossary(bundled):
    return MemoryGlossary(bundled)


@pytest.fixture(scope="package")
def minilm_home(prepared_home, tmp_path_factory):
    """A home that holds the embedding model and nothing else."""
    if not minilm.folder(prepared_home).exists():
        pytest.skip(f"{minilm.MODEL} could not be fetched")
    home = tmp_path_factory.mktemp("minilm")
    shutil.copytree(minilm.folder(prepared_home), minilm.folder(home))
    return home
