"""Each family of models, through CTranslate2's converter, against `transformers` itself."""

import shutil

import pytest

from tests.translation.core.engines.models import ARABIC, FRENCH, t5_small, tiny
from translation.core.engines import conversion, local, trial
from translation.core.engines.base import EngineError

UNSEEN = ["My children bought water.", "The new school opened every day.", "The father in 1998."]
pytestmark = pytest.mark.filterwarnings("ignore:Recommended")


def by_transformers(folder, sentences, prefix, first_token):
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    forced = first_token and tokenizer.convert_tokens_to_ids(first_token)
    output = AutoModelForSeq2SeqLM.from_pretrained(folder).generate(
        **tokenizer([prefix + s for s in sentences], return_tensors="pt", padding=True),
        num_beams=1,
        max_new_tokens=60,
        forced_bos_token_id=forced,
    )
    texts = tokenizer.batch_decode(output[:, 2 if forced else 1 :], skip_special_tokens=True)
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize(
    ("name", "language", "prefix", "first_token", "learned"),
    [
        ("opus-mt-en-ar", "ar", ">>ara<< ", None, ARABIC),
        ("opus-mt-en-fr", "fr", "", None, FRENCH),
        ("m2m-100", "ar", "", "__ar__", ARABIC),
        ("m2m-100", "fr", "", "__fr__", FRENCH),
        ("nllb", "ar", "", "arb_Arab", ARABIC),
        ("nllb", "fr", "", "fra_Latn", FRENCH),
    ],
)
def test_a_converted_model_says_what_transformers_says(
    name, language, prefix, first_token, learned, tmp_path
):
    conversion.convert(tiny(name), tmp_path / "converted", "float32")
    sentences = [*trial.SENTENCES, *UNSEEN]
    engine = local.LocalEngine(tmp_path / "converted", name=name, beam=1)
    outputs = engine.translate(sentences, language)
    assert outputs[:3] == list(learned)
    # A tiny model babbles about unseen sentences, and the two stop it at other points.
    expected = by_transformers(tiny(name), sentences, prefix, first_token)
    assert [text[:30] for text in outputs] == [text[:30] for text in expected]


@pytest.mark.parametrize(
    ("name", "language", "source", "target"),
    [
        ("opus-mt-en-ar", "ar", (">>ara<<",), ()),
        ("opus-mt-en-fr", "fr", (), ()),
        ("m2m-100", "de", ("__en__",), ("__de__",)),
        ("nllb", "zh", ("eng_Latn",), ("zho_Hans",)),
        ("nllb", "zh-Hant", ("eng_Latn",), ("zho_Hant",)),
    ],
)
def test_the_language_token_is_one_piece(name, language, source, target, tmp_path):
    conversion.convert(tiny(name), tmp_path / "converted")
    prompts = local.PROMPTS.validate_json((tmp_path / "converted/prompts.json").read_bytes())
    assert (prompts[language].source, prompts[language].target) == (source, target)
    assert "en" not in prompts


def test_t5_small_offers_three_languages():
    engine = local.load(t5_small(), name="t5")
    assert {code: engine.translate(["The house is small."], code) for code in engine.languages} == {
        "de": ["Das Haus ist klein."],
        "fr": ["La maison est petite."],
        "ro": ["Casa este mică."],
    }


def test_characters_that_the_model_does_not_know_come_through():
    [french] = local.load(t5_small(), name="t5").translate(["Ángel visited Łódź and 北京."], "fr")
    # The verb's tense depends on the processor's arithmetic.
    assert french.startswith("Ángel ")
    assert french.endswith(" Łódź et 北京.")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", '{"model_type": "bert"}', "no config.json of an Opus-MT"),
        ("config.json", "<html>", "no config.json of an Opus-MT"),
        ("source.spm", None, "lacks source.spm"),
        ("pytorch_model.bin", None, "Are all its files there"),
        ("pytorch_model.bin", "version https://git-lfs", "Are all its files there, and whole"),
        ("tokenizer_config.json", '{"target_lang": "en"}', "translates English into any"),
    ],
)
def test_a_folder_that_cannot_be_converted_is_refused_with_the_cause(
    file, content, message, tmp_path
):
    folder = shutil.copytree(tiny("opus-mt-en-fr"), tmp_path / "model")
    (folder / file).write_text(content) if content else (folder / file).unlink()
    with pytest.raises(EngineError, match=message):
        conversion.prepare(str(folder), tmp_path / "converted", print)
