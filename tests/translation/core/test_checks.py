import pytest

from tests.translation.core.support import Scripted, analyse, translate
from translation.core import languages
from translation.core.checks import check_output, check_phrase, lost_numbers
from translation.core.translator import Translator
from translation.core.units import prepare

LINE = "Schools in the south reopened after the long winter."


@pytest.mark.parametrize(
    ("code", "source", "output", "expected"),
    [
        ("ar", LINE, "أعيد فتح المدارس في الجنوب بعد الشتاء الطويل.", []),
        ("ar", LINE, " ", ["empty"]),
        ("ar", LINE, ".", ["empty"]),
        ("ar", LINE, LINE, ["untranslated"]),
        ("fr", LINE, LINE, ["untranslated"]),
        ("ar", LINE, "Schools in the south reopened after the long الشتاء.", ["untranslated"]),
        ("ar", "Thanks.", "Thanks.", ["untranslated"]),
        ("ar", "QZR", "QZR", []),
        ("fr", "Paris, France", "Paris, France", []),
        ("ar", LINE, "أعيد فتح المدارس.", ["cut_short"]),
        ("zh", LINE, "漫长的冬天过后，南方的学校重新开学。", []),
        ("ar", LINE, "أعيد فتح المدارس في الجنوب في الجنوب في الجنوب.", ["repeating"]),
        ("fr", "Hello.", "connectconnectconnect", ["repeating"]),
        ("fr", "No, no, no, he said.", "Non, non, non, a-t-il dit.", []),
    ],
)
def test_faults_of_a_whole_output(code, source, output, expected):
    assert [p.code for p in check_output(source, output, languages.get(code))] == expected


@pytest.mark.parametrize(
    ("output", "expected"),
    [("رسم", []), ("رسم رسم", ["repeating"]), ("رسم رسم رسم رسم", ["repeating"])],
)
def test_a_bare_phrase_may_not_repeat_at_all(output, expected):
    assert [p.code for p in check_phrase("levy", output, languages.get("ar"))] == expected


@pytest.mark.parametrize(
    ("english", "text", "lost"),
    [
        ("1,250 of 3.5 million", "1 250 sur 3,5 millions", []),
        ("in 2019", "في ٢٠١٩", []),
        ("in the 1960s", "dans les années soixante", []),
        ("in 1968/69", "en 1968-1969", []),
        ("2 cases", "حالتان", []),
        ("at 9:30", "à 21 h 30", []),
        ("47 cases in 2019", "cas en 2019", ["47"]),
        ("47 cases", "147 cas", ["47"]),
        ("1,250 cases", "1 cas", ["1,250"]),
    ],
)
def test_lost_numbers(english, text, lost):
    assert [problem.message.split()[2] for problem in lost_numbers(english, text)] == lost


@pytest.mark.parametrize("ending", ["؟?", "؟ ?", "?؟", "؟"])
def test_a_question_ends_in_one_arabic_mark(ending):
    assert translate("Who came?", lambda _: f"من جاء{ending}").translation == "من جاء؟"


@pytest.mark.parametrize(
    ("text", "output", "expected"),
    [
        (
            "Press [X1X]Save[X2X] now.",
            "Cliquez sur XQZ1 Enregistrer XQZ2 vite.",
            "Cliquez sur [X1X]Enregistrer[X2X] vite.",
        ),
        ("[X1X]Close the door.[X2X]", "Fermez la porte.", "[X1X]Fermez la porte.[X2X]"),
        ("Open [X7X] today.", "Ouvrez xq z1 XQZ1 ce jour.", "Ouvrez [X7X] ce jour."),
        ("Open [X7X] today.", "Ouvrez XQ ce jour.", "Ouvrez [X7X] ce jour."),
        ("See https://example.org/a_(b)?c=1.", "Voir XQZ1.", "Voir https://example.org/a_(b)?c=1."),
        ("Write to ana@example.org.", "Écrivez à.", "Écrivez à ana@example.org."),
    ],
)
def test_markers_and_addresses_come_out_once(text, output, expected):
    assert translate(text, lambda _: output, "fr").translation == expected


def test_every_candidate_keeps_markers_beside_mentions():
    outcome = translate(
        "Ask the [X1X]IMF[X2X] at www.example.org today.", lambda _: "Demandez XQZ1.", "fr"
    )
    for each in outcome.candidates:
        assert [each.text.count(t) for t in ("[X1X]", "[X2X]", "www.example.org", "XQZ")] == [
            1,
            1,
            1,
            0,
        ]


@pytest.mark.parametrize("text", ["[X1X] 12 [X2X]", "* * *", "https://example.org"])
def test_a_line_without_words_is_copied(text):
    engine = Scripted({})
    [outcome] = Translator(engine, "ar", None).translate(prepare(analyse(text)))
    assert (outcome.translation, outcome.candidates[0].problems, engine.batches) == (text, (), [])
