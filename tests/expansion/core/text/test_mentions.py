"""In these tables, each mention that should be found stands in ⟦ ⟧."""

import re

import pytest

from expansion.core.glossary import Entry, Expansion, MemoryGlossary
from expansion.core.text.mentions import find_mentions, mention_at
from tests.expansion.core.text.support import mentions_of

KINDS = {
    "endings": [
        "Three ⟦NGOs⟧ doubted the ⟦IMF's⟧ sums and ⟦NATO’s⟧ plans.",
        "The ⟦MPs'⟧ pay, the ⟦IRS’⟧ rules and the ⟦FBIʼs⟧ files.",
        "They called it 'the age of ⟦CEOs⟧' at the ⟦U.N.'s⟧ meeting.",
    ],
    "mixed case": [
        "An ⟦MoU⟧ binds ⟦Nasa⟧ and the ⟦DfT⟧ on ⟦mRNA⟧ and ⟦siRNA⟧.",
        "⟦Unicef⟧ wrote to ⟦Defra⟧ and the ⟦Nhs⟧ about ⟦Aids⟧ and ⟦Covid-19⟧.",
        "we asked ⟦nato⟧ for a sec",
        "Sam met Ben Sasse, LeBron and McDonald on YouTube at 60 dB.",
    ],
    "ampersands": [
        "Funds went to ⟦R&D⟧ and to ⟦M&E⟧.",
        "Funds went to ⟦R&amp;D⟧, ⟦M&#38;A⟧ and ⟦R & D⟧.",
        "⟦AT&T's⟧ two ⟦Q&As⟧ on rock&roll bored Tom & Jerry.",
    ],
    "words that are also abbreviations": [
        "Ask ⟦WHO⟧ who sold us ⟦IT⟧ from the ⟦US⟧, and what it cost.",
        "The ⟦LED⟧ led the cat to a ⟦CAT⟧ scan, paid by ⟦SWIFT⟧ at 9 ⟦AM⟧.",
        "⟦IS⟧ claimed the attack.",
        "I am told that ⟦CERF⟧ paid for ⟦MR⟧ scans at 5⟦am⟧.",
        "Fighters from ⟦IS⟧ left, and it IS so.",
        "⟦ADD⟧ is common, and children with ⟦ADD⟧ cope.",
    ],
    "emphasis": [
        "Do NOT press it: this is VERY important and ALL of it is FREE.",
        "WARNING: a BIG storm. STOP! It was an AWFUL night, and I AM tired.",
        "We LED the way, you must ADD it, and they were LED.",
        "We did IT! They did it FOR US.",
        "The court ABSTAINS, says Mr SMITH. DON'T ask.",
    ],
    "headlines": [
        "NEW MAN TAKES CHARGE OF FARM TALKS",
        "⟦WHO⟧ SAYS ⟦US⟧ AND ⟦NGOS⟧ MUST ACT ON ⟦HIV⟧",
        "THE MAN WHO SAVED US ALL",
        "IT IS TIME TO GO",
        "ANNUAL REPORT\nThe ⟦IMF⟧ met.",
        "GENEVA (Reuters) - The ⟦UN⟧ met.",
    ],
    "Roman numerals": [
        "Henry VIII, Pius XI, World War II, Annex IV and Super Bowl XL, in MCMXC.",
        "IV. Results",
        "It is vanadium (IV) oxide.",
        "She had an ⟦IV⟧ drip and a ⟦CD⟧.",
        "Choose II. red III. green IV. blue, as in the ⟦DSM⟧-IV.",
    ],
    "dots": [
        "A ⟦U.K.⟧-based firm met ⟦U.S.⟧-led troops and the ⟦U. S.⟧ Army.",
        "Her ⟦Ph.D.⟧ was on the ⟦F.B.I.⟧, e.g. its files, etc.",
        "C.S. Lewis, J.R.R. Tolkien and JK Rowling never saw the ⟦U.S.⟧ Congress.",
        "Write to the ⟦UN⟧.It will answer.",
    ],
    "digits": [
        "The ⟦G20⟧ discussed ⟦5G⟧, ⟦CO2⟧, ⟦H5N1⟧, ⟦PM2.5⟧ and ⟦SARS-CoV-2⟧.",
        "It holds 16⟦GB⟧ and costs ⟦USD⟧20m, or US$5 a head.",
        "Take flight BA249, seat 14C, to room B12 in the 1990s.",
    ],
    "hyphens and slashes": [
        "An ex-⟦FBI⟧ man on ⟦EU⟧-⟦UK⟧ ties, ⟦HIV⟧/⟦AIDS⟧ and ⟦TCP/IP⟧.",
        "⟦C-SPAN⟧ showed an ⟦AR-15⟧ and an X-ray.",
        "⟦UN-Habitat⟧ and the ⟦UN⟧-backed ⟦UN⟧-China fund studied ⟦MERS-CoV⟧.",
    ],
    "addresses": [
        "See https://example.org/UN_(WHO)?q=IMF, www.NATO.example or bit.ly/NASA.",
        "Mail INFO@WFP.EXAMPLE about REPORT.PDF, C:\\DATA\\IMF, MY_UN_KEY and #NATO.",
        "See [the ⟦IMF⟧](https://example.org/IMF).",
    ],
    "subscripts and charges": [
        "It holds ⟦NO₂⟧, ⟦PM₁₀⟧, ⟦CO<sub>2</sub>⟧ and ⟦SO₄²⁻⟧, says the ⟦UN⟧²."
    ],
    "other characters": ["😀⟦UN⟧ و⟦NATO⟧ 日本の⟦GPS⟧は ⟦ÖBB⟧ **⟦IMF⟧**"],
}


@pytest.mark.parametrize(
    "marked", [pytest.param(text, id=kind) for kind, texts in KINDS.items() for text in texts]
)
def test_finds_just_the_mentions(marked):
    text = found = re.sub("[⟦⟧]", "", marked)
    for mention in reversed(mentions_of(text)):
        found = f"{found[: mention.start]}⟦{mention.text}⟧{found[mention.end :]}"
    assert found == marked


@pytest.mark.parametrize(
    ("written", "abbreviation", "plural", "possessive"),
    [
        ("the NGOs", "NGO", True, False),
        ("the NGOs'", "NGO", True, True),
        ("the WFP’s", "WFP", False, True),
        ("the IRS'", "IRS", False, True),
        ("two CD's", "CD", True, False),
        ("the GPs", "GP", True, False),
        ("the GPS", "GPS", False, False),
        ("the MoUs", "MoU", True, False),
        ("the Unicef", "UNICEF", False, False),
        ("the U.N.'s", "UN", False, True),
        ("the R&amp;D", "R&D", False, False),
        ("the COVID‑19", "COVID-19", False, False),
        ("the NA\xadTO", "NATO", False, False),
        ("the ＵＮ", "UN", False, False),
    ],
)
def test_resolves_a_form_to_its_entry(written, abbreviation, plural, possessive):
    (found,) = mentions_of(f"Of {written} we know.")
    assert (found.abbreviation, found.plural, found.possessive) == (
        abbreviation,
        plural,
        possessive,
    )


def test_a_defined_form_is_a_mention_whatever_it_looks_like():
    text = 'The Fisheries Act 2020 ("FA 2020") funds the Big Ideas Grant (BIG). BIG uses FA 2020.'
    assert [m.text for m in mentions_of(text)] == ["FA 2020", "BIG", "BIG", "FA 2020"]


def test_a_curators_entry_is_found_in_any_case():
    glossary = MemoryGlossary([Entry(Expansion("ZORVA", "a client's agency", source="curator"))])
    found = find_mentions("Both Zorva and ZORVA's staff came.", glossary)
    assert [(m.text, m.abbreviation) for m in found] == [("Zorva", "ZORVA"), ("ZORVA's", "ZORVA")]


def test_any_word_can_be_taken_as_a_mention():
    assert mention_at("the atm cell", 4).abbreviation == "ATM"
    assert mention_at("the 42 cells", 4) is None
    assert mention_at("the atm cell", 3) is None
