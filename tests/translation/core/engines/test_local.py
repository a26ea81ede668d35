"""Each family of models, converted, against `transformers` and CTranslate2's own converter."""

import os
import pickle
import re
import shutil
import subprocess
import sys

import pytest

from tests.translation.core.engines.models import ARABIC, FRENCH, published_t5, tiny
from translation.core.engines import conversion, local, trial
from translation.core.engines.base import EngineError

UNSEEN = ["My children bought water.", "The new school opened every day.", "The father in 1998."]
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Recommended")]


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
    conversion.prepare(tiny(name), tmp_path / "converted", "float32")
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
    conversion.prepare(tiny(name), tmp_path / "converted")
    prompts = local.PROMPTS.validate_json((tmp_path / "converted/prompts.json").read_bytes())
    assert (prompts[language].source, prompts[language].target) == (source, target)
    assert "en" not in prompts


def test_t5_small_offers_three_languages(t5):
    assert {code: t5.translate(["The house is small."], code) for code in t5.languages} == {
        "de": ["Das Haus ist klein."],
        "fr": ["La maison est petite."],
        "ro": ["Casa este mică."],
    }


def test_characters_that_the_model_does_not_know_come_through(t5):
    [french] = t5.translate(["Ángel visited Łódź and 北京."], "fr")
    assert re.fullmatch(r"Ángel .*visit. Łódź et 北京\.", french)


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
        conversion.prepare(folder, tmp_path / "converted")


def by_ctranslate2(folder, target, *copied):
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(str(folder), copy_files=copied).convert(
        str(target), quantization="float32"
    )
    return target


@pytest.mark.parametrize(
    ("name", "pieces"),
    [
        ("opus-mt-en-ar", "source.spm"),
        # Nothing in this folder names its language.
        ("opus-mt-en-fr", "source.spm"),
        ("nllb", "sentencepiece.bpe.model"),
        ("t5", "spiece.model"),
    ],
)
def test_ctranslate2s_own_conversion_is_accepted_and_scores_as_ours_does(name, pieces, tmp_path):
    from ctranslate2 import Translator

    published = published_t5() if name == "t5" else tiny(name)
    conversion.prepare(published, tmp_path / "ours", "float32")
    conversion.prepare(by_ctranslate2(published, tmp_path / "raw", pieces), tmp_path / "theirs")
    ours, theirs = (local.load(tmp_path / side, name=name) for side in ("ours", "theirs"))
    assert ours.languages == theirs.languages
    language = "fr" if "fr" in ours.languages else "ar"
    assert ours.translate(trial.SENTENCES, language) == theirs.translate(trial.SENTENCES, language)
    tokens = [[*ours._pieces.encode(s, out_type=str), "</s>"] for s in UNSEEN]
    a, b = (
        Translator(str(tmp_path / s)).score_batch(tokens, tokens[::-1]) for s in ("ours", "raw")
    )
    for first, second in zip(a, b, strict=True):
        assert first.log_probs == pytest.approx(second.log_probs, abs=0.001)


def test_a_converted_folder_without_its_pieces_is_refused_with_their_name(tmp_path):
    folder = by_ctranslate2(tiny("opus-mt-en-fr"), tmp_path / "raw")
    with pytest.raises(EngineError, match=r"without its SentencePiece file.*source\.spm"):
        conversion.prepare(folder, tmp_path / "converted")


def test_a_tc_big_checkpoint_is_converted_without_torch_and_its_stale_head(tmp_path):
    import torch
    from safetensors.torch import save_file

    folder = shutil.copytree(tiny("opus-mt-en-ar"), tmp_path / "big")
    weights = torch.load(folder / "pytorch_model.bin")
    weights["lm_head.weight"] = torch.rand_like(weights["model.shared.weight"])
    kept = {n: w.half() for n, w in weights.items() if "embed_" not in n}
    save_file(kept, folder / "model.safetensors")
    code = (
        "import sys; sys.modules['torch'] = sys.modules['transformers'] = None\n"
        "from pathlib import Path; from translation.core.engines import conversion\n"
        "conversion.prepare(*map(Path, sys.argv[1:]))"
    )
    subprocess.run([sys.executable, "-c", code, folder, tmp_path / "converted"], check=True)
    engine = local.load(tmp_path / "converted", name="big")
    assert engine.translate(trial.SENTENCES, "ar") == list(ARABIC)


def test_a_weights_file_cannot_run_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    folder = shutil.copytree(tiny("opus-mt-en-fr"), tmp_path / "model")
    (folder / "pytorch_model.bin").write_bytes(pickle.dumps(Trap()))
    with pytest.raises(EngineError, match="mkdir, which is not a weight"):
        conversion.prepare(folder, tmp_path / "converted")
    assert not (tmp_path / "sprung").exists()


def test_opus_mt_gets_the_plain_punctuation_that_it_learned_from(tmp_path):
    conversion.prepare(tiny("opus-mt-en-fr"), tmp_path / "converted")
    engine = local.load(tmp_path / "converted", name="fr")
    real, seen = engine._pieces, []

    class Recording:
        __getattr__ = staticmethod(lambda name: getattr(real, name))
        __getitem__ = staticmethod(real.__getitem__)

        def encode(self, text, **options):
            seen.append(text)
            return real.encode(text, **options)

    engine._pieces = Recording()
    engine.translate(["“It’s 1998–1999…”"], "fr")
    assert seen == ['"It\'s 1998-1999..."']
