import gzip
from io import StringIO

import kenlm
import pytest
from django.core.management import CommandError, call_command

from translation.core import kneser_ney, lm

TEXT = [
    "der Hund schläft",
    "der Hund bellt laut",
    "die Katze schläft",
    "der Hund schläft gern",
] * 2 + ["ein Vogel singt"]


@pytest.mark.parametrize("min_counts", [(1,), (1, 2), (2, 2, 3)])
@pytest.mark.parametrize("context", ["", "der", "der Hund", "ein Vogel", "nie gesehen"])
def test_the_probabilities_after_any_context_sum_to_one(tmp_path, min_counts, context):
    path = tmp_path / "model.arpa"
    path.write_text(
        "\n".join(kneser_ney.estimate(map(str.split, TEXT), 3, min_counts, 6)) + "\n", "utf-8"
    )
    model = kenlm.Model(str(path))
    known = {word for line in TEXT for word in line.split() if word in model}
    last = [
        [*model.full_scores(f"{context} {w}", eos=False)][-1][0] for w in known | {"</s>", "neu"}
    ]
    assert sum(10**score for score in last) == pytest.approx(1, abs=1e-4)


def test_a_word_counts_by_the_words_it_follows():
    # b is twice as frequent as c but follows only a. With the fallback discounts, the continuation
    # counts a 1, b 1, c 2, d 1 and </s> 2 leave half of the mass to six words alike.
    lines = kneser_ney.estimate(["ab"] * 4 + ["ac", "dc"], 2, digits=6)
    unigrams = {f[1]: 10 ** float(f[0]) for line in lines if len(f := line.split("\t")) > 1}
    assert unigrams["b"] == pytest.approx(0.5 / 7 + 0.5 / 6, abs=1e-5)
    assert unigrams["c"] == pytest.approx(1 / 7 + 0.5 / 6, abs=1e-5)


@pytest.mark.parametrize(
    ("language", "fluent", "clumsy"),
    [
        ("ar", "قالت الأمم المتحدة في بيان لها.", "المتحدة لها قالت بيان الأمم في."),
        ("fr", "Le président de l'ONU a démissionné.", "Le président du ONU a démissionné."),
    ],
)
def test_a_bundled_model_is_loaded_once_and_prefers_fluent_text(tmp_path, language, fluent, clumsy):
    model = lm.load(language, tmp_path)
    assert model.name == f"bundled-{language}"
    assert model is lm.bundled(language)
    assert model.score(fluent)[0] > model.score(clumsy)[0] + 2


@pytest.mark.parametrize("language", ["de", "../ar", ""])
def test_other_languages_have_no_model(tmp_path, language):
    assert lm.load(language, tmp_path) is None


def test_an_estimated_model_replaces_the_bundled_one_at_once(tmp_path, settings):
    settings.HOME = tmp_path
    text = tmp_path / "text.gz"
    scores = []
    for line in ("\ufeffUn chat dort.\r\n", "Il pleut.\n"):
        text.write_bytes(gzip.compress(line.encode()))
        call_command("estimate_lm", "fr", text, stdout=StringIO(), stderr=StringIO())
        model = lm.load("fr", tmp_path)
        scores.append(model.score("un chat dort."))
    assert model.name == "own-fr"
    assert scores[0][0] > scores[1][0]
    assert scores[0][1] == pytest.approx(scores[0][0] / 5)


@pytest.mark.parametrize(
    ("language", "content", "message"),
    [
        ("fr", b"\n \n", "no words"),
        ("fr", "été".encode("latin-1"), "not UTF-8"),
        ("fr", None, "Cannot read"),
        ("French!", b"mot", "not a language code"),
    ],
)
def test_bad_input_is_explained_and_leaves_no_model(tmp_path, settings, language, content, message):
    settings.HOME = tmp_path
    if content:
        (tmp_path / "text").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        call_command("estimate_lm", language, tmp_path / "text", stderr=StringIO())
    assert not (tmp_path / "lm").exists()
