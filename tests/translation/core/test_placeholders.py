import pytest

from tests.translation.core.support import Scripted, analyse, with_term
from translation.core import placeholders
from translation.core.translator import Translator
from translation.core.units import prepare


@pytest.mark.parametrize(
    ("text", "genders", "chosen"),
    [
        ("", ["", ""], ["XQZ1", "XQZ2"]),
        ("", ["m", "f", "", "mp", "f"], ["XQZ1001", "XQZ2001", "XQZ1", "XQZ3001", "XQZ2002"]),
        ("Order xqz1 and XQZ2001.", ["", "f"], ["XQZ2", "XQZ2002"]),
    ],
)
def test_a_placeholder_is_new_to_the_text_and_tells_its_gender(text, genders, chosen):
    assert placeholders.choose("XQZ{n}", text, genders) == chosen
    assert [placeholders.gender(each) for each in chosen] == genders


@pytest.mark.parametrize(
    ("text", "reads_gender", "asked"),
    [
        ("The IMF met the ILO.", True, "The XQZ1001 met the XQZ2001."),
        ("The IMF met the ILO.", False, "The XQZ1 met the XQZ2."),
        ("The NGOs left.", True, "The XQZ2001 left."),
        ("The EU left.", True, "The XQZ1 left."),
    ],
)
def test_only_an_engine_that_reads_genders_is_told_those_of_stored_terms(text, reads_gender, asked):
    engine = Scripted({})
    engine.reads_gender = reads_gender
    Translator(engine, "ar", None).translate(prepare(analyse(text, with_term("IMF", gender="m"))))
    assert asked in engine.batches[0]
