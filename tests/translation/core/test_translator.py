"""The main path: real engines and the bundled language models."""

import pytest
from django.conf import settings

from tests.translation.core.engines.models import t5_small
from tests.translation.core.support import analyse, codes
from translation.core import lm
from translation.core.engines import local
from translation.core.engines.compact import CompactEngine
from translation.core.translator import Translator
from translation.core.units import prepare


def run(engine, language, text, **options):
    translator = Translator(engine, language, lm.load(language, settings.HOME), **options)
    return translator.translate(prepare(analyse(text)))


@pytest.fixture(scope="module")
def t5():
    return local.load(t5_small(), name="t5-small", threads=1)


def test_french_mends_the_networking_atm_and_keeps_a_good_sentence(t5):
    atm, un = run(t5, "fr", "ATM is a networking protocol. The IMF lends money.")
    assert codes(atm, "LT") in (["other_meaning"], ["no_meaning"])
    assert atm.translation.startswith("Le mode de transfert asynchrone est un protocole")
    assert (un.choice, un.translation[:6]) == ("LT", "Le FMI")


def test_french_introduces_an_abbreviation_once(t5):
    first, second = run(t5, "fr", "We wrote to the UN. The UN has replied.", style="first")
    assert "l'Organisation des Nations unies (ONU)" in first.translation.replace("’", "'")
    assert second.translation.replace("’", "'").startswith("L'ONU a ")


def test_german_works_without_a_language_model(t5):
    [outcome] = run(t5, "de", "We wrote to NATO.")
    assert "NATO" in outcome.translation
    assert [c.lm_score for c in outcome.candidates] == [None] * 4


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The school teaches AI to children.", ["ذكاء الاصطناعي"]),
        ("The ILO wrote to the WTO.", ["منظمة العمل الدولية", "منظمة التجارة العالمية"]),
        ("The water was tested for QZR, QZT and QZV.", ["QZR", "QZT", "QZV"]),
        ("THE GOVERNMENT ANNOUNCED A NEW LAW", ["الحكومة", "قانون"]),
        ("See https://example.org/a?b=1&c=2, or write to x_y@example.org.", ["b=1&c=2", "x_y@"]),
        ("UN WARNS OF A HARD WINTER", ["أمم المتحدة"]),
    ],
)
def test_arabic_carries_each_mention(text, wanted):
    [outcome] = run(CompactEngine(), "ar", text)
    assert [form for form in wanted if form in outcome.translation] == wanted
    assert all(c.lm_score < c.lm_per_token < 0 for c in outcome.candidates)
