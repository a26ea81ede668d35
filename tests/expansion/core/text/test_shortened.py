"""In these tables, each mention stands in ⟦ ⟧ with its meaning; `?` marks a doubtful one."""

import re

import pytest

from expansion.core.sentences import split_sentences
from expansion.core.text.shortened import find_shortened
from expansion.core.text.shortened.places import CONDITIONS
from expansion.core.text.shortened.table import senses

KINDS = {
    "references": [
        "Decree ⟦No.=number⟧ 10 amends ⟦Art.=article⟧ 6, ⟦para.=paragraph⟧ (b), ⟦Art.=article⟧ IV.",
        "See ⟦Figs.=figures⟧ S1 and 2 on ⟦pp.=pages⟧ 3-4 of Law ⟦No=number⟧ 7 (⟦p.=page⟧5).",
        "⟦ART.=article⟧ 6: ⟦No.=number⟧ of cases",
        "He said no. 20 people agreed. I love modern art. 6 of us paint. No 5-year plan exists.",
        "The answer is no. I ate a fig. A man was on ART. 12 died.",
    ],
    "titles and places": [
        "⟦Dr.=Doctor⟧ Amin and ⟦Lt.=Lieutenant⟧ ⟦Gen.=General⟧ al-Sayed live on Oak ⟦Dr.=Drive⟧",
        "In ⟦St.=Saint⟧ Louis, at 12 Elm ⟦St.=Street⟧ The shop on 5th ⟦Ave=Avenue⟧ is shut.",
        "Visit ⟦St=Saint⟧ Paul's, or the Park ⟦St.=Saint?⟧ Martin.",
        "Acme ⟦Inc.=Incorporated⟧ won Roe ⟦v.=versus⟧ Wade, and cats ⟦vs=versus⟧ dogs.",
    ],
    "dates": [
        "Since ⟦Jan.=January⟧ 2020, on ⟦Mon=Monday⟧ 5 ⟦Mar=March⟧ and in ⟦Sept.=September⟧",
        "In ⟦FY24=fiscal year 2024⟧, ⟦FY98=fiscal year 1998⟧ and ⟦FY2023/24=fiscal year 2023/24⟧.",
        "In 2019 Jan met the Sun. She sat. We wed.",
    ],
    "contractions": [
        "The ⟦govt's=government⟧ ⟦dept=department⟧ shut ⟦w/o=without⟧ notice for 48 ⟦hrs=hours⟧.",
        "⟦Approx.=approximately⟧ $5⟦m=million⟧ went ⟦w/=with⟧ 3⟦m=million⟧ people and/or us.",
        "The ⟦Fed=Federal Reserve⟧ fed on ⟦capex=capital expenditure⟧. Fed up, he left.",
    ],
    "clinical": [
        "⟦Pt=patient⟧ ⟦c/o=complains of⟧ pain, ⟦h/o=history of⟧ asthma, no ⟦hx=history⟧ of gout.",
        "Give 5 ⟦mg=milligrams⟧ ⟦PO=by mouth⟧ ⟦q12h=every 12 hours⟧. The PO won the bid.",
        "Write ⟦c/o=care of⟧ Amin in 12 ⟦pt=point⟧ type, and buy 2 ⟦pt=points?⟧.",
    ],
    "units": [
        "A 5 ⟦km=kilometre⟧ walk, 1⟦kg=kilogram⟧, 20 ⟦°C=degrees Celsius⟧, 3 ⟦m²=square metres⟧.",
        "At 5 ⟦mg/kg/day=milligrams per kilogram per day⟧ for 30 ⟦min=minutes⟧, 2⟦m=metres⟧ deep.",
        "A farm of 50 ⟦MW=megawatts⟧, and a protein of low MW.",
        "In the 1990s, 4g was new (Figure 2h), ha, and I'm at 2 W. Main Street.",
    ],
    "formulas": [
        "It emits ⟦CO₂=carbon dioxide⟧, ⟦NO<sub>2</sub>=nitrogen dioxide⟧ and ⟦O₃=ozone⟧.",
        "⟦Ca²⁺=calcium ion⟧ and ⟦Na+=sodium ion⟧ at the O2 arena in H2.",
    ],
    "addresses": ["See example.org/govt/km, dept@example.org, www.govt.nz and govt_data.csv."],
}


@pytest.mark.parametrize(
    "marked", [pytest.param(text, id=kind) for kind, texts in KINDS.items() for text in texts]
)
def test_finds_just_the_shortened_forms_with_their_meanings(marked):
    text = shown = re.sub("⟦|=[^⟧]*⟧", "", marked)
    for found in reversed(list(find_shortened(text))):
        mention, meaning = found.mention, found.wording(found.sense)
        meaning += "?" * (found.sense.handling == "ask")
        shown = f"{shown[: mention.start]}⟦{mention.text}={meaning}⟧{shown[mention.end :]}"
    assert shown == marked


@pytest.mark.parametrize(
    "sentences",
    [
        ["It breaks Art. IV and paras. 3 to 5 of Reg. 12.", "Nobody minds."],
        ["He said no.", "20 people agreed."],
        ["We met Cllr. Amin at 12 Elm St.", "The shop was shut."],
    ],
)
def test_a_forms_dot_ends_no_sentence_but_a_words_does(sentences):
    text = " ".join(sentences)
    assert [text[span.start : span.end] for span in split_sentences(text)] == sentences


def test_the_table_uses_just_the_conditions_and_handlings_that_exist():
    rows = [sense for listed in senses().values() for sense in listed]
    assert {name for sense in rows for name in sense.where} == set(CONDITIONS)
    assert {sense.handling for sense in rows} == {"spell", "keep", "term", "ask"}
