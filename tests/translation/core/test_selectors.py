import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from expansion.core.glossary import Term
from tests.translation.core.support import (
    Scripted,
    analyse,
    candidate,
    codes,
    entry,
    translate,
    with_term,
)
from translation.core import lm
from translation.core.engines.base import EngineError
from translation.core.translator import Translator
from translation.core.units import prepare

UN = "We wrote to the UN."


def wrote(plain, spelled="إلى الأمم المتحدة", masked="لـXQZ1"):
    return {
        UN: f"كتبنا {plain}.",
        "We wrote to the United Nations.": f"كتبنا {spelled}.",
        "We wrote to the XQZ1.": f"كتبنا {masked}.",
    }


def test_the_four_methods_send_what_the_paper_says():
    outcome = translate(UN, wrote("إلى UN"), selector="paper")
    assert [(c.method, c.source, c.text) for c in outcome.candidates] == [
        ("LT", UN, "كتبنا إلى UN."),
        ("ETC", "We wrote to the United Nations.", "كتبنا إلى الأمم المتحدة."),
        ("ETOC", "We wrote to the XQZ1.", "كتبنا للأمم المتحدة."),
        ("TT", "We wrote to the XQZ1.", "كتبنا ليو إن."),
    ]
    etoc = candidate(outcome, "ETOC")
    assert [etoc.text[span.start : span.end] for span in etoc.inserted] == ["للأمم المتحدة"]
    outcome = translate(UN, wrote("إلى UN"))
    assert outcome.translation == "كتبنا إلى الأمم المتحدة."
    assert "UN is left as it is in English." in outcome.reason


def test_one_batch_holds_each_source_once_and_in_order():
    engine = Scripted(lambda _: "حسنا")
    units = prepare(analyse("The UK left. It rained. It rained. We waited."))
    outcomes = Translator(engine, "ar", None).translate(units)
    assert engine.batches == [
        [
            "The UK left.",
            "The United Kingdom left.",
            "The XQZ1 left.",
            "United Kingdom",
            "It rained.",
            "We waited.",
        ]
    ]
    assert [len(outcome.candidates) for outcome in outcomes] == [4, 1, 1, 1]


def test_many_mentions_cost_no_more_sentences():
    engine = Scripted(lambda source: "ذهب " + " و".join(w for w in source.split() if "XQZ" in w))
    text = "Ask " + " and ".join(["UN", "IMF", "WFP", "ILO"] * 6) + " today"
    [outcome] = Translator(engine, "ar", None).translate(prepare(analyse(text)))
    assert sum(map(len, engine.batches)) == 3
    assert candidate(outcome, "ETOC").text.count("صندوق النقد الدولي") == 6


def test_without_a_term_etoc_inserts_the_expansion_translated_alone():
    script = wrote("إلى UN") | {"United Nations": "الدول المتحدة."}
    assert candidate(translate(UN, script, use_terms=False), "ETOC").text == "كتبنا للدول المتحدة."


def test_a_phrase_that_repeats_itself_is_not_inserted():
    script = wrote("إلى UN") | {"United Nations": "أمم أمم أمم أمم"}
    outcome = translate(UN, script, use_terms=False)
    assert candidate(outcome, "ETOC").text == "كتبنا لـUN."
    assert "bad_phrase" in codes(outcome, "ETOC")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    home = tmp_path_factory.mktemp("lm")
    lm.estimate(["كتبنا.", "كتبنا للأمم المتحدة."] * 3, lm.own_path("ar", home), 3, [1])
    return lm.load("ar", home)


def test_a_faultless_lt_is_kept_though_another_is_more_fluent(model):
    outcome = translate(UN, wrote("إلى الأمم المتحدة"), model=model)
    assert (outcome.choice, outcome.paper_choice) == ("LT", "ETOC")


def test_fluency_decides_between_faultless_candidates(model):
    assert translate(UN, wrote(""), model=model).translation == "كتبنا للأمم المتحدة."


def test_the_papers_rule_rewards_a_dropped_mention_and_the_default_does_not(model):
    script = wrote("") | {UN: "كتبنا."}
    assert translate(UN, script, model=model, selector="paper").choice == "LT"
    outcome = translate(UN, script, model=model)
    assert (outcome.choice, outcome.paper_choice, codes(outcome, "LT")) == (
        "ETOC",
        "LT",
        ["dropped"],
    )


def test_another_meaning_is_named_and_mended():
    script = {"We study AI.": "ندرس منظمة العفو الدولية.", "We study XQZ1.": "ندرس XQZ1."}
    outcome = translate("We study AI.", script)
    assert outcome.translation == "ندرس الذكاء الاصطناعي."
    assert candidate(outcome, "LT").problems[0].message == (
        "AI came out as “Amnesty International”, not “artificial intelligence”."
    )


def test_an_adjective_carries_the_meaning():
    outcome = translate(
        "US forces left.", lambda s: "غادرت قوات XQZ1." if "XQZ" in s else "غادرت القوات الأمريكية."
    )
    assert (outcome.choice, codes(outcome, "LT")) == ("LT", [])


def test_unknown_abbreviations_stay_and_stay_distinct():
    text = "We tested QZR and QZT."
    script = {text: "اختبرنا الشركة والشركة.", "We tested XQZ1 and XQZ2.": "اختبرنا XQZ1 و XQZ2."}
    outcome = translate(text, script)
    assert outcome.translation == "اختبرنا QZR وQZT."
    assert all(problem.fatal for problem in candidate(outcome, "TT").problems)
    assert codes(outcome, "TT") == codes(outcome, "LT") == ["unknown_changed"] * 2


@pytest.mark.parametrize("selector", ["default", "paper"])
@pytest.mark.parametrize(
    ("plain", "masked", "expected"),
    [
        ("لهم", "لـXQZ1", "كتبنا للمنظمة الأممية."),
        ("إلى الأمم المتحدة", "لهم", "كتبنا إلى المنظمة الأممية."),
        ("إلى UN", "لهم", "كتبنا إلى المنظمة الأممية."),
        ("لهم", "لهم", "كتبنا لهم (المنظمة الأممية)."),
    ],
)
def test_an_approved_term_always_reaches_the_output(selector, plain, masked, expected):
    glossary = with_term("UN", full="المنظمة الأممية", variants=("الأمم المتحدة",), approved=True)
    outcome = translate(UN, wrote(plain, "لهم", masked), glossary=glossary, selector=selector)
    assert outcome.translation == expected
    assert "approved_term" in codes(outcome, "LT")


def test_a_forbidden_form_rules_a_candidate_out_unless_the_term_holds_it():
    glossary = with_term("UN", forbidden=("عصبة الأمم", "الأمم"))
    outcome = translate(UN, wrote("لعصبة الأمم"), glossary=glossary)
    assert "forbidden_term" in codes(outcome, "LT")
    assert (outcome.translation, codes(outcome, "ETC")) == ("كتبنا للأمم المتحدة.", [])


@pytest.mark.parametrize("selector", ["default", "paper"])
@pytest.mark.parametrize(
    "output",
    ["كتبت XQ Z1 رسالة.", "كتبت XQZ1 إلى XQ.", "كتبت XQZ1 إلى إكس كيو زد 2.", "كتبت XQZ إلى QZ2."],
)
def test_a_lost_placeholder_fails_etoc_and_leaves_no_piece(selector, output):
    script = lambda source: output if "XQZ" in source else "كتبت المنظمة إلى الجميع."  # noqa: E731
    outcome = translate("The ILO wrote to the WTO.", script, selector=selector)
    assert "lost_placeholder" in codes(outcome, "ETOC")
    assert outcome.choice not in ("ETOC", "TT")
    assert not any(
        piece in c.text for c in outcome.candidates for piece in ("XQ", "QZ", "2", "كيو")
    )


def test_a_mangled_placeholder_is_still_filled():
    outcome = translate(
        "The ILO wrote to the WTO.", {"The XQZ1 wrote to the XQZ2.": "كتبت xq z1 إلى XQZ ٢."}
    )
    assert outcome.translation == "كتبت منظمة العمل الدولية إلى منظمة التجارة العالمية."


def test_an_echo_is_untranslated_whatever_is_inserted():
    outcome = translate("Nobody wrote to the UN this month.", lambda source: source)
    assert all("untranslated" in codes(outcome, c.method) for c in outcome.candidates)
    assert outcome.reason.startswith("No candidate passed the checks")


def test_two_mentions_can_be_treated_by_different_methods():
    script = {
        "US forces met the WFP.": "التقت القوات الأمريكية به.",
        "United States forces met the World Food Programme.": "التقت القوات برنامج الطعام.",
        "XQZ1's forces met the XQZ2.": "التقت قوات XQZ2.",
        "US forces met the XQZ1.": "التقت القوات الأمريكية XQZ1.",
    }
    outcome = translate("US forces met the WFP.", script)
    assert outcome.translation == "التقت القوات الأمريكية برنامج الأغذية العالمي."
    assert outcome.choice == "MIX"
    assert outcome.reason.endswith("It uses LT for US, ETOC for WFP.")


@pytest.mark.parametrize(("style", "expected"), [("short", "الناتو"), ("full", "حلف شمال الأطلسي")])
@pytest.mark.parametrize("plain", ["الناتو", "حلف شمال الأطلسي"])
def test_the_house_style_outranks_the_engines_habit(style, expected, plain):
    script = lambda source: "شكرنا XQZ1." if "XQZ" in source else f"شكرنا {plain}."  # noqa: E731
    assert translate("We thanked NATO.", script, style=style).translation == f"شكرنا {expected}."


@pytest.mark.parametrize(
    ("style", "expected"),
    [("short", "برنامج الأغذية العالمي (WFP)"), ("full", "برنامج الأغذية العالمي")],
)
def test_a_definition_is_printed_once(style, expected):
    text = "The World Food Programme (WFP) left."
    script = {
        text: "غادر برنامج الأغذية العالمي (برنامج الأغذية العالمي).",
        "The XQZ1 left.": "غادر XQZ1.",
    }
    outcome = translate(text, script, style=style)
    assert (outcome.translation, codes(outcome, "LT")) == (f"غادر {expected}.", ["twice"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We met an NGO.", "منظمة غير حكومية"),
        ("We met the NGO.", "المنظمة غير الحكومية"),
        ("We met some NGOs.", "منظمات غير حكومية"),
    ],
)
def test_etoc_follows_the_number_and_article_of_the_english(text, expected):
    assert (
        candidate(translate(text, lambda _: "قابلنا XQZ1."), "ETOC").text == f"قابلنا {expected}."
    )


def test_replacing_a_wrong_meaning_keeps_its_arabic_prefixes():
    outcome = translate(
        "We care for AI.", lambda s: "نهتم." if "XQZ" in s else "نهتم بمنظمة العفو الدولية."
    )
    assert outcome.translation == "نهتم بالذكاء الاصطناعي."


def test_an_engine_that_miscounts_is_an_error():
    engine = Scripted({})
    engine.translate = lambda sentences, language: []
    with pytest.raises(EngineError, match="0 translations for 3"):
        Translator(engine, "ar", None).translate(prepare(analyse(UN)))


def test_an_unknown_setting_is_refused():
    with pytest.raises(ValueError, match="short, full, first"):
        Translator(Scripted({}), "ar", None, style="fancy")


PIECES = [
    "XQZ1",
    "XQZ2",
    "XQZ3",
    "xqz 2",
    "XQZ",
    "لـ",
    "و",
    "le ",
    "d'",
    " ",
    " ",
    ".",
    "UN",
    "كتب",
    "(",
    "12",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from(["ar", "fr", "de"]))
def test_whatever_the_engine_answers_no_placeholder_shows_and_no_marker_is_lost(pieces, language):
    outcome = translate(
        "The UN told [X5X] the IMF.", lambda s: "".join(pieces) if "XQZ2" in s else "حسنا", language
    )
    for each in outcome.candidates:
        assert "XQZ" not in each.text.upper()
        assert each.text.count("[X5X]") == 1
        assert all(0 <= span.start < span.end <= len(each.text) for span in each.inserted)


@pytest.mark.parametrize(
    ("text", "masked", "expected"),
    [
        ("The UN said no.", "وقال XQZ1 لا.", "وقالت الأمم المتحدة لا."),
        ("The UN will go.", "سيذهب XQZ1.", "ستذهب الأمم المتحدة."),
        ("The UN called.", "دعا XQZ1.", "دعت الأمم المتحدة."),
        ("The IMF agreed.", "وافقت XQZ1.", "وافق صندوق النقد الدولي."),
        ("The UN can go.", "يمكن لـXQZ1 الذهاب.", "يمكن للأمم المتحدة الذهاب."),
        ("He accused the UN.", "اتهم XQZ1.", "اتهم الأمم المتحدة."),
        ("We met the UN envoy.", "قابلنا المبعوث XQZ1.", "قابلنا مبعوث الأمم المتحدة."),
        ("It is for UN forces.", "هو للقوات XQZ1.", "هو لقوات الأمم المتحدة."),
        ("A new UN law came.", "جاء القانون الجديد XQZ1.", "جاء القانون الجديد للأمم المتحدة."),
    ],
)
def test_the_arabic_word_before_a_term_is_fitted_to_it(text, masked, expected):
    glossary = [
        entry("UN", "United Nations", ar=Term("الأمم المتحدة", gender="f")),
        entry("IMF", "International Monetary Fund", ar=Term("صندوق النقد الدولي", gender="m")),
    ]
    assert candidate(translate(text, lambda _: masked, glossary=glossary), "ETOC").text == expected


def test_a_noun_that_the_expansion_has_is_not_repeated():
    term = Term("حساب تقاعد فردي", plural="حسابات تقاعد فردية")
    glossary = [entry("IRA", "individual retirement account", ar=term)]
    outcome = translate(
        "We tax some IRA accounts.", {"We tax some XQZ1.": "نجبي XQZ1."}, "ar", glossary
    )
    assert candidate(outcome, "ETC").source == "We tax some individual retirement accounts."
    assert outcome.translation == "نجبي حسابات تقاعد فردية."


def test_a_doubtful_mention_does_not_vanish():
    script = {"An IMF draft": "مسودة", "An XQZ1 draft": "مسودة XQZ1"}
    assert translate("An IMF draft", script, confidence=0.3).translation == "مسودة IMF"


def test_english_stays_when_only_markers_come_back():
    text = "Page [X1X] of [X2X]"
    outcome = translate(text, lambda _: "XQZ1 XQZ2")
    assert (outcome.translation, codes(outcome, "LT")) == (text, ["untranslated"])
