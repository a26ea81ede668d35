import pytest

from expansion import store
from expansion.core.glossary import Entry, Expansion, Term
from icetea_site.tasks.sweeper import run_waiting
from translation import jobs, registry
from translation.options import Options


def entry(short, long, words, arabic):
    terms = {"ar": Term(arabic)}
    return Entry(Expansion(short, long, source="test", popularity=5, terms=terms), (words,))


@pytest.fixture
def glossary(transactional_db):
    entries = [
        entry("ATM", "automated teller machine", "cash bank card withdraw", "جهاز الصراف الآلي"),
        entry("ATM", "Asynchronous Transfer Mode", "networking protocol cells", "نمط النقل"),
        entry("UN", "United Nations", "council peace envoy met", "الأمم المتحدة"),
    ]
    store.insert(entries, "test")


@pytest.fixture
def engine_calls(monkeypatch):
    """Every sentence that reaches the real compact engine."""
    engine = registry.engine("compact", "ar")
    translate, calls = engine.translate, []

    def recorded(sentences, language):
        calls.extend(sentences)
        return translate(sentences, language)

    monkeypatch.setattr(engine, "translate", recorded)
    return calls


@pytest.fixture
def finished(glossary):
    def translate(text, owner=None, **options):
        job = jobs.create(text, Options(**options), owner or jobs.Owner(visitor="v"))
        run_waiting()
        assert job.status == "finished", job.error
        return job

    return translate
