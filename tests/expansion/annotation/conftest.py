import pytest

from expansion.core.glossary import Entry, Expansion
from expansion.glossary import expanding, signals, store
from tests.expansion.annotation.helpers import ACCOUNT, ARMY, Person


def entry(short, long, words):
    return Entry(Expansion(short, long, source="test", popularity=4), (words,))


@pytest.fixture(autouse=True)
def glossary(db):
    entries = [
        entry("IRA", ACCOUNT, "savings tax pension withdrawal bank"),
        entry("IRA", ARMY, "belfast ceasefire bombing paramilitary"),
        entry("WFP", "World Food Programme", "hunger convoy aid left"),
    ]
    store.insert(entries, "test")


@pytest.fixture
def submit():
    """Sends a text as a job does, and returns its origin."""
    origins = []

    def send(text, **options):
        origins.append(f"job:{len(origins)}")
        analysis = expanding.expander().expand(text, **options)
        signals.text_submitted.send(None, analysis=analysis, origin=origins[-1])
        return origins[-1]

    return send


@pytest.fixture
def first(member):
    return Person(member("annotator", name="first"))


@pytest.fixture
def second(member):
    return Person(member("annotator", name="second"))


@pytest.fixture
def curator(member):
    return Person(member("curator"))
