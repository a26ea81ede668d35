"""Clients' terms and a job's own terms, through the real engine."""

import pytest

from expansion import models
from expansion.glossary import exchange
from icetea_site.base.tasks.runner import run_waiting
from tests.expansion.curating import act, log_in
from translation import jobs
from translation.core.options import Options
from translation.jobs import editing, terms
from translation.pipeline.admission import Refused

TEXT = "The bank made a cash transfer. The UN met. The United Nations sent an envoy. It rained."
GRANT, BODY = "منحة مالية", "الهيئة الأممية"


def load(rows):
    table = f"abbreviation,expansion,ar,glossary\n{rows}".encode()
    assert not exchange.apply(exchange.read("a.csv", table), "a.csv", None).faults


def translations(job):
    run_waiting()
    return [sentence.translation for sentence in job.sentences.all()]


def test_a_clients_terms_reach_its_translation_and_no_other(finished):
    load(f",cash transfer,{GRANT},Aid\nUN,United Nations,{BODY},World")
    job = finished(TEXT, glossary="aid|WORLD")
    first, second, third, _ = translations(job)
    assert job.glossary == "Aid|World"
    assert GRANT in first and BODY in second and BODY in third
    other = jobs.translation(finished(TEXT))
    assert GRANT not in other and BODY not in other

    jobs.edit(sentence := job.sentences.first(), "حوّل البنك المال.")
    assert sentence.flagged


@pytest.mark.parametrize(
    "term, text, marked",
    [
        (GRANT, "The cash transfers were late.", True),
        (GRANT, "The cash transfer was late.", False),
        (GRANT, "We made 20 cash transfers.", False),
        ("المعونات المالية", "The cash transfers were late.", False),
    ],
)
def test_a_plural_mention_is_marked_if_its_term_has_no_plural(finished, term, text, marked):
    load(f",cash transfer,{term},Aid")
    sentence = finished(text, glossary="Aid").sentences.get()
    assert ("no_plural" in [problem.code for problem in editing.problems(sentence)]) is marked


def test_a_translator_may_put_such_a_term_in_the_plural(finished):
    load(",cash transfer,حوالة مالية,Aid")
    sentence = finished("The cash transfers were late.", glossary="Aid").sentences.get()
    jobs.edit(sentence, "تأخرت الحوالات المالية.")
    assert not sentence.flagged


def test_a_term_is_set_for_one_job_and_its_versions(finished, engine_calls):
    job = finished(TEXT)
    before = translations(job)
    engine_calls.clear()
    terms.set_term(job, "cash transfer", GRANT)
    terms.set_term(job, "UN", BODY)
    first, second, third, _ = translations(job)
    assert GRANT in first and BODY in second and BODY in third
    assert "It rained." not in engine_calls
    again = jobs.create(f"{TEXT} The UN left.", Options(), jobs.Owner(visitor="v"), previous=job)
    assert BODY in translations(again)[-1]
    assert translations(finished(TEXT)) == before
    for english in ("Cash transfer", "United Nations"):
        terms.set_term(job, english, "")
    assert translations(job) == before


@pytest.mark.parametrize(
    "english, term, cause",
    [("bank loan", GRANT, "does not have"), ("UN", "hello", "alphabet"), ("", GRANT, "not have")],
)
def test_a_term_that_cannot_be_meant_is_refused(finished, english, term, cause):
    with pytest.raises(Refused, match=cause):
        terms.set_term(job := finished(TEXT), english, term)
    job.refresh_from_db()
    assert job.terms == {}


def test_a_proposed_term_counts_for_the_client_once_it_is_approved(finished, member):
    models.Glossary.objects.create(name="Aid")
    user = member("translator")
    job, page = finished(TEXT, jobs.Owner(user), glossary="Aid"), log_in(user)
    sent = {"english": "cash transfer", "term": GRANT, "propose": "on"}
    assert GRANT in page.post(f"/jobs/{job.pk}/term/", sent | {"tab": "abbreviations"}).text
    panel = {"job": job.pk, "of_job": "on", "start": TEXT.index("UN"), "action": "term"}
    assert page.post("/editor/choose/", panel | {"term": BODY, "propose": "on"}).status_code == 200
    assert GRANT not in jobs.translation(finished(TEXT, glossary="Aid"))
    act(log_in(member("curator")), "termproposal", "approve", models.TermProposal.objects.all())
    result = jobs.translation(finished(TEXT, glossary="Aid"))
    assert GRANT in result and BODY in result and not models.TermProposal.objects.exists()
    assert BODY not in jobs.translation(finished(TEXT))


def test_nothing_is_proposed_from_a_confidential_job(finished, member):
    user = member("translator")
    job, page = finished(TEXT, jobs.Owner(user), confidential=True), log_in(user)
    assert "Propose it" not in page.get(f"{job.get_absolute_url()}?tab=abbreviations").text
    with pytest.raises(Refused, match="confidential"):
        terms.set_term(job, "cash transfer", GRANT, user)
    assert not models.TermProposal.objects.exists()
