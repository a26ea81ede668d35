"""The first start's Arabic model, French from the page, and installing from the admin."""

import shutil

import pytest
from django.urls import reverse

from icetea_site.base.tasks.runner import run_waiting
from tests.translation.core.engines.models import ARABIC, tiny
from translation.core.engines import contest, hub, trial
from translation.engines import background, registry
from translation.models import ConfiguredEngine, Installation

BIG = hub.recommended("ar")[0]
pytestmark = [
    pytest.mark.slow,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("engines_home"),
]


@pytest.fixture
def known_by_heart(monkeypatch, tmp_path):
    """Sample sentences on which the tiny model beats the compact engine."""
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("".join(f"{e}\t{a}\n" for e, a in zip(trial.SENTENCES, ARABIC, strict=True)))
    monkeypatch.setattr(contest, "PAIRS", pairs)


def watch(client, language="ar", **more):
    return client.post(reverse("installation"), {"language": language, **more}).text


def test_the_first_start_switches_to_a_model_that_beats_the_compact_one(
    local_hub, known_by_heart, client
):
    local_hub.folders[BIG] = tiny("opus-mt-en-ar")
    assert "in the background" in background.on_start()
    assert "on its way" in client.get("/").text
    assert registry.resolve("", "ar").name == "compact"
    run_waiting()
    assert registry.resolve("", "ar").name == "opus-mt-tc-big-en-ar"
    swap = watch(client, engine="compact")
    assert "scored 100.0 chrF" in swap
    assert "Engine: <strong>opus-mt-tc-big-en-ar" in swap
    ConfiguredEngine.objects.all().delete()
    assert not background.on_start()
    assert not Installation.objects.filter(status="queued")


def test_a_model_that_passes_the_trial_but_translates_worse_is_left_out(local_hub, engines_home):
    local_hub.folders[BIG] = tiny("opus-mt-en-ar")
    background.on_start()
    run_waiting()
    assert "was not installed. It scored" in Installation.objects.get().outcome
    assert [offer.name for offer in registry.offers()] == ["compact"]
    assert not list(engines_home.glob("*/model.bin"))


def test_an_engine_chosen_meanwhile_stays_the_default(local_hub, known_by_heart):
    local_hub.folders[BIG] = tiny("opus-mt-en-ar")
    background.on_start()
    ConfiguredEngine.objects.create(name="own", kind="deepl", languages=["ar"], default_for=["ar"])
    run_waiting()
    assert registry.resolve("", "ar").name == "own"


def test_no_network_is_said_once_and_a_later_start_tries_again(local_hub, known_by_heart, client):
    background.on_start()
    run_waiting()
    assert reverse("installation") in client.get("/").text
    assert "could not be downloaded" in watch(client)
    for _ in range(2):
        assert not background.on_start()
        assert reverse("installation") not in client.get("/").text
        run_waiting()
    local_hub.folders[BIG] = tiny("opus-mt-en-ar")
    background.on_start()
    run_waiting()
    assert registry.resolve("", "ar").name != "compact"


def test_downloads_that_are_off_are_said_once(local_hub, settings):
    settings.DOWNLOADS = False
    assert "turned off" in background.on_start()
    assert not background.on_start()
    run_waiting()
    assert local_hub.asked == []


def test_a_restored_site_fetches_its_models_again(local_hub, engines_home):
    local_hub.folders["some/arabic"] = tiny("opus-mt-en-ar")
    background.start("some/arabic", "ours")
    run_waiting()
    shutil.rmtree(engines_home)
    background.on_start()
    run_waiting()
    assert registry.build(ConfiguredEngine.objects.get()).translate(trial.SENTENCES, "ar") == [
        *ARABIC
    ]


def test_french_is_listed_and_a_translator_is_told_whom_to_ask(client, member):
    member("administrator", name="boss")
    client.force_login(member("translator"))
    assert '<option value="fr">French' in client.get("/").text
    note = client.get(reverse("engines"), {"language": "fr"}).text
    assert "Ask an administrator to add it: <bdi>boss</bdi>." in note
    assert client.post(reverse("add-language"), {"language": "fr"}).status_code == 403
    refused = client.post("/", {"text": "The UN met.", "language": "fr"})
    assert "No engine translates into" in refused.text
    assert "The UN met." in refused.text


def test_two_clicks_add_french_once_and_a_failure_can_be_retried(client, local_hub):
    for _ in range(2):
        assert "being added" in client.post(reverse("add-language"), {"language": "fr"}).text
    assert Installation.objects.count() == 1
    run_waiting()
    failed = watch(client, "fr")
    assert "403" in failed
    assert "Add French" in failed


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"source": "/no/such"}, "neither a folder"),
        ({"source": "fr", "name": "compact"}, "not free"),
    ],
)
def test_the_admin_refuses_at_once_what_cannot_be_installed(client, member, fields, said):
    client.force_login(member("administrator"))
    assert said in client.post(reverse("admin:translation_installation_add"), fields).text
    assert not Installation.objects.exists()
