from dataclasses import replace

import pytest

from expansion.core.analysis import Choice, Span
from expansion.core.expander import Expander
from expansion.core.glossary import MemoryGlossary
from translation.core.ordinary import spell_out
from translation.core.units import prepare


@pytest.fixture
def for_engine(tmp_path):
    def unit_of(text, choices=()):
        analysis = Expander(MemoryGlossary(()), tmp_path).expand(text, choices=choices)
        [unit] = prepare(replace(analysis, sentences=(Span(0, len(text)),)))
        return spell_out(unit, analysis.ordinary)

    return unit_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Decree No.10 amends Art. 6.", "Decree Number 10 amends Article 6."),
        ("Govt aid of $5m came w/o notice.", "Government aid of $5 million came without notice."),
        ("The dept's 1 hr wait took 3 hrs.", "The department's 1 hour wait took 3 hours."),
        ('He said "it opens in Sept."', 'He said "it opens in September."'),
        ("Take it 5 mg PO q12h.", "Take it 5 milligrams by mouth every 12 hours."),
        ("Dr. Amin of Acme Inc. ran 1km.", "Dr. Amin of Acme Inc. ran 1 kilometre."),
        ("The ofﬁce is inter-\nnational.", "The office is international."),
    ],
)
def test_the_engine_gets_words(for_engine, text, expected):
    assert for_engine(text).text == expected


def test_a_chosen_meaning_is_spelled_out_in_the_right_number(for_engine):
    assert (
        for_engine("It is 5 nm.", [Choice("nm", "nautical mile")]).text == "It is 5 nautical miles."
    )


def test_the_other_readings_move_with_their_words(for_engine):
    unit = for_engine("The govt's Ofﬁce of Flood Relief (OFR) met.")
    [reading] = unit.readings
    mention, long = reading.mention, reading.definition.long
    assert unit.text[mention.start : mention.end] == "OFR"
    assert unit.text[long.start : long.end] == "Office of Flood Relief"
    assert unit.first == (mention.start,)
