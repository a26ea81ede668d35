"""Arabic text gets English from a translator that is built out of the pairs."""

from itertools import product

import pytest

from translation.training.arabic_words import ArabicWords
from translation.training.back_translation import back_translate, read_back_translated
from translation.training.back_translation.tokens import Arabic
from translation.training.corpora import Corpus, Text
from translation.training.recipe import Source

WHO = {"minister": "الوزير", "president": "الرئيس", "doctor": "الطبيب", "teacher": "المعلم"}
DID = {"visited": "زار", "opened": "افتتح", "left": "غادر"}
WHAT = {"school": "المدرسة", "university": "الجامعة", "city": "المدينة"}
WHICH = {"new": "الجديدة", "old": "القديمة", "small": "الصغيرة"}
PAIRS = [
    (f"The {a} {b} the {d} {c}.", f"{DID[b]} {WHO[a]} {WHAT[c]} {WHICH[d]}.")
    for a, b, c, d in product(WHO, DID, WHAT, WHICH)
]


def translated(tmp_path, pairs, sentences, count=100):
    text = Text(sentences, Source(weight=2, back_translated=count), "ar")
    back_translate([Corpus(pairs, Source())], [text], tmp_path / "made")
    return read_back_translated(tmp_path / "made")


def test_unseen_sentences_get_english_in_english_order(tmp_path):
    unseen = PAIRS[::7]
    known = [pair for pair in PAIRS if pair not in unseen]
    [corpus] = translated(tmp_path, known, [arabic for _, arabic in unseen])
    assert sorted(corpus.pairs) == sorted(unseen)
    assert (corpus.source.kind, corpus.source.weight, corpus.targets) == ("synthetic", 2, ("ar",))


def test_a_sentence_with_an_unknown_word_is_passed_over(tmp_path):
    [corpus] = translated(tmp_path, PAIRS, ["زار الوزير الحديقة الجديدة.", PAIRS[0][1]])
    assert corpus.pairs == PAIRS[:1]


def test_only_as_many_are_made_as_the_recipe_asks_for(tmp_path):
    sentences = [arabic for _, arabic in PAIRS]
    assert len(translated(tmp_path, PAIRS, sentences, 5)[0].pairs) == 5
    assert translated(tmp_path, PAIRS, sentences, 0) == []


@pytest.mark.parametrize(
    ("arabic", "tokens"),
    [
        ("وللمدرسة الجديدة", "و+ ل+ ال+ جديده مدرسه"),
        ("مدرستها", "+ها مدرسه"),
        ("وقال وزير الصحة إن", "و+ وزير ال+ صحه قال إن"),
        ("في 1,500 GB،", "في 1,500 GB ,"),
    ],
)
def test_arabic_is_taken_apart_and_put_in_english_order(arabic, tokens):
    words = ArabicWords(["المدرسة مدرسة مدرستها قال قال وقال"], ["وزير"])
    assert Arabic(words).tokens(arabic) == tokens.split()
