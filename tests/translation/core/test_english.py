from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from expansion.core.mining.number import plural
from tests.translation.core.support import GLOSSARY, analyse
from translation.core.english import spell_out
from translation.core.units import Unit, prepare


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Two NGOs doubt the IMF's data.",
            "Two non-governmental organizations doubt the International Monetary Fund's data.",
        ),
        ("We read the UN’s plan.", "We read the United Nations' plan."),
        ("The MPs' vote failed.", "The Members of Parliament's vote failed."),
        ("She runs an NGO.", "She runs a non-governmental organization."),
        ("An EU law applies.", "A European Union law applies."),
        ("It is an HR matter.", "It is a human resources matter."),
        ("It was a ILO idea.", "It was an International Labour Organization idea."),
        ("NATO said no.", "The North Atlantic Treaty Organization said no."),
        ("They wrote to NATO.", "They wrote to the North Atlantic Treaty Organization."),
        ("They like NATO's plan.", "They like the North Atlantic Treaty Organization's plan."),
        (
            "He said that NATO agreed.",
            "He said that the North Atlantic Treaty Organization agreed.",
        ),
        ("US officials agreed.", "United States officials agreed."),
        ("NGOs help.", "Non-governmental organizations help."),
        ("They live in the U.K.", "They live in the United Kingdom."),
        ("The U.K. voted.", "The United Kingdom voted."),
        ("A U.S.-led force left.", "A United States-led force left."),
        ("It fed anti-US feeling.", "It fed anti-United States feeling."),
        ("It costs US$5.", "It costs US$5."),
        ("The World Food Programme (WFP) left.", "The World Food Programme (WFP) left."),
        ("Report GBV (gender-based violence) here.", "Report GBV (gender-based violence) here."),
        ("We found QZR.", "We found QZR."),
        ("UN SAYS AID IS RUNNING OUT", "The United Nations says aid is running out"),
        ("ROADS SHUT AFTER G7 TALKS", "Roads shut after G7 talks"),
        ("Ask the [X1X]IMF[X2X] today.", "Ask the [X1X]International Monetary Fund[X2X] today."),
    ],
)
def test_etc_source_is_good_english(text, expected):
    [unit] = prepare(analyse(text))
    assert spell_out(unit) == expected


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("prisoner of war", "prisoners of war"),
        ("electronic currency", "electronic currencies"),
        ("personal computer", "personal computers"),
        ("coronavirus", "coronaviruses"),
        ("cost-benefit analysis", "cost-benefit analyses"),
        ("unaccompanied child", "unaccompanied children"),
        ("unmanned aircraft", "unmanned aircraft"),
        ("frequently asked questions", "frequently asked questions"),
    ],
)
def test_the_head_noun_takes_the_plural(one, many):
    assert plural(one) == many


def test_units_have_local_offsets_and_know_first_mentions():
    units = prepare(analyse("The UN met. Rain fell. Then the UN called the IMF."))
    assert [(unit.start, unit.first) for unit in units] == [(0, (4,)), (12, ()), (23, (23,))]
    assert [units[2].text[r.mention.start : r.mention.end] for r in units[2].readings] == [
        "UN",
        "IMF",
    ]


def test_a_unit_survives_json():
    [unit] = prepare(analyse("The World Food Programme (WFP) uses AI."))
    adapter = TypeAdapter(Unit)
    assert adapter.validate_json(adapter.dump_json(unit)) == unit


def test_a_unit_changes_with_its_meaning_but_not_with_bookkeeping():
    text = "We study AI."
    stamped = [replace(entry, stamp="new", times_used=9) for entry in GLOSSARY]
    assert prepare(analyse(text, stamped)) == prepare(analyse(text))
    assert prepare(analyse(text, GLOSSARY[::-1])) != prepare(analyse(text))
