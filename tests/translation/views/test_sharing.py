"""Sharing a job with a colleague."""

import pytest
from django.test import Client

from icetea_site.base.tasks.runner import run_waiting
from translation.models import Colleague, ConfiguredEngine, Job

pytestmark = pytest.mark.usefixtures("glossary")


@pytest.fixture
def people(client, member):
    colleague = Client()
    client.force_login(member("translator", name="owner"))
    colleague.force_login(member("translator", name="Second"))
    address = client.post("/", {"text": "The UN met in secret."}).url
    run_waiting()
    return client, colleague, address


@pytest.mark.parametrize(("right", "status"), [("read", 404), ("revise", 200)])
def test_a_colleague_reads_or_revises_until_that_is_taken_back(people, right, status):
    owner, colleague, address = people
    assert colleague.get(address).status_code == 404
    owner.post(f"{address}colleagues/", {"name": " second", "right": right})
    assert "in secret" in colleague.get(address).text
    assert address in colleague.get("/jobs/").text
    assert colleague.get(f"{address}download/translation/").status_code == 200

    for route in ("sentences/0/edit/", "cancel/", "replace/"):
        sent = {"translation": "نصي.", "old": "ن"}
        assert colleague.post(address + route, sent).status_code == status
    choice = {"job": Job.objects.get().pk, "of_job": "on", "start": 4, "action": "dismiss"}
    colleague.post("/editor/choose/", choice)
    assert bool(Job.objects.get().choices) == (right == "revise")
    for route in ("delete/", "share/", "colleagues/", "again/"):
        assert colleague.post(address + route).status_code == 404

    owner.post(f"{address}colleagues/{Colleague.objects.get().pk}/remove/")
    assert colleague.get(address).status_code == 404
    assert "secret" not in colleague.post("/editor/highlight/", choice).text


@pytest.mark.parametrize("name", ["nobody", "annotator", "owner", ""])
def test_only_another_translator_can_be_named(people, member, name):
    owner, _, address = people
    member("annotator")
    page = owner.post(f"{address}colleagues/", {"name": name}, follow=True)
    assert 'class="note error"' in page.text
    assert not Colleague.objects.exists()


def test_the_second_of_two_edits_is_shown_the_first(people):
    owner, colleague, address = people
    owner.post(f"{address}colleagues/", {"name": "Second", "right": "revise"})
    route = f"{address}sentences/0/edit/"
    colleague.post(route, {"translation": "الأول.", "seen": 0, "window": "a"})
    answer = owner.post(route, {"translation": "الثاني.", "seen": 0, "window": "b"})
    assert answer.status_code == 409
    assert "Second" in answer.text
    assert "الأول." in answer.text


@pytest.mark.parametrize(
    ("text", "seen"), [("The UN met in secret.", True), ("The UN met in Rome.", False)]
)
def test_a_new_version_is_shared_only_if_its_text_is_the_same(people, text, seen):
    owner, colleague, address = people
    owner.post(f"{address}colleagues/", {"name": "Second"})
    again = owner.post("/", {"text": text, "job": Job.objects.get().pk, "style": "full"}).url
    assert (colleague.get(again).status_code == 200) == seen


def test_stopping_takes_back_the_text_in_every_language(people):
    owner, colleague, address = people
    ConfiguredEngine.objects.create(name="own", kind="deepl", languages=["fr"])
    owner.post(f"{address}colleagues/", {"name": "Second"})
    invited = Colleague.objects.get()
    sent = {"text": invited.job.text, "job": invited.job_id, "language": "fr"}
    assert colleague.get(french := owner.post("/", sent).url).status_code == 200
    owner.post(f"{address}colleagues/{invited.pk}/remove/")
    assert colleague.get(french).status_code == 404


def test_a_colleague_who_edits_an_earlier_version_is_told(people):
    owner, colleague, address = people
    owner.post(f"{address}colleagues/", {"name": "Second", "right": "revise"})
    job, edit = Job.objects.get(), (f"{address}sentences/0/edit/", {"translation": "نصي."})
    assert "translated again" not in colleague.post(*edit).text
    owner.post("/", {"text": job.text, "job": job.pk})
    assert "translated again" in colleague.post(*edit).text
