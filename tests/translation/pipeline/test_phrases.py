import pytest

from expansion.core.analysis import Mention, Reading
from expansion.core.glossary import Expansion
from translation import documents
from translation.core import languages
from translation.core.units import Unit
from translation.pipeline import phrases

NATIONS = Expansion("UN", "United Nations", takes_the=True)


@pytest.mark.parametrize(
    ("source", "written", "expected"),
    [
        ("Ask <a>UN</a> staff.", "UN", "Ask <a>United Nations</a> staff."),
        ("The <a>UN</a>'s plan.", "UN's", "The <a>United Nations</a>' plan."),
        ("A <a>U.N.</a>-led plan.", "U.N.", "A <a>United Nations</a>-led plan."),
        ("THE <b>UN</b> MEETS IN ROME", "UN", "THE <b>UNITED NATIONS</b> MEETS IN ROME"),
        ("<b>UN</b>", "UN", "<b>The United Nations</b>"),
    ],
)
def test_spelled_out_english_keeps_its_markup_and_capitals(source, written, expected):
    document = documents.read(source.encode(), "a.html")
    text, start = document.text, document.text.index(written)
    mention = Mention(start, start + len(written), written, "UN", possessive="'" in written)
    unit = Unit(0, len(text), text, (Reading(mention, NATIONS, 1.0, "chosen"),))
    spelled = phrases.spelled_out(unit, document.stretches(0, len(text)))
    sentence = documents.TranslatedSentence(0, len(text), *spelled)
    assert document.write([sentence], languages.get("en")).decode() == expected


def test_a_stretch_gets_only_its_own_shortened_words():
    text = "See Fig. 3 of the govt plan."
    figure = Reading(Mention(4, 8, "Fig.", "Fig."), Expansion("Fig.", "figure"), 1.0, "inferred")
    state = Reading(
        Mention(18, 22, "govt", "govt"), Expansion("govt", "government"), 1.0, "inferred"
    )
    unit = Unit(0, len(text), text, ordinary=(figure, state))
    assert phrases.spelled_out(unit, ["Fig. 3", "govt", "plan"])[1] == {
        "Fig. 3": "Figure 3",
        "govt": "government",
        "plan": "plan",
    }
