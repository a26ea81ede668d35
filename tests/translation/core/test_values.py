"""Numbers, amounts, units, addresses and variables arrive, or the sentence is marked."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.translation.core.support import codes, translate
from translation.core import languages
from translation.core.checks.values import check_values
from translation.core.engines.compact import CompactEngine
from translation.core.literals import LITERAL
from translation.core.translator import Translator
from translation.core.units import Unit

CODE = [
    *("who.int/data", "budget.xlsx", "/etc/water/meter.conf", r"C:\Users\ana", "~/notes"),
    *("{{first_name}}", "%d", "%1$s", "%(count)s", "${date}", "{0}", ":attribute", "$HOME"),
    *("max_size", "--force", "ana@example.org"),
    *(r"C:\Program Files\App\run.exe", "10.0.0.1:8080", "v2.4.1", "getUser()", "userName"),
    *("`git push`", "DEBUG=true", "@water_team", "bit.ly/3xYz", "health.gov.za", "$HOME/.ssh/id"),
    *("<%= date %>", "[[link]]", "__name__", "31.95°N", "1.5×10⁶"),
    "{n, plural, one {# file} other {# files}}",
]
FRAMES = [
    "The report gives {} for the northern district.",
    "We wrote {} on the form, and the clerk copied it.",
    "Last week the figure was {}, according to the manager.",
    "Please check {} again.",
]
number = st.integers(21, 989).filter(lambda n: n % 10)
#: Each is the English, and patterns that a faithful Arabic must match.
LITERALS = st.one_of(
    st.sampled_from(CODE).map(lambda code: (code, [re.escape(code)])),
    number.map(lambda n: (f"€{n}m", [str(n), "مليون|ملايين", "يورو|€"])),
    number.map(lambda n: (f"${n}.5bn", [rf"{n}\.5", "مليار|بليون", r"دولار|\$"])),
    number.map(lambda n: (f"£{n}k", [str(n), "ألف|آلاف|000", "جنيه|£"])),
    number.map(lambda n: (f"{n} mg/kg", [str(n), "mg|مل|مج|مغ", "kg|كغ|كج|كيلو|كلغ"])),
    number.map(lambda n: (f"<{n}", [str(n), "<|أقل|دون|تحت"])),
    number.map(lambda n: (f"{n}%", [str(n), "%|٪|المائة|المئة"])),
    number.map(lambda n: (f"-{n} °C", [f"-{n}|ناقص|سالب|الصفر", "°|درج"])),
    number.map(lambda n: (f"{n},417", [f"{n}[,، ]?417"])),
    st.just(("½", ["½|1/2|نصف"])),
    st.just(("14:35", ["14:35|2:35"])),
)


@pytest.fixture(scope="module")
def translator():
    return Translator(CompactEngine(threads=1), "ar", None)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(FRAMES), LITERALS)
def test_a_literal_comes_through_the_compact_engine(translator, frame, literal):
    text = frame.format(literal[0])
    [outcome] = translator.translate([Unit(0, len(text), text)])
    assert [p for p in literal[1] if not re.search(p, outcome.translation)] == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from(FRAMES), LITERALS, st.booleans())
def test_an_engine_that_drops_a_literal_cannot_do_so_in_silence(frame, literal, answers_again):
    text, sentence = frame.format(literal[0]), "ذكر التقرير ذلك في المنطقة الشمالية من البلاد"

    def dropping(source):
        if source != text and not answers_again:
            return f"{sentence}." if LITERAL.search(text) else ""
        return " ".join([sentence, *re.findall(r"XQZ\d", source)]) + "."

    outcome = translate(text, dropping, glossary=[])
    arrived = all(re.search(pattern, outcome.translation) for pattern in literal[1])
    assert arrived == (answers_again or literal[0] in CODE)
    assert arrived != bool({"lost_value", "lost_number"} & set(codes(outcome, "LT")))


@pytest.mark.parametrize(
    ("code", "english", "text", "lost"),
    [
        ("ar", "It cost €40m.", "كلف 40 متراً.", ["lost_value"]),
        ("ar", "It cost €40m.", "كلف 40 مليوناً.", ["lost_value"]),
        ("ar", "It cost €40m.", "كلف ٤٠ مليون يورو.", []),
        ("fr", "It cost $1.2bn.", "Il a coûté 1,2 milliard de dollars.", []),
        ("fr", "It cost $1.2bn.", "Il a coûté 1,2 million de dollars.", ["lost_value"]),
        ("de", "It cost $3 million.", "Es kostete 3 Millionen Dollar.", []),
        ("ar", "Give 10 mg/kg.", "أعط 10 ملغ.", ["lost_value"]),
        ("ar", "Give 10 mg/kg.", "أعط 10 مليجرام لكل كيلوجرام.", []),
        ("ar", "Give 4 mEq/L.", "أعط 4 ملي مكافئ/لتر.", []),
        ("ar", "Give 4 mEq/L.", "أعط 4 لكل لتر.", ["lost_value"]),
        ("ar", "He has 200 cells/mm³.", "لديه 200 خلية/م³.", ["lost_value"]),
        ("ar", "He has 200 cells/mm³.", "لديه 200 خلية/ملم³.", []),
        ("ar", "It is 60 beats/min.", "إنها 60 نبضة في الدقيقة.", []),
        ("fr", "Give 25 litres/day.", "Donnez 25 litres.", ["lost_value"]),
        ("ar", "It yields 3 t/ha.", "ينتج 3 لكل هكتار.", ["lost_value"]),
        ("ar", "It runs at 2.5 bar.", "يعمل عند شريط 2.5.", ["lost_value"]),
        ("ar", "We hired 25 bar staff.", "وظفنا 25 نادلاً.", []),
        ("ar", "It cost two billion dollars.", "كلف مليار دولار.", ["lost_value"]),
        ("ar", "It cost two billion dollars.", "كلف ملياري دولار.", []),
        ("fr", "It cost five million.", "Il a coûté cinq millions.", []),
        ("ar", "He was unable to stop it.", "كان قادراً على ذلك.", ["lost_negation"]),
        ("ar", "Add 1½ cups.", "أضف 1/2 كوب.", ["lost_number"]),
        ("ar", "Add 1½ cups.", "أضف كوباً ونصف.", []),
        ("ar", "Children aged <5", "الأطفال دون الخامسة", []),
        ("ar", "Children aged <5", "الأطفال بين 5", ["lost_value"]),
        ("ar", "It rose by 3.5 points.", "ارتفع 35 نقطة.", ["lost_number"]),
        ("ar", "We saw 10,800 cases.", "رأينا 800 10 حالة.", []),
        ("ar", "We saw 3,000 cases.", "رأينا ثلاثة آلاف حالة.", []),
        ("ar", "We saw 7 cases.", "رأينا حالات.", ["lost_number"]),
        ("fr", "Come at 9:30.", "Venez à 21 h 30.", []),
        ("fr", "Come at 9:30.", "Venez.", ["lost_number"]),
        ("ar", "Do not drink it.", "اشربه.", ["lost_negation"]),
        ("ar", "Do not drink it.", "يُمنع شربه.", []),
        ("fr", "It isn't safe.", "C'est sûr.", ["lost_negation"]),
        ("fr", "See No. 10, not only today.", "Voir le 10, demain aussi.", []),
    ],
)
def test_a_value_may_be_reworded_but_not_changed(code, english, text, lost):
    assert [p.code for p in check_values(english, text, languages.get(code))] == lost


@pytest.mark.parametrize(
    "text", ["Men and/or women, e.g. at 10:30.", "Up 5% so far: a lot.", "He left.In time", "$5"]
)
def test_ordinary_prose_holds_no_literal(text):
    assert LITERAL.findall(text) == []


@pytest.mark.parametrize("code", CODE)
def test_a_literal_is_found_whole(code):
    assert LITERAL.findall(f"Please check {code}, then stop.") == [code]
