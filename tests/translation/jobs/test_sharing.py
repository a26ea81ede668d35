"""A text is private until its owner shares it."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from expansion.annotation.models import Item, Text
from expansion.core.analysis import Choice
from expansion.models import Expansion, Sighting
from icetea_site.base.tasks.runner import run_waiting
from tests.expansion.annotation.helpers import Person
from translation import jobs
from translation.core.options import Options
from translation.jobs import sharing
from translation.jobs.retention import remove_old_jobs
from translation.models import Job, Preferences, Share

pytestmark = pytest.mark.usefixtures("glossary")

TEXT = "The Quiet Zone Register (QZR) is new. I took the ransom from an ATM in the old harbour."
OWNER = jobs.Owner(visitor="v")
JSON = "application/json"


def file():
    return SimpleUploadedFile("a.txt", TEXT.encode())


WAYS = {
    "page": lambda client, **more: client.post("/", {"text": TEXT, **more}),
    "page, file": lambda client, **more: client.post("/", {"file": file(), **more}),
    "API": lambda client, **more: client.post("/api/v1/jobs", {"text": TEXT, **more}, JSON),
    "API, file": lambda client, **more: client.post("/api/v1/files", {"file": file(), **more}),
}


def glossary_has_it():
    found = [Text.objects, Sighting.objects, Expansion.objects.filter(text__contains="Quiet Zone")]
    [answer] = {rows.exists() for rows in found}
    return answer


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("options", "heard"),
    [({}, False), ({"shared": True}, True), ({"shared": True, "confidential": True}, False)],
)
def test_the_glossary_hears_only_of_a_shared_text(client, way, options, heard):
    WAYS[way](client, **options)
    run_waiting()
    jobs.correct(Job.objects.get(), Choice("ATM", "Asynchronous Transfer Mode"))
    assert glossary_has_it() == heard


def test_a_job_is_shared_afterwards_and_withdrawn_after_a_warning(client, member):
    address = WAYS["page"](client).url
    client.post(f"{address}share/")
    client.post(f"{address}share/")
    assert Item.objects.count() == 1
    Person(member("annotator")).says(Item.objects.get(), "automated teller machine")
    client.force_login(member("translator"))
    withdrawal = f"/shared/{Share.objects.get().pk}/withdraw/"
    assert "1 annotator&#x27;s answer" in client.get(withdrawal).text
    assert glossary_has_it()

    stranger = Client()
    stranger.force_login(member("curator"))
    stranger.post(withdrawal)
    assert glossary_has_it()
    client.post(withdrawal)
    assert (glossary_has_it(), Job.objects.count(), Share.objects.count()) == (False, 1, 0)


def test_the_api_shares_and_withdraws_also_after_the_job_is_deleted(client):
    job = f"/api/v1/jobs/{WAYS['API'](client).json()['id']}"
    assert client.post(f"{job}/sharing").json()["shared"]
    assert client.get(job).json()["options"]["shared"]
    client.delete(job)
    assert "1 unapproved expansion" in client.get(f"{job}/sharing").json()["goes_with_it"]
    assert client.delete(f"{job}/sharing").status_code == 204
    assert not glossary_has_it()


def test_the_page_says_when_sharing_is_the_sites_default(client):
    assert "This site shares texts" not in client.get("/").text
    Preferences.objects.update(share=True)
    page = client.get("/")
    assert "This site shares texts" in page.text
    assert page.context["form"]["shared"].value()
    assert not WAYS["API"](client, shared=False).json()["options"]["shared"]
    assert WAYS["API"](client).json()["options"]["shared"]


@pytest.mark.parametrize(("role", "allowed"), [("curator", False), ("administrator", True)])
def test_only_an_administrator_makes_sharing_the_default(client, member, role, allowed):
    client.force_login(member(role))
    Preferences.get_solo()
    client.post("/admin/translation/preferences/", {"style": "full", "share": "on"})
    assert (Preferences.get_solo().style, Preferences.get_solo().share) == ("full", allowed)


@pytest.mark.parametrize(
    ("again", "withdrawn"),
    [
        (TEXT, True),
        (TEXT.replace("ransom", "money").upper(), True),
        ("I took the ransom from an ATM in the old harbour.", True),
        (f"A new first paragraph about something else altogether.\n\n{TEXT}", True),
        ("The shop is closed, and the ATM is empty.", False),
    ],
)
def test_confidential_withdraws_the_earlier_jobs_of_that_text(again, withdrawn):
    jobs.create(TEXT, Options(), OWNER, shared=True)
    jobs.create(again, Options(confidential=True), jobs.Owner(visitor="somebody else"))
    assert glossary_has_it()
    jobs.create(again, Options(confidential=True), OWNER)
    assert glossary_has_it() != withdrawn


def test_confidential_withdraws_a_text_whose_job_is_gone():
    jobs.create(TEXT, Options(), OWNER, shared=True).delete()
    jobs.create(TEXT, Options(confidential=True), OWNER)
    assert not glossary_has_it()


@pytest.mark.parametrize("ending", ["deleted", "owner deleted", "too old"])
def test_what_was_shared_and_settled_outlives_the_job(member, settings, ending):
    owner = jobs.Owner(member("translator"))
    older = jobs.create(TEXT, Options(), owner, shared=True)
    jobs.create(TEXT.replace("new", "old"), Options(), owner, previous=older, shared=True)
    run_waiting()
    for name in "ab":
        Person(member("annotator", name=name)).says(Item.objects.get(), "automated teller machine")
    if ending == "too old":
        settings.KEEP_DAYS = 1
        Job.objects.update(created=timezone.now() - timedelta(2))
        remove_old_jobs()
    else:
        (older if ending == "deleted" else owner.user).delete()
    item = Item.objects.get()
    assert (item.state, item.votes, bool(item.context)) == ("settled", 2, True)


def test_history_offers_to_withdraw_a_text_whose_job_is_deleted(client):
    address = WAYS["page"](client, shared=True).url
    assert "Delete and withdraw" in client.get(f"{address}delete/").text
    client.post(f"{address}delete/")
    assert f"/shared/{Share.objects.get().pk}/withdraw/" in client.get("/jobs/").text
    address = WAYS["page"](client, shared=True, style="full").url
    client.post(f"{address}delete/", {"withdraw": "on"})
    assert not Share.objects.exists()


def meaning(text, owner=OWNER, **options):
    [mark] = jobs.marks(jobs.create(text, Options(**options), owner))
    return mark.expansion, mark.state


def test_a_correction_helps_its_owners_later_jobs_and_nobody_elses():
    first = jobs.create("The XVK built a canal.", Options(), OWNER)
    jobs.correct(first, Choice("XVK", "Valley Canal Board"))
    assert meaning("Write to the XVK.") == ("Valley Canal Board", "recalled")
    assert meaning("Write to the XVK.", jobs.Owner(visitor="other")) == ("", "unknown")
    assert meaning("The Xeno Valley Kiosk (XVK) shut.") == ("Xeno Valley Kiosk", "defined")

    sharing.share(jobs.create("Ask the XVK today.", Options(), OWNER))
    assert list(Item.objects.values_list("guess", "correction")) == [("", "")]
    first.delete()
    assert meaning("Call the XVK.") == ("", "unknown")


def test_a_correction_of_a_sure_meaning_holds_in_the_same_context():
    text = "I need cash from an ATM at the bank."
    jobs.correct(jobs.create(text, Options(), OWNER), Choice("ATM", "amber tea machine"))
    assert meaning(f"Now {text}") == ("amber tea machine", "recalled")


def test_nothing_is_recalled_from_a_confidential_job():
    job = jobs.create("The XVK built a canal.", Options(confidential=True), OWNER)
    jobs.correct(job, Choice("XVK", "Valley Canal Board"))
    assert meaning("Write to the XVK.") == ("", "unknown")


@pytest.mark.parametrize("deleted", [False, True])
def test_withdrawing_a_text_withdraws_it_for_every_language(client, office, deleted):
    office.row.languages = ["ar", "fr"]
    office.row.save()
    client.post("/", {"text": TEXT, "shared": "on"})
    arabic = Job.objects.get()
    sent = {"text": TEXT, "shared": "on", "language": "fr", "job": arabic.pk}
    client.post("/", sent)
    if deleted:
        arabic.delete()
    client.post(f"/shared/{Share.objects.get(job__language='fr').pk}/withdraw/")
    assert not Share.objects.exists() and not Text.objects.exists()


def test_a_text_that_becomes_confidential_is_no_longer_sent_away(office):
    first = jobs.create(TEXT, Options(engine="office"), OWNER)
    jobs.create(TEXT, Options(engine="compact", confidential=True), OWNER, previous=first)
    run_waiting()
    assert first.status == "cancelled" and not office.requests
