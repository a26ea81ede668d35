import shutil
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from tests.translation.core.engines.models import ARABIC, t5_small, tiny
from translation.core.engines import compact, conversion, trial
from translation.core.engines.base import EngineError
from translation.core.engines.hints import Hints
from translation.engines import registry
from translation.models import ConfiguredEngine

pytestmark = pytest.mark.usefixtures("engines_home")


def install(source, **options):
    call_command("install_engine", str(source), **options)


def installed(engines_home):
    return sorted(path.name for path in engines_home.iterdir() if path.is_dir())


@pytest.fixture
def hub(monkeypatch):
    """A hub that has tiny models under the recommended names, and records what it is asked for."""
    asked = []

    def download(name):
        asked.append(name)
        return tiny(f"opus-mt-en-{name[-2:]}")

    monkeypatch.setattr(conversion, "download", download)
    return asked


def test_t5_small_by_its_hub_name_gives_french_german_and_romanian(capsys):
    install("google-t5/t5-small")
    printed = capsys.readouterr()
    assert "Installed t5-small, for: de, fr, ro." in printed.out
    assert "Downloading google-t5/t5-small" in printed.err
    offered = [(offer.language, offer.name) for offer in registry.offers()]
    assert offered == [("ar", "compact"), *[(code, "t5-small") for code in ("fr", "de", "ro")]]
    french = registry.engine("", "fr")
    assert french.translate(["The house is small."], "fr") == ["La maison est petite."]
    assert registry.engine("t5-small", "de") is french
    assert registry.notes("", "fr") == []


@pytest.mark.parametrize("language", ["ar", "Arabic"])
def test_a_language_alone_takes_the_recommended_model(language, hub):
    install(language)
    assert hub == ["Helsinki-NLP/opus-mt-tc-big-en-ar"]
    assert registry.engine("", "ar").translate(trial.SENTENCES, "ar") == list(ARABIC)
    assert registry.resolve("compact", "ar").gist_only


def test_the_recommended_model_becomes_the_default_and_another_does_not(hub):
    install(tiny("opus-mt-en-fr"), name="first")
    install("FR")
    install(tiny("opus-mt-en-fr"), name="last")
    french = [offer.name for offer in registry.offers() if offer.language == "fr"]
    assert french == ["opus-mt-en-fr", "first", "last"]


def test_an_adapted_compact_engine_is_installed_without_its_checkpoint(tmp_path, engines_home):
    adapted = shutil.copytree(compact.BUNDLED, tmp_path / "Our Field")
    (adapted / "checkpoint.pt").write_text("large")
    install(adapted)
    shutil.rmtree(adapted)
    assert registry.resolve("", "ar") == registry.Offer("our-field", "our-field", "ar", False, True)
    assert "كتاب" in registry.engine("", "ar").translate(["Where is the book?"], "ar")[0]
    assert not list(engines_home.glob("*/checkpoint.pt"))
    assert Hints.read(next(engines_home.glob("*/model.bin")).parent) == Hints.read(compact.BUNDLED)


def test_installing_again_replaces_the_engine_with_no_restart(engines_home):
    install(tiny("opus-mt-en-fr"), name="ours")
    before, files = registry.engine("ours", "fr"), installed(engines_home)
    install(t5_small(), name="ours")
    assert registry.engine("ours", "fr").languages == ("de", "fr", "ro") != before.languages
    assert len(installed(engines_home)) == 1
    assert installed(engines_home) != files


@pytest.mark.parametrize(
    ("language", "advice"), [("fr", "install_engine google-t5/t5-small"), ("ar", "keeps working")]
)
def test_a_failed_download_changes_nothing_and_says_what_to_do(
    language, advice, server, monkeypatch, tmp_path
):
    install(tiny("opus-mt-en-fr"))
    before = registry.offers()
    server.faults = [(403, {})] * 9
    refusing = partial(conversion.snapshot_download, endpoint=server.url, cache_dir=tmp_path)
    monkeypatch.setattr(conversion, "snapshot_download", refusing)
    with pytest.raises(CommandError, match=f"(?s)Could not download Hel.*FOLDER.*{advice}"):
        install(language)
    assert server.requests
    assert registry.offers() == before
    assert "1998" in registry.engine("", "fr").translate(trial.SENTENCES, "fr")[1]


def test_an_interruption_leaves_the_working_engine(engines_home, monkeypatch):
    install(tiny("opus-mt-en-fr"), name="ours")
    before = installed(engines_home)

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(trial, "run", interrupt)
    with pytest.raises(CommandError, match=r"no engine was changed\. Run the same command again"):
        install(t5_small(), name="ours")
    assert installed(engines_home) == before == [ConfiguredEngine.objects.get().folder]


def test_a_model_that_fails_its_trial_is_not_installed(engines_home, tmp_path):
    mislabelled = shutil.copytree(tiny("opus-mt-en-fr"), tmp_path / "wrong")
    (mislabelled / "tokenizer_config.json").write_text('{"target_lang": "de"}')
    with pytest.raises(CommandError, match=r"wrong failed its trial in German.*Les enfants"):
        install(mislabelled)
    assert installed(engines_home) == []
    assert not ConfiguredEngine.objects.exists()


def test_a_host_without_the_files_is_told_how_to_get_the_same_ones(engines_home):
    install(tiny("opus-mt-en-fr"), name="ours")
    before = installed(engines_home)
    shutil.rmtree(engines_home)
    with pytest.raises(EngineError, match=r"not on this host.*install_engine .* --name ours"):
        registry.build(ConfiguredEngine.objects.get())
    install(tiny("opus-mt-en-fr"), name="ours")
    assert installed(engines_home) == before


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("./no/such/folder", "", "neither a folder nor a hub name"),
        (__file__, "", "neither a folder nor a hub name"),
        (compact.BUNDLED, "", "“compact” is not free"),
        (compact.BUNDLED.parent, "", "no config.json"),
        ("fr", "!!", "not free"),
    ],
)
def test_bad_arguments_are_explained(source, name, message, hub):
    with pytest.raises(CommandError, match=message):
        install(source, name=name)


def test_a_missing_converter_is_named_before_any_download(hub, monkeypatch):
    monkeypatch.setattr(conversion, "find_spec", lambda name: None)
    with pytest.raises(CommandError, match="needs torch and transformers"):
        install("fr")
    assert hub == []


def test_installing_the_same_model_again_touches_its_files_only_if_they_are_damaged(engines_home):
    install(tiny("opus-mt-en-fr"), name="ours")
    [model] = engines_home.glob("*/model.bin")
    content, before = model.read_bytes(), model.stat().st_mtime_ns
    install(tiny("opus-mt-en-fr"), name="ours")
    assert model.stat().st_mtime_ns == before
    model.write_bytes(b"damaged")
    install(tiny("opus-mt-en-fr"), name="ours")
    assert model.read_bytes() == content
