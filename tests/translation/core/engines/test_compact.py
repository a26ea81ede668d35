"""The bundled engine, on its real weights."""

import re

import pytest

from translation.core.engines.base import EngineError
from translation.core.engines.compact import BUNDLED, CompactEngine


@pytest.fixture(scope="module")
def engine():
    return CompactEngine(threads=1)


def arabic(engine, sentence):
    [output] = engine.translate([sentence], "ar")
    return output


def test_the_bundled_model_is_within_25_megabytes():
    assert 1e6 < sum(file.stat().st_size for file in BUNDLED.iterdir()) <= 25e6


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("The government announced a new law.", ["الحكومة", "قانون", "جديد"]),
        ("She travelled from Egypt to France.", ["مصر", "فرنسا"]),
        ("In 1987 the city had 45,310 people and 62 schools.", ["1987", "45,310", "62"]),
        ("It was built in the 1930s and sold in the 1960s.", ["ثلاثينيات", "ستينيات"]),
        ("He was born in the 1950s and died in the 1990s.", ["خمسينيات", "تسعينيات"]),
        ("The castle was begun in the 1480s.", ["1480"]),
        ("A fever and a cough are symptoms.", ["حمى", "سعال"]),
        ("The minister stepped down after the vote.", ["تنح"]),
        ("The QZR said that H5N1 had spread.", ["QZR", "H5N1"]),
        ("The word 東京 means a city 🙂 in Japan.", ["東京", "🙂", "اليابان"]),
    ],
)
def test_what_must_reach_the_translation_does(engine, sentence, words):
    output = arabic(engine, sentence)
    assert [word for word in words if word not in output] == []


@pytest.mark.parametrize(
    "sentence",
    [
        "XQZ1 is a networking protocol.",
        "The XQZ2 gave XQZ1's report to the XQZ3 office.",
        "XQZ30 and XQZ4 wrote to XQZ117 about XQZ4.",
        "The members are " + ", ".join(f"XQZ{n}" for n in range(1, 41)) + " and others.",
    ],
)
def test_every_placeholder_comes_back(engine, sentence):
    found = re.findall(r"XQZ\d+", arabic(engine, sentence))
    assert sorted(found) == sorted(re.findall(r"XQZ\d+", sentence))


@pytest.mark.parametrize(("placeholder", "verb"), [("XQZ1001", "وصل "), ("XQZ2001", "وصلت ")])
def test_a_verb_agrees_with_what_a_placeholder_stands_for(engine, placeholder, verb):
    assert arabic(engine, f"{placeholder} arrived yesterday.").startswith(verb + placeholder)


@pytest.mark.parametrize("name", ["Nguyễn Xuân Hòa", "Müslüm Erdoğdu"])
def test_a_name_with_accents_is_spelt_in_arabic_letters_alone(engine, name):
    assert re.fullmatch("[ء-ْ .]+", arabic(engine, f"The minister spoke to {name}."))


def test_a_short_sentence_gets_no_padding(engine):
    assert arabic(engine, "Where is the book?") == "أين الكتاب؟"


def test_a_very_long_sentence_is_translated_to_its_end(engine):
    years = [str(year) for year in range(1950, 1990)]
    output = arabic(engine, ", and ".join(f"a school was built in {year}" for year in years) + ".")
    assert re.findall(r"\d+", output) == years


@pytest.mark.parametrize("text", ["", "12.5%", "XQZ7", "مرحبا بكم", "x" * 5000])
def test_text_with_no_english_words_is_left_as_it_is(engine, text):
    assert arabic(engine, text) == text


def test_there_is_one_translation_for_each_sentence_in_order(engine):
    sentences = ["Where is the book?", "", "I am in the house.", "Where is the book?"]
    assert engine.translate(sentences, "ar") == [arabic(engine, s) for s in sentences]
    assert engine.translate([], "ar") == []


def test_another_language_is_refused(engine):
    with pytest.raises(EngineError, match="only into Arabic"):
        engine.translate(["Hello."], "fr")


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(EngineError, match="does not hold a compact engine"):
        CompactEngine(tmp_path)
