from functools import cache, partial

import huggingface_hub
import pytest

from tests.translation.core.engines import hubs, servers
from tests.translation.core.engines.models import t5_small
from translation.core.engines import local, managed


@pytest.fixture(scope="session")
def t5():
    return local.load(t5_small(), name="t5-small")


@pytest.fixture(scope="session")
def by_t5(t5):
    one = cache(lambda sentence, language: t5.translate([sentence], language)[0])
    return lambda sentences, language: [one(sentence, language) for sentence in sentences]


@pytest.fixture
def server(by_t5):
    """It translates with t5-small."""
    with servers.serving(by_t5) as server:
        yield server


@pytest.fixture
def waits(monkeypatch):
    """The seconds that retries would have waited."""
    back_off, seconds = managed._back_off, []
    monkeypatch.setattr(managed, "_back_off", lambda state: seconds.append(back_off(state)) or 0)
    return seconds


@pytest.fixture
def engines_home(settings, tmp_path, db):
    settings.HOME = tmp_path / "own-home"
    settings.HOME.mkdir()
    return settings.HOME / "engines"


@pytest.fixture
def local_hub(monkeypatch, tmp_path, settings):
    """The real client downloads from a hub on this machine, which has only what a test gives it."""
    settings.DOWNLOADS = True
    with hubs.serving() as served:
        from_here = partial(
            huggingface_hub.snapshot_download, endpoint=served.url, cache_dir=tmp_path / "hub"
        )
        monkeypatch.setattr(huggingface_hub, "snapshot_download", from_here)
        yield served
