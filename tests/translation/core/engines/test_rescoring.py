"""Which of the compact engine's translations is preferred."""

import pytest

from translation.core.engines.hints import Hints
from translation.core.engines.rescoring import Judge
from translation.core.engines.senses import Senses, left_out, stem

SENSES = Senses(
    {
        "dog": stem("كلب"),
        "use": f"{stem('يستخدم')} {stem('استخدام')}",
        "police": stem("شرطة"),
        "big": stem("كبير"),
        "un": stem("أمم"),
    }
)


@pytest.mark.parametrize(
    ("english", "arabic", "count"),
    [
        ("The police use big dogs.", "وتستخدم الشرطة كلباً كبيراً.", 0),
        ("The police use big dogs.", "للشرطة كلب.", 2),
        ("The UN and the QZR", "الأمم المتحدة وQZR", 0),
        ("The UN and the QZR", "الأمم المتحدة", 1),
        ("Zorblat and XQZ1 are in it.", "هم فيه.", 0),
    ],
)
def test_words_that_the_arabic_has_nothing_for_are_counted(english, arabic, count):
    assert left_out(SENSES.wanted(english, Hints()), arabic) == count


def test_an_idioms_hint_stands_for_all_of_its_words():
    english, arabic = "The police use the top dog.", "تستخدم الشرطة الزعيم."
    assert left_out(SENSES.wanted(english, Hints()), arabic) == 1
    assert left_out(SENSES.wanted(english, Hints({"top dog": "زعيم"})), arabic) == 0


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("تستخدم الشرطة كلباً كبيراً.", "تستخدم الشرطة كلباً."),
        ("تستخدم الشرطة الكلب الكبير.", "الشرطة تستخدم الكبير الكلب."),
    ],
)
def test_of_two_as_likely_the_complete_and_fluent_one_wins(better, worse):
    judge = Judge("The police use a big dog.", SENSES, Hints())
    assert judge(better, -3).merit > judge(worse, -3).merit


def test_senses_join_and_come_back_from_their_file(tmp_path):
    assert Senses.read(tmp_path) == Senses()
    (Senses({"bank": "بنك", "dog": "كلب"}) | Senses({"bank": "مصرف بنك"})).write(tmp_path)
    assert Senses.read(tmp_path).entries == {"bank": "بنك مصرف", "dog": "كلب"}
