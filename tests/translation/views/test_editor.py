import re
from html import unescape

import pytest
from django.contrib.auth.models import User
from django.test import Client

from icetea_site.base.tasks.runner import run_waiting
from translation.models import ConfiguredEngine, Job

pytestmark = pytest.mark.usefixtures("glossary")


def typed(response):
    return unescape(re.search(r'<textarea id="text".*?>\n(.*?)</textarea>', response.text, re.S)[1])


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"text": " \n "}, "the text is empty"),
        ({"text": "Le conseil de l'ONU se réunit demain."}, "does not look like English"),
        ({"text": "word " * 20_001}, "100,005 characters, and the limit is 100,000"),
        ({"language": "xx"}, "“xx”"),
        ({"engine": "nope"}, "“nope”"),
        ({"ranker": "nope"}, "nope"),
        ({"selector": "nope"}, "no selector named “nope”"),
        ({"style": "nope"}, "no style named “nope”"),
        ({"choices": '[{"start": []}]'}, "choices that cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_message_and_the_text_is_still_there(client, sent, message):
    sent = {"text": "\nThe UN <b>met</b> {{ today }}.", **sent}
    response = client.post("/", sent)
    assert response.status_code == 400
    assert message in unescape(re.search(r'role="alert">(.*?)</p>', response.text)[1])
    assert typed(response) == sent["text"]
    assert not Job.objects.exists()


def test_offsets_count_a_browsers_line_break_and_an_emoji_as_one_each(client):
    response = client.post("/editor/highlight/", {"text": "🚨\r\nThe UN met."})
    assert 'data-start="6"' in response.text


def test_a_result_opens_for_its_owner_and_for_nobody_else(client, member):
    address = client.post("/", {"text": "The UN met in secret."}).url
    run_waiting()
    assert "in secret" in client.get(address).text
    assert address in client.get("/jobs/").text

    for role in (None, "administrator"):
        other = Client()
        if role:
            other.force_login(member(role))
        assert address not in other.get("/jobs/").text
        for route in ("", "progress/"):
            assert other.get(address + route).status_code == 404
        for route in ("delete/", "cancel/", "retry/", "sentences/0/edit/", "sentences/0/pick/"):
            assert other.post(address + route).status_code == 404
        probe = {"job": Job.objects.get().pk, "of_job": "on"}
        assert "secret" not in other.post("/editor/highlight/", probe).text


def test_a_history_made_without_an_account_outlives_logging_in_and_out(client):
    anonymous = client.post("/", {"text": "The UN met."}).url
    client.force_login(User.objects.create_superuser("admin"))
    own = client.post("/", {"text": "The UN left."}).url
    assert client.get(anonymous).status_code == client.get(own).status_code == 200
    client.post("/logout/")
    assert (client.get(anonymous).status_code, client.get(own).status_code) == (200, 404)


def test_a_double_click_makes_one_job(client):
    client.get("/")
    assert len({client.post("/", {"text": "The UN met."}).url for _ in range(2)}) == 1
    client.post("/", {"text": "The UN met.", "confidential": "on"})
    assert Job.objects.count() == 2


def test_history_has_one_row_for_the_versions_of_a_text(client):
    text = "The UN met on Monday in the old town."
    for version in (text, text.replace("Monday", "Friday"), "It rained all day."):
        client.post("/", {"text": version, "job": getattr(Job.objects.first(), "pk", "")})
    page = client.get("/jobs/")
    assert [len(versions) for versions in page.context["texts"]] == [1, 2]
    assert "into Arabic" in page.text


def test_a_refusal_opens_the_options_that_it_speaks_of(client):
    assert "<details open>" in client.post("/", {"text": "The UN met.", "engine": "nope"}).text


def test_history_can_be_searched_and_a_job_deleted(client):
    first, second = (client.post("/", {"text": t}).url for t in ("The UN met.", "It rained."))
    found = client.get("/jobs/", {"q": "RAIN"}).text
    assert (first in found, second in found) == (False, True)
    client.post(second + "delete/")
    assert [job.text for job in Job.objects.all()] == ["The UN met."]


@pytest.mark.parametrize(
    "request_from", [{"REMOTE_ADDR": "192.0.2.7"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}]
)
def test_a_request_from_another_machine_needs_a_login(client, request_from):
    assert client.get("/", **request_from).url == "/login/?next=/"


def test_the_admin_needs_a_login_on_loopback_too(client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/login/"


def test_an_installation_that_ends_never_moves_the_page_to_a_remote_engine(client):
    ConfiguredEngine.objects.create(name="far", kind="deepl", languages=["ar"], default_for=["ar"])
    note = client.post("/editor/engines/installation/", {"language": "ar", "engine": "compact"})
    assert "Engine: <strong>Compact" in note.text
