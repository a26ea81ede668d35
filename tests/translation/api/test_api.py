import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from expansion.models import Expansion
from icetea_site.base.tasks.runner import run_waiting
from icetea_site.models import ApiKey

pytestmark = pytest.mark.usefixtures("glossary")

JSON = "application/json"


def elsewhere(secret=None):
    return Client(
        REMOTE_ADDR="192.0.2.7", headers={"Authorization": f"Bearer {secret}"} if secret else {}
    )


def post(client, route, **body):
    return client.post(f"/api/v1/{route}", body, content_type=JSON)


def test_expand_takes_a_ranker_by_name(client):
    answer = post(client, "expand", text="ATM is a networking protocol.", ranker="retrieval")
    assert answer.json()["mentions"][0]["expansion"] == "Asynchronous Transfer Mode"
    refused = post(client, "expand", text="ATM", ranker="nope")
    assert (refused.status_code, "nope" in refused.json()["error"]) == (422, True)


def test_a_job_is_queued_finished_corrected_downloaded_and_deleted(client):
    created = post(client, "jobs", text="I need cash from an ATM.")
    job = f"jobs/{created.json()['id']}"
    assert (created.status_code, created.json()["status"]) == (202, "queued")
    assert client.get(f"/api/v1/{job}/result").status_code == 409
    run_waiting()
    assert "الصراف الآلي" in client.get(f"/api/v1/{job}/result").json()["translation"]

    assert post(client, f"{job}/corrections", abbreviation="UN", expansion="x").status_code == 422
    post(client, f"{job}/corrections", abbreviation="ATM", expansion="air traffic manager")
    run_waiting()
    english = client.get(f"/api/v1/{job}/download", {"kind": "english"})
    assert english.getvalue() == b"I need cash from an air traffic manager."
    assert client.delete(f"/api/v1/{job}").status_code == 204
    assert client.get(f"/api/v1/{job}").status_code == 404


@pytest.mark.parametrize("route", ["job", "jobs/1/nothing", "engines/"])
def test_an_unknown_address_gets_a_json_error(client, route):
    for answer in (client.get(f"/api/v1/{route}"), post(client, route, text="a")):
        assert answer.status_code == 404
        assert "no such address" in answer.json()["error"]


def test_the_glossary_is_looked_up_and_a_correction_waits_for_a_curator(client):
    def meanings():
        found = client.get("/api/v1/glossary", {"abbreviation": "u.n."}).json()
        return [(entry["expansion"], entry["terms"]["ar"]["full"]) for entry in found]

    answer = post(client, "glossary/corrections", abbreviation="UN", expansion="urea nitrogen")
    assert answer.json() == {"status": "proposed"}
    assert Expansion.objects.get(text="urea nitrogen").status == "proposed"
    assert meanings() == [("United Nations", "الأمم المتحدة")]


def test_elsewhere_a_key_is_needed_and_shows_only_its_owners_jobs(member):
    mine, theirs = (ApiKey.issue(member("translator", name=n), "k") for n in "ab")
    assert post(elsewhere(), "jobs", text="The UN met.").status_code == 401
    assert post(elsewhere("wrong"), "jobs", text="The UN met.").status_code == 401
    job = f"/api/v1/jobs/{post(elsewhere(mine), 'jobs', text='The UN met.').json()['id']}"
    seen = [c.get(job).status_code for c in (elsewhere(mine), elsewhere(theirs), Client())]
    assert seen == [200, 404, 401]


def test_a_key_is_shown_once_stored_hashed_and_can_be_revoked(client, member):
    client.force_login(member("translator"))
    secret = client.post("/account/", {"name": "Weblate"}, follow=True).context["secret"]
    assert secret not in client.get("/account/").text
    assert secret not in json.dumps(list(ApiKey.objects.values()), default=str)
    assert elsewhere(secret).get("/api/v1/engines").status_code == 200
    client.post(f"/account/keys/{ApiKey.objects.get().pk}/revoke/")
    assert elsewhere(secret).get("/api/v1/engines").status_code == 401


def test_a_key_is_held_to_its_rate_for_a_minute(member, monkeypatch):
    client = elsewhere(ApiKey.issue(member("translator"), "k"))
    ApiKey.objects.update(requests_a_minute=2)
    now = timezone.now()
    for moment in (now, now + timedelta(minutes=1)):
        monkeypatch.setattr(timezone, "now", lambda moment=moment: moment)
        assert [client.get("/api/v1/engines").status_code for _ in range(3)] == [200, 200, 429]


def test_another_sites_page_cannot_use_the_open_api():
    browser = Client(headers={"Origin": "https://example.org"})
    assert post(browser, "expand", text="UN").status_code == 401
    assert browser.post("/detect", {"q": "Hello"}).status_code == 403


def libre(client, **fields):
    body = {"q": "The UN met.", "source": "en", "target": "ar", **fields}
    return client.post("/translate", body, content_type=JSON)


def test_weblates_batch_comes_back_in_order_with_its_placeholders(client):
    answer = libre(client, q=["Open [X7X] in the UN office.", "", "[X0X]"], api_key=None).json()
    first, *others = answer.pop("translatedText")
    assert (first.count("[X7X]"), "المتحدة" in first) == (1, True)
    assert (others, answer) == (["", "[X0X]"], {})


def test_omegats_parameters_may_be_in_the_query(member):
    key = ApiKey.issue(member("translator"), "k")
    fields = {"q": "The UN met.", "source": "EN-US", "target": "ar"}
    assert elsewhere().post("/translate", fields).status_code == 403
    answer = elsewhere().post(f"/translate?api_key={key}", fields).json()
    assert "المتحدة" in answer["translatedText"]


def test_detection_and_alternatives_come_only_when_asked_for(client):
    answer = libre(client, source="auto", alternatives=1).json()
    assert answer["detectedLanguage"]["language"] == "en"
    assert len(answer["alternatives"]) == 1
    assert answer["translatedText"] not in answer["alternatives"]


def test_html_keeps_its_tags(client):
    html = '<p>The <a href="/x">UN</a> met.</p><code>ls -l</code>'
    translated = libre(client, q=html, format="html").json()["translatedText"]
    assert '<a href="/x">' in translated
    assert "ls -l</code>" in translated
    assert "<html" not in translated
    assert libre(client, q="<br>", format="html").json() == {"translatedText": "<br>"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"q": ""}, "missing q"),
        ({"q": [1]}, "q must be a text"),
        ({"q": "a" * 100_001}, "limit"),
        ({"target": None}, "missing target"),
        ({"target": "xx"}, "“xx”"),
        ({"source": "fr"}, "fr is not supported"),
        ({"source": "auto", "q": "مرحبا بكم"}, "does not look like English"),
        ({"format": "pdf"}, "pdf format"),
        ({"alternatives": -1}, "alternatives"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_libretranslate_request_is_a_400_with_its_reason(client, fields, message):
    answer = libre(client, **fields)
    assert answer.status_code == 400
    assert message in answer.json()["error"]


def test_a_file_that_is_not_what_it_claims_is_refused(client):
    answer = client.post("/api/v1/files", {"file": SimpleUploadedFile("a.docx", b"plain words")})
    assert (answer.status_code, bool(answer.json()["error"])) == (422, True)


@pytest.mark.parametrize("route", ["/api/v1/jobs", "/api/v1/expand", "/translate", "/detect"])
def test_a_body_over_the_limit_gets_a_json_error(client, settings, route):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    answer = client.post(route, {"text": "a" * 200}, content_type=JSON)
    assert (answer.status_code, "limit" in answer.json()["error"]) == (413, True)


def test_the_first_admin_gets_the_jobs_that_were_made_without_a_key(client):
    job = f"/api/v1/jobs/{post(client, 'jobs', text='The UN met.').json()['id']}"
    people = User.objects.create_superuser("admin"), User.objects.create_superuser("other")
    assert [elsewhere(ApiKey.issue(p, "k")).get(job).status_code for p in people] == [200, 404]
