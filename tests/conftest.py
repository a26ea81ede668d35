import gc
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test import TransactionTestCase
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import store
from icetea_site.base.tasks.runner import run_waiting
from tests.postgresql import postgresql_server
from tests.site import command, serving
from translation import jobs
from translation.core.options import Options
from translation.engines import registry

# Playwright runs an event loop in the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
expect.set_options(timeout=60_000)
# By default much of the tests' time goes on looking for garbage among the models' objects.
gc.set_threshold(100_000, 20, 100)


#: Fixtures that start a browser or PostgreSQL, set up a whole home, or download a model.
SLOW_FIXTURES = {"browser", "postgresql", "prepared_home", "systemd", "t5"}


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only what needs no browser, download or PostgreSQL"
    )


def pytest_ignore_collect(collection_path, config):
    """Training imports torch, which is a large download."""
    return (config.option.quick and collection_path.name == "training") or None


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        return SLOW_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("slow")

    if config.option.quick:
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Copying an empty SQLite database back is far quicker than Django's emptying of each table."""
    if connection.vendor != "sqlite":
        yield
        return

    def restore(case):
        connection.ensure_connection()
        empty.backup(connection.connection)

    with closing(sqlite3.connect(":memory:")) as empty, pytest.MonkeyPatch.context() as patch:
        with django_db_blocker.unblock():
            connection.ensure_connection()
            connection.connection.backup(empty)
        patch.setattr(TransactionTestCase, "_fixture_teardown", restore)
        yield


@pytest.fixture
def member(db):
    """Makes a user who has the given roles."""

    def make(*roles, name=None):
        user = User.objects.create_user(name or "-".join(roles) or "nobody", password="secret")
        user.groups.set(Group.objects.get(name=role) for role in roles)
        return user

    return make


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


@pytest.fixture(scope="session")
def prepared_home(tmp_path_factory, worker_id):
    """A home with the starter glossary, to be copied. ICETEA_TEST_HOME keeps it between runs."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    first = Path(os.environ.get("ICETEA_TEST_HOME") or shared / "prepared")
    # Made once, and copied for each of pytest's processes, since some tests run commands in it.
    with FileLock(shared / "prepared.lock"):
        command(first, "expand", stdin="The UN met.")
        home = shutil.copytree(first, own / "prepared-copy")
    return home


@pytest.fixture
def home(prepared_home, tmp_path):
    return shutil.copytree(prepared_home, tmp_path / "home")


@pytest.fixture(scope="session")
def site(prepared_home, tmp_path_factory):
    """`serve`, with its Redis, worker and models. All tests share it."""
    with serving(shutil.copytree(prepared_home, tmp_path_factory.mktemp("site") / "home")) as site:
        yield site


@pytest.fixture(scope="session")
def postgresql():
    """Makes an empty database on a server of our own, and gives its URL."""
    with postgresql_server() as new_database:
        yield new_database


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "These tests need Chromium; `./run test` installs it."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser, site):
    """Opens a page as another person. A script's error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(base_url=site.url, **options))
        contexts[-1].set_default_timeout(60_000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
