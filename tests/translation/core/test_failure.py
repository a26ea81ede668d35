"""`Outcome.failure`, sparing the engine, and the checks on a translator's edit."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from tests.translation.core.support import Scripted, analyse, translate, with_term
from translation.core.checks import check_edit
from translation.core.results import Outcome
from translation.core.translator import Translator
from translation.core.units import prepare

LINE = "The UN opened a school in the south."


@pytest.mark.parametrize("approved", [False, True])
@pytest.mark.parametrize("selector", ["default", "paper"])
@pytest.mark.parametrize(
    ("code", "answer", "word"),
    [
        ("ar", "", "nothing"),
        ("ar", None, "English"),
        ("fr", None, "English"),
        ("ar", "Sorry, I cannot help", "refused"),
        ("fr", "Sorry, I cannot help", "refused"),
        ("fr", "Please send the words that you want.", "refused"),
        ("fr", "Désolé, je ne peux pas vous aider.", "refused"),
        ("fr", "Voici la traduction : L'ONU a ouvert une école dans le sud.", "refused"),
        ("ar", "عذراً، لا أستطيع المساعدة في ذلك.", "refused"),
        ("ar", "بصفتي نموذج لغوي، لا يمكنني ذلك.", "refused"),
    ],
)
def test_an_answer_that_is_no_translation_is_named(code, answer, word, selector, approved):
    script = lambda source: source if answer is None else answer  # noqa: E731
    glossary = with_term("UN", approved=approved)
    assert word in translate(LINE, script, code, glossary, selector=selector).failure


@pytest.mark.parametrize(
    ("code", "source", "answer"),
    [
        ("ar", "Microsoft Windows", None),
        ("ar", "Bank of America", None),
        ("ar", "John Smith", None),
        ("ar", "12.5%", None),
        ("ar", "QZR, QZT, QZV", None),
        ("ar", "UN", None),
        ("ar", "budget.xlsx", None),
        ("fr", "Introduction", None),
        ("fr", "Information, communication, coordination, administration", None),
        ("fr", "Sorry, I cannot come.", "Désolé, je ne peux pas venir."),
        ("ar", "I'm afraid I can't help.", "عذراً، لا أستطيع المساعدة."),
        (
            "fr",
            "He read The Lord of the Rings and slept.",
            "Il a lu The Lord of the Rings et dormi.",
        ),
    ],
)
def test_a_line_that_is_right_as_it_is_has_not_failed(code, source, answer):
    assert translate(source, lambda sent: answer or sent, code).failure == ""


@pytest.mark.parametrize("source", ["Thanks.", "Annual Report", "Close the door."])
def test_a_short_line_left_in_english_has_failed(source):
    assert "English" in translate(source, lambda sent: sent).failure


@pytest.mark.parametrize(
    ("source", "text", "code", "failed"),
    [
        (LINE, "Sorry, I cannot help (ONU).", "appended", True),
        (LINE, "", "empty", True),
        ("Thanks.", "Thanks.", "untranslated", True),
        ("Microsoft Windows", "Microsoft Windows", "untranslated", False),
        ("Introduction", "Introduction", "", False),
    ],
)
def test_an_outcome_without_its_language_is_judged_too(source, text, code, failed):
    problems = [{"code": code, "message": "", "fatal": True}] if code else []
    only = {"method": "LT", "source": source, "text": text, "problems": problems}
    only |= {"lm_score": None, "lm_per_token": None}
    stored = {"candidates": [only], "choice": "LT", "reason": "", "paper_choice": "LT"}
    outcome = TypeAdapter(Outcome).validate_python(stored)
    assert (bool(outcome.failure), outcome.complete) == (failed, True)


@pytest.mark.parametrize(
    ("plain", "asked"),
    [("كتبنا إلى الأمم المتحدة.", 1), ("كتبنا إلى UN.", 1), ("كتبنا إلى.", 3)],
)
def test_other_candidates_are_asked_for_only_where_lt_needs_them(plain, asked):
    def script(source):
        return "كتبنا إلى XQZ1." if "XQZ" in source else plain

    engine, units = Scripted(script), prepare(analyse("We wrote to the UN."))
    [spared] = Translator(engine, "ar", None).translate(units, all_methods=False)
    [whole] = Translator(Scripted(script), "ar", None).translate(units)
    assert sum(map(len, engine.batches)) == asked
    assert (spared.complete, whole.complete) == (asked == 3, True)
    assert (spared.chosen, spared.reason) == (whole.chosen, whole.reason)
    assert whole.translation == "كتبنا إلى الأمم المتحدة."


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("[X1X]دفعت[X2X] الأمم المتحدة ٢٥٠ دولاراً إلى {name}", []),
        ("[X1X]دفعت[X2X] الأمم المتحدة 25 دولاراً إلى {name}", ["lost_number"]),
        ("[X1X]دفعت الأمم المتحدة 250 إلى {name}", ["lost_value"]),
        ("[X1X]دفعت[X2X] الأمم المتحدة 250 إلى {الاسم}", ["lost_value"]),
        ("[X1X]دفعت[X2X] عصبة الأمم 250 إلى {name}", ["approved_term", "forbidden_term"]),
    ],
)
def test_an_edit_is_checked_without_an_engine(edit, expected):
    glossary = with_term("UN", approved=True, forbidden=("عصبة الأمم",))
    [unit] = prepare(analyse("The UN [X1X]paid[X2X] $250 to {name}", glossary))
    assert [problem.code for problem in check_edit(unit, edit, "ar")] == expected
    assert check_edit(replace(unit, text="Hello", readings=()), edit, "ar") == []
