"""A sentence is changed or marked only on evidence, and no guess is printed."""

from dataclasses import replace

import pytest

from expansion.core.analysis import Mention, Reading
from expansion.core.glossary import Expansion, Term
from tests.translation.core.support import Scripted, analyse, codes, entry, translate
from translation.core.english import spell_out
from translation.core.translator import Translator
from translation.core.units import Unit, prepare

IDP = [entry("IDP", "displaced person", ar=Term("نازح", plural="نازحون", gender="m"))]


def fed(plain, spelled, masked="XQZ1"):
    sources = ("IDPs", "displaced persons", "XQZ1")
    words = (plain, spelled, masked)
    return {
        f"We fed the {s}.": w and f"أطعمنا {w} اليوم." for s, w in zip(sources, words, strict=True)
    }


@pytest.mark.parametrize(
    "script",
    [
        fed("المهجرين", "المهجرين"),
        fed("المهجرين", "", ""),
        fed("المهجرين", ""),
        fed("المهجرين (IDPs)", "النازحين"),
    ],
)
def test_a_synonym_is_neither_marked_nor_replaced(script):
    outcome = translate("We fed the IDPs.", script, glossary=IDP)
    assert (outcome.choice, codes(outcome, "LT")) == ("LT", [])


@pytest.mark.parametrize(("plain", "code"), [(" ", "dropped"), ("المعرفات", "no_meaning")])
def test_the_engines_other_answers_are_evidence(plain, code):
    outcome = translate("We fed the IDPs.", fed(plain, "النازحين"), glossary=IDP)
    assert (outcome.translation, codes(outcome, "LT")) == ("أطعمنا النازحين اليوم.", [code])


def test_the_term_beats_an_engines_loose_form_of_it():
    glossary = [entry("IDP", "displaced person", ar=Term("نازح داخليا", "", "نازحون داخليا", "m"))]
    outcome = translate("We fed the IDPs.", fed(" ", "النازحين الداخلي"), glossary=glossary)
    assert outcome.translation == "أطعمنا النازحين داخليا اليوم."


def test_a_noun_that_the_engine_added_is_not_printed_twice():
    glossary = [entry("CCTV", "closed-circuit television", ar=Term("كاميرات المراقبة"))]
    script = {"Pay for CCTV cameras.": "ادفع لكاميرات CCTV."}
    assert translate("Pay for CCTV cameras.", script, "ar", glossary).translation == (
        "ادفع لكاميرات المراقبة."
    )


KNOWN = [
    replace(entry(name, text, the), popularity=popularity)
    for name, text, the, popularity in [
        ("TT", "Tourist Trophy", True, 2),
        ("HK", "Hong Kong", False, 4),
        ("LAT", "Latin America", False, 3),
        ("MS", "Microsoft", False, 4),
        ("AC", "alternating current", False, 4),
        ("DC", "direct current", False, 4),
        ("UN", "United Nations", True, 5),
        ("CEO", "chief executive officer", False, 5),
        ("MDR", "multidrug-resistant", False, 2),
        ("TB", "tuberculosis", False, 4),
    ]
]


@pytest.mark.parametrize(
    "text",
    [
        "She drove an Audi TT home.",
        "HK Management paid.",
        "Fly LAT Airlines.",
        "We saw AC/DC.",
        "Open MS Word.",
        "Buy the MS X5.",
        "It is type A(TB) again.",
    ],
)
def test_an_abbreviation_inside_a_name_is_left_alone(text):
    outcome = translate(text, lambda source: f"نعم {source}", glossary=KNOWN)
    assert spell_out(prepare(analyse(text, KNOWN))[0]) == text
    assert {c.text for c in outcome.candidates} == {f"نعم {text}"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The UN Security Council met.", "The United Nations Security Council met."),
        ("Apple CEO Tim Cook spoke.", "Apple chief executive officer Tim Cook spoke."),
        ("In Yemen UN staff left.", "In Yemen United Nations staff left."),
    ],
)
def test_a_mention_beside_a_name_is_expanded(text, expected):
    assert spell_out(prepare(analyse(text, KNOWN))[0]) == expected


def test_a_compound_is_one_unit():
    script = {
        "We cure XQZ1.": "نعالج XQZ1.",
        "multidrug-resistant tuberculosis": "السل المقاوم للأدوية",
    }
    assert (
        translate("We cure MDR-TB.", script, glossary=KNOWN).translation
        == "نعالج السل المقاوم للأدوية."
    )


@pytest.mark.parametrize("selector", ["default", "paper"])
def test_a_doubtful_guess_is_in_no_candidate_and_is_pointed_out(selector):
    glossary = [entry("PO", "post office", ar=Term("مكتب البريد"))]
    script = lambda s: "أرسل XQZ1." if "XQZ" in s else "أرسل PO."  # noqa: E731
    outcome = translate("Send the PO.", script, "ar", glossary, 0.6, selector=selector)
    assert outcome.translation == "أرسل PO."
    assert not any("post" in c.source or "بريد" in c.text for c in outcome.candidates)
    assert "PO may mean “post office”" in outcome.chosen.problems[0].message


def test_an_engine_that_reads_a_doubtful_mention_its_own_way_is_not_overruled():
    script = {"We study AI.": "ندرس منظمة العفو الدولية.", "We study XQZ1.": "ندرس XQZ1."}
    outcome = translate("We study AI.", script, confidence=0.6)
    assert (outcome.choice, codes(outcome, "LT")) == ("LT", ["doubtful"])


def test_a_meaning_has_one_wording_though_sentences_are_translated_apart():
    glossary = [entry("IRA", "Irrigation Research Agency")]
    script = {
        "Irrigation Research Agency": "وكالة أبحاث الري",
        "We met the Irrigation Research Agency (IRA).": "قابلنا هيئة بحوث الري (IRA).",
        "We met the XQZ1.": "قابلنا XQZ1.",
        "We paid the IRA.": "دفعنا إلى IRA.",
        "We paid the Irrigation Research Agency.": "دفعنا إلى وكالة بحوث الري.",
        "We paid the XQZ1.": "دفعنا إلى XQZ1.",
    }
    text = "We met the Irrigation Research Agency (IRA). We paid the IRA."
    texts = [
        Translator(Scripted(script), "ar", None).translate([unit], all_methods=False)[0].translation
        for unit in prepare(analyse(text, glossary))
    ]
    assert texts == ["قابلنا وكالة أبحاث الري (IRA).", "دفعنا إلى وكالة أبحاث الري."]


def test_a_variant_in_a_definition_is_replaced_where_it_stands():
    term = Term("وكالة أبحاث الري", variants=("هيئة بحوث الري",))
    glossary = [entry("IRA", "Irrigation Research Agency", ar=term)]
    script = {
        "We met the Irrigation Research Agency (IRA).": "قابلنا هيئة بحوث الري (IRA).",
        "We met the XQZ1.": "اجتمعنا اليوم مع XQZ1.",
    }
    [unit] = prepare(analyse(next(iter(script)), glossary))
    [outcome] = Translator(Scripted(script), "ar", None).translate([unit])
    assert outcome.translation == "قابلنا وكالة أبحاث الري (IRA)."


@pytest.mark.parametrize(("style", "expected"), [("short", "الناتو"), ("full", "حلف شمال الأطلسي")])
@pytest.mark.parametrize("plain", ["الناتو", "حلف شمال الأطلسي"])
def test_the_house_style_holds_with_the_papers_selector(style, expected, plain):
    script = lambda source: "شكرنا XQZ1." if "XQZ" in source else f"شكرنا {plain}."  # noqa: E731
    outcome = translate("We thanked NATO.", script, style=style, selector="paper")
    assert outcome.translation == f"شكرنا {expected}."


@pytest.mark.parametrize("plain", ["النازحين", "IDPs", " ", "المعرفات"])
def test_the_choice_has_the_best_score_and_claims_no_correctness(plain):
    outcome = translate("We fed the IDPs.", fed(plain, "النازحين"), glossary=IDP)
    assert outcome.chosen.score == max(candidate.score for candidate in outcome.candidates)
    assert "passed" not in outcome.reason


@pytest.mark.parametrize(
    ("approved", "expected"), [(False, "نقدم الحوالة المالية."), (True, "نقدم التحويل النقدي.")]
)
@pytest.mark.parametrize("style", ["short", "first"])
def test_a_term_in_words_is_enforced_only_if_approved(approved, expected, style):
    text = "We offer the cash transfer."
    term = Term("التحويل النقدي", "ت ن", approved=approved)
    mention = Mention(13, 26, "cash transfer", "CT", spelled_out=True)
    reading = Reading(mention, Expansion("CT", "cash transfer", terms={"ar": term}), 1, "defined")
    engine = Scripted({text: "نقدم الحوالة المالية.", "We offer the XQZ1.": "نقدم XQZ1."})
    unit = Unit(0, len(text), text, (reading,), (13,))
    [outcome] = Translator(engine, "ar", None, style=style).translate([unit])
    assert (outcome.translation, outcome.chosen.problems) == (expected, ())
    assert outcome.candidates[3].text == "نقدم التحويل النقدي."


@pytest.mark.parametrize(("plain", "asked"), [("انظر المادة 6.", 2), ("انظر الفن 6.", 3)])
def test_a_shortened_word_is_spelled_out_where_the_engine_misreads_it(plain, asked):
    reading = Reading(Mention(4, 8, "Art.", "Art"), Expansion("Art", "article"), 1, "inferred")
    [unit] = prepare(replace(analyse("See Art. 6."), ordinary=(reading,)))
    engine = Scripted({unit.text: plain, "See Article 6.": "انظر المادة 6.", "article": "مادة"})
    [outcome] = Translator(engine, "ar", None).translate([unit], all_methods=False)
    assert (outcome.translation, sum(map(len, engine.batches))) == ("انظر المادة 6.", asked)
