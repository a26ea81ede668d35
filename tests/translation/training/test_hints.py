"""The dictionary of rare words: how it is learned, stored and written into a source."""

from itertools import islice
from random import Random
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentencepiece import SentencePieceProcessor

from translation.core.engines.compact import BUNDLED, VOCABULARY_FILE
from translation.core.engines.hints import Hints
from translation.training import batches
from translation.training.alignment import align, count_links
from translation.training.arabic_words import ArabicWords
from translation.training.corpora import Corpus, Text
from translation.training.dictionary import Dictionary
from translation.training.recipe import Schedule, Source
from translation.training.variations import Variations

HINTS = Hints(
    {
        "bulb": "بصلة",
        "light bulb": "مصباح",
        "stop": "توقف",
        "city": "مدينة",
        "aid": "معونة",
        "new": "جديد",
        "news": "",
        "animals": "",
        "Animals": "الحيوانات",
    }
)
SENTENCES = [
    ("The fever rose.", "ارتفعت الحمى."),
    ("A fever kills.", "الحمى تقتل."),
    ("He died of fever.", "مات بالحمى."),
    ("The price rose.", "ارتفع السعر."),
    ("The war kills.", "الحرب تقتل."),
    ("He died.", "مات."),
]


@pytest.mark.parametrize(
    ("text", "hinted"),
    [
        ("A bulb, a Bulb.", "A bulb بصلة, a Bulb بصلة."),
        ("a light bulb", "a light bulb مصباح"),
        ("two light-bulbs", "two light-bulbs مصباح"),
        ("light, bulb", "light, bulb بصلة"),
        ("cities stopped", "cities مدينة stopped توقف"),
        ("Animals eat animals", "Animals الحيوانات eat animals"),
    ],
)
def test_a_hint_follows_the_longest_phrase_that_has_one(text, hinted):
    assert HINTS.add(text) == hinted


@pytest.mark.parametrize(
    "text",
    ["the news", "AID and AIDs", "⟦ bulb ¦ لمبة ⟧", "city.com www.city #city my_city city2"],
)
def test_known_words_abbreviations_supplied_terms_and_addresses_get_none(text):
    assert HINTS.add(text) == text


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*HINTS.entries, *" -.,_⟦⟧é1", "s"])).map("".join))
def test_hints_only_add_to_a_text(text):
    assert HINTS.add(text, lambda word, _: word) == text


def test_hints_come_back_from_their_file(tmp_path):
    assert Hints.read(tmp_path) == Hints()
    HINTS.write(tmp_path)
    assert Hints.read(tmp_path) == HINTS


def test_words_are_linked_by_company_and_not_by_place():
    draw = Random(0)
    sentences = [draw.sample(ascii_lowercase, 6) for _ in range(100)]
    pairs = [(words, [word.upper() for word in draw.sample(words, 6)]) for words in sentences]
    links = count_links(pairs, [1] * len(pairs))
    strong = {link for link, count in links.items() if count > 2}
    assert strong == {(word, word.upper()) for word in ascii_lowercase}


def test_prefixes_come_off_but_a_words_own_letters_stay():
    words = ArabicWords(["كتاب كتاب وكتاب كين كين بكين"], ["بكين"])
    assert words.key("الكتاب وللكتاب وكتاب بكين") == ("كتاب", "كتاب", "كتاب", "بكين")


def test_a_rare_word_gets_the_arabic_that_its_sentences_use():
    corpora = [Corpus(SENTENCES, Source())]
    assert Dictionary(corpora, []).hints(rare=4).add("fever") == "fever الحمى"
    assert Dictionary(corpora, []).hints(rare=3).add("fever, Fever") == "fever, Fever الحمى"


def test_of_a_lists_translations_the_one_that_people_write_is_chosen():
    terms = [("lion", "ضرغام"), ("lion", "أسد"), ("be ill", "مرض"), ("sea lion", "سبع اليم")]
    corpora = [Corpus(terms, Source(kind="terms"))]
    texts = [Text(["جاء الأسد.", "رأيت الأسد في مرض."], Source(), "ar")]
    entries = Dictionary(corpora, texts).hints(rare=1).entries
    assert entries["lion"] == "أسد"
    assert not {"be ill", "sea lion"} & entries.keys()


def test_a_preferred_hint_overrules_the_alignment():
    corpora = [Corpus([("unknown", "غير معروف")] * 3 + [("anno", "انو")] * 3, Source())]
    assert Dictionary(corpora, []).hints(rare=9).add("unknown anno") == "unknown غير معروف anno"


def test_training_shows_hints_and_sometimes_withholds_them_or_disguises_their_word():
    vocabulary = SentencePieceProcessor(model_file=str(BUNDLED / VOCABULARY_FILE))
    pairs = [("bulb", "البصلة"), ("It is a quiz", "هل هو اختبار؟")]
    corpora = [Corpus(pairs, Source(kind="terms"))]
    schedule = Schedule(0, 0, 1, rows=4, recut=0)
    stream = batches.Batches(corpora, ["ar"], Variations(corpora), vocabulary, schedule, HINTS)
    sources = {
        vocabulary.decode(row[segments == number].tolist())
        for batch in islice(stream, 8)
        for row, segments in zip(batch[batches.SOURCE], batch[batches.SOURCE_SEGMENT], strict=True)
        for number in range(1, int(segments.max()) + 1)
    }
    assert {"bulb بصلة", "bulb", "city بصلة"} <= sources
    assert not any("quiz" in source for source in sources)


def test_a_word_has_each_sense_that_translators_often_give_it():
    pairs = [("The bank closed.", "أغلق المصرف."), ("A bank is wet.", "الضفة مبتلة.")] * 20
    pairs += [("The shop closed.", "أغلق المتجر."), ("A road is wet.", "الطريق مبتلة.")] * 20
    senses = Dictionary([Corpus(pairs, Source())], []).senses()
    assert senses.entries["bank"].split() == ["ضفه", "مصرف"]


def test_each_word_of_a_pair_is_aligned_with_its_translation():
    draw = Random(0)
    sentences = [draw.sample(ascii_lowercase, 6) for _ in range(100)]
    pairs = [(words, [words[i ^ 1].upper() for i in range(6)]) for words in sentences]
    right = [links == [(i, i ^ 1) for i in range(6)] for links in align(pairs, [1] * len(pairs))]
    assert sum(right) > 90
