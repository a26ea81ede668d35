import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from expansion import models
from expansion.admin.base import url
from expansion.glossary import history, signals, store
from icetea_site.base.tasks.runner import run_waiting
from tests.expansion.curating import (
    ARMY,
    act,
    everything,
    fields,
    fill_index,
    last_change,
    offered,
    row,
    text_of,
)

FUND = "Zebra Quota Fund"
TEXT = f"The {FUND} (ZQF) paid the herders. Rain fell. The ZQF then closed."


@pytest.fixture
def submit(glossary, expander):
    def send(text, origin="job:1"):
        signals.text_submitted.send(None, analysis=expander.expand(text), origin=origin)

    return send


def withdraw(origin="job:1"):
    signals.text_withdrawn.send(None, origin=origin)


def stored_anywhere(words):
    tables = (m for m in apps.get_models(include_auto_created=True) if m._meta.managed)
    return [model for model in tables if words in str(list(model._default_manager.values()))]


def choose_rule(curator, rule):
    form = fields(curator.get(url("learning_change")), "learning_form")
    assert curator.post(url("learning_change"), form | {"rule": rule}).status_code == 302


def test_a_definition_waits_as_a_proposal_with_its_context(submit, curator, expander):
    for number in range(4):
        submit(f"{TEXT} Day {number}.", f"job:{number}")
    assert (offered("ZQF"), row(FUND).times_defined) == ([], 4)
    assert row(FUND).contexts.get().text == TEXT.replace("Rain fell. ", "")
    assert "paid the herders" in text_of(curator.get(url("proposal_changelist")))
    act(curator, "proposal", "approve", [row(FUND)])
    assert expander.expand("Herders thanked the ZQF.").readings[0].expansion.text == FUND


def test_by_the_other_rule_three_different_texts_make_it_live(submit, curator):
    choose_rule(curator, "documents")
    for number, text in enumerate([TEXT, TEXT, f" {TEXT}\n", f"{TEXT} More."]):
        submit(text, f"job:{number}")
    assert offered("ZQF") == []
    submit(f"Another {FUND} (ZQF) story.", "job:9")
    assert (offered("ZQF"), row(FUND).status) == ([FUND], "unreviewed")
    history.undo(last_change(), None)
    assert offered("ZQF") == []


def test_choosing_that_rule_releases_what_is_ready(submit, curator):
    for number in range(3):
        submit(f"{TEXT} Day {number}.", f"job:{number}")
    choose_rule(curator, "documents")
    assert offered("ZQF") == [FUND]


def test_a_context_for_a_known_expansion_waits_for_approval(submit, curator):
    def contexts():
        return len(store.DatabaseGlossary().contexts([row(ARMY).pk])[row(ARMY).pk])

    submit(f"The {ARMY} (IRA) left Derry.")
    assert contexts() == 1
    act(curator, "learnedcontext", "approve", models.Context.objects.filter(waiting=True))
    assert contexts() == 2


def test_a_guess_from_initials_is_not_learned(submit, expander):
    text = f"The {FUND} paid the herders. The ZQF then closed."
    assert expander.expand(text).definitions
    submit(text)
    assert not models.Expansion.objects.filter(text=FUND)


def test_a_rejected_proposal_is_not_proposed_again(submit, curator):
    submit(TEXT)
    act(curator, "proposal", "reject", [row(FUND)])
    before = everything()
    submit("Two Zebra Quota Funds (ZQFs) failed.", "job:2")
    assert everything().keys() == before.keys()
    assert row(FUND).status == "rejected"


def test_unknown_abbreviations_are_listed_by_how_often_users_met_them(submit, curator):
    def listed():
        rows = curator.get(url("unknown_changelist")).context["cl"].result_list
        return [(unknown.text, unknown.mentions, unknown.texts) for unknown in rows]

    submit("The QXA met the QXB. The WFP sent an aid convoy against hunger.")
    submit("The QXB left, and the QXB came back with the QXC.", "job:2")
    assert listed() == [("QXB", 3, 2), ("QXC", 1, 1), ("QXA", 1, 1)]
    assert row("World Food Programme").times_met == 1
    act(curator, "unknown", "ignore", models.Unknown.objects.filter(text="QXC"))
    form = fields(curator.get(url("expansion_add", short="QXA")), "expansion_form")
    curator.post(url("expansion_add"), form | {"text": "an answer"})
    assert listed() == [("QXB", 3, 2)]
    withdraw("job:2")
    assert listed() == [("QXB", 1, 1)]
    assert not stored_anywhere("QXC")


def test_withdrawing_a_text_takes_back_all_that_was_learned(submit):
    before = everything()
    submit(f"{TEXT} The {ARMY} (IRA) met the QXA and the WFP.")
    withdraw()
    after = everything()
    assert {name: after[name] for name in after if name[0] != "learning"} == before
    assert not any(map(stored_anywhere, ("Zebra", "ZQF", "QXA", "job:1")))


@pytest.mark.parametrize("work", ["approve", "edit", "delete"])
def test_withdrawing_a_text_removes_it_from_the_history_too(submit, curator, work):
    submit(TEXT)
    address = url("expansion_change", row(FUND).pk)
    form = fields(curator.get(address), "expansion_form")
    if work == "delete":
        curator.post(url("expansion_delete", row(FUND).pk), {"post": "yes"})
    else:
        status = "approved" if work == "approve" else "proposed"
        curator.post(address, form | {"status": status, "contexts-0-text": "the herders, edited"})
    assert models.Edit in stored_anywhere("herders")
    withdraw()
    assert not stored_anywhere("herders")
    assert bool(stored_anywhere("Zebra")) == (work == "approve")
    assert offered("ZQF") == ([FUND] if work == "approve" else [])


def test_a_proposal_stays_while_another_text_defines_it(submit):
    submit(TEXT)
    submit(f"Another {FUND} (ZQF) story.", "job:2")
    withdraw()
    assert (row(FUND).times_defined, stored_anywhere("herders")) == (1, [])


def test_a_long_text_costs_a_few_queries(glossary, expander):
    names = [f"{a}eta {b}ota {c}ina ({a}{b}{c})" for a in "BKZ" for b in "JQVWX" for c in "JQVWX"]
    analysis = expander.expand(" ".join(f"The {name} met the QQ{name[-3:-1]}." for name in names))
    with CaptureQueriesContext(connection) as captured:
        signals.text_submitted.send(None, analysis=analysis, origin="job:1")
    assert models.Expansion.objects.filter(status="proposed").count() == 75
    assert len(captured) < 50


def test_a_fault_in_learning_fails_no_job_and_logs_no_text(submit, monkeypatch, caplog):
    def fail(text):
        raise RuntimeError(TEXT)

    monkeypatch.setattr("expansion.glossary.learning._count_unknown", fail)
    submit(TEXT)
    assert not models.Expansion.objects.filter(text=FUND)
    assert "RuntimeError" in caplog.text and "Zebra" not in caplog.text


@pytest.mark.django_db(transaction=True)
def test_an_uploaded_corpus_is_mined_as_one_change(curator):
    def upload(name, content):
        data = {"file": SimpleUploadedFile(name, content), "threshold": 1}
        assert "queued" in text_of(curator.post(url("corpus_add"), data, follow=True))
        run_waiting()
        corpus = models.Corpus.objects.get(name=name)
        assert not corpus.content
        return text_of(curator.get(url("corpus_progress", corpus.pk)))

    before = everything()
    assert "finished 1 document, 1 new expansion" in upload("news.txt", TEXT.encode())
    assert (offered("ZQF"), last_change().author) == ([FUND], "curator")
    history.undo(last_change(), None)
    assert everything() == before
    assert "failed bad.zip: the file is damaged" in upload("bad.zip", b"no archive")


def test_withdrawing_a_text_removes_its_words_from_the_index(
    submit, curator, settings, django_capture_on_commit_callbacks
):
    def indexed():
        return any(b"herder" in path.read_bytes() for path in settings.HOME.glob("index/*"))

    submit(TEXT)
    act(curator, "proposal", "approve", [row(FUND)])
    fill_index(settings.HOME)
    assert indexed()
    with django_capture_on_commit_callbacks(execute=True):
        withdraw()
    assert not indexed()
