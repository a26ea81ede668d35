import pytest

from tests.translation.core.engines import servers
from translation.models import ConfiguredEngine


@pytest.fixture
def office(glossary):
    """A server engine named `office`. It answers every sentence alike until told otherwise."""
    with servers.serving(lambda texts, language: ["المتجر مغلق اليوم."] * len(texts)) as server:
        server.row = ConfiguredEngine.objects.create(
            name="office",
            kind="libretranslate",
            address=server.url,
            key=servers.KEY,
            languages=["ar"],
        )
        yield server
