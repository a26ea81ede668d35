import shutil

import pytest
from django.core.management import CommandError, call_command

from tests.translation.core.engines.models import ARABIC, tiny
from translation.core.engines import compact, conversion, trial
from translation.core.engines.base import EngineError
from translation.core.engines.hints import Hints
from translation.engines import files, registry
from translation.models import ConfiguredEngine, EnginePiece

BIG = "Helsinki-NLP/opus-mt-tc-big-en-ar"
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("engines_home")]


def install(source, **options):
    call_command("install_engine", str(source), **options)


def installed(engines_home):
    return sorted(path.name for path in engines_home.iterdir() if path.is_dir())


@pytest.fixture
def hub(local_hub):
    """It has tiny models under the recommended names."""
    local_hub.folders[BIG] = tiny("opus-mt-en-ar")
    local_hub.folders["Helsinki-NLP/opus-mt-en-fr"] = tiny("opus-mt-en-fr")
    return local_hub


def test_t5_small_by_its_hub_name_gives_french_german_and_romanian(capsys, settings):
    settings.DOWNLOADS = True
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


@pytest.mark.parametrize("language", ["ar", "Arabic", "ara"])
def test_a_language_alone_takes_the_recommended_model(language, hub):
    install(language)
    assert set(hub.asked) == {(BIG, "ae9f1b2fd512000ca9440eb3b8ec9aa9acb298ac")}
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
    install(tiny("nllb"), name="ours")
    assert registry.engine("ours", "fr").languages != before.languages
    assert len(installed(engines_home)) == 1
    assert installed(engines_home) != files


def test_the_next_best_model_serves_where_the_best_cannot_be_had(hub):
    hub.folders = {"Helsinki-NLP/opus-mt-en-ar": tiny("opus-mt-en-ar")}
    install("ar")
    assert registry.resolve("", "ar").name == "opus-mt-en-ar"


def test_a_converted_model_is_installed_from_the_hub(hub, tmp_path):
    conversion.prepare(tiny("opus-mt-en-fr"), tmp_path / "converted")
    (tmp_path / "converted/prompts.json").unlink()
    hub.folders["some/ct2"] = tmp_path / "converted"
    install("some/ct2")
    assert registry.resolve("", "fr").name == "ct2"


def test_a_failed_download_changes_nothing_and_says_what_to_do(local_hub):
    install(tiny("opus-mt-en-fr"))
    before = registry.offers()
    with pytest.raises(CommandError, match=r"opus-mt-en-fr: .* 403.*t5-small: .*FOLDER"):
        install("fr")
    assert registry.offers() == before
    assert "1998" in registry.engine("", "fr").translate(trial.SENTENCES, "fr")[1]


def test_nothing_is_downloaded_while_that_is_turned_off(hub, settings):
    settings.DOWNLOADS = False
    with pytest.raises(CommandError, match="turned off"):
        install("fr")
    assert hub.asked == []


def test_an_interruption_leaves_the_working_engine(engines_home, monkeypatch):
    install(tiny("opus-mt-en-fr"), name="ours")
    before = installed(engines_home)

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(trial, "run", interrupt)
    with pytest.raises(CommandError, match=r"no engine was changed\. Run the same command again"):
        install(tiny("nllb"), name="ours")
    assert installed(engines_home) == before == [ConfiguredEngine.objects.get().folder]


def test_a_model_that_fails_its_trial_is_not_installed(engines_home, tmp_path):
    mislabelled = shutil.copytree(tiny("opus-mt-en-fr"), tmp_path / "wrong")
    (mislabelled / "tokenizer_config.json").write_text('{"target_lang": "de"}')
    with pytest.raises(CommandError, match=r"wrong failed its trial in German.*Les enfants"):
        install(mislabelled)
    assert installed(engines_home) == []
    assert not ConfiguredEngine.objects.exists()


def test_another_host_gets_the_files_from_the_database(engines_home, settings, monkeypatch):
    settings.SEVERAL_HOSTS = True
    monkeypatch.setattr(files, "_BYTES_IN_A_PIECE", 5000)
    install(tiny("nllb"), name="ours")
    install(tiny("opus-mt-en-fr"), name="ours")
    before = installed(engines_home)
    assert set(EnginePiece.objects.values_list("folder", flat=True)) == set(before)
    shutil.rmtree(engines_home)
    engine = registry.build(ConfiguredEngine.objects.get())
    assert "1998" in engine.translate(trial.SENTENCES, "fr")[1]
    assert installed(engines_home) == before


def test_a_host_without_the_files_is_told_how_to_get_the_same_ones(engines_home):
    install(tiny("opus-mt-en-fr"), name="ours")
    before = installed(engines_home)
    shutil.rmtree(engines_home)
    with pytest.raises(EngineError, match=r"are missing.*install_engine .* --name ours"):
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
        ("th", "", "no recommended model for Thai"),
    ],
)
def test_bad_arguments_are_explained(source, name, message, hub):
    with pytest.raises(CommandError, match=message):
        install(source, name=name)


def test_installing_the_same_model_again_touches_its_files_only_if_they_are_damaged(engines_home):
    install(tiny("opus-mt-en-fr"), name="ours")
    [model] = engines_home.glob("*/model.bin")
    content, before = model.read_bytes(), model.stat().st_mtime_ns
    install(tiny("opus-mt-en-fr"), name="ours")
    assert model.stat().st_mtime_ns == before
    model.write_bytes(b"damaged")
    install(tiny("opus-mt-en-fr"), name="ours")
    assert model.read_bytes() == content
