import json

import pytest

from expansion.core.evaluation.definitions import score_definitions
from expansion.core.text.definitions import find_definitions

BRACKETS = [
    ("We asked the Rural Roads Fund (RRF).", "RRF = Rural Roads Fund"),
    ("We asked the Rural Roads Fund [RRF].", "RRF = Rural Roads Fund"),
    ("We asked the Rural Roads\nFund\n( RRF ).", "RRF = Rural Roads Fund"),
    ("We asked the **Rural Roads Fund**[2] (*RRF*).", "RRF = Rural Roads Fund"),
    ("It is the Rural Roads Fund's (RRF's) job.", "RRF = Rural Roads Fund"),
    ("The Rural Roads Fund (RRF, based in Accra) pays.", "RRF = Rural Roads Fund"),
    ("The Rural Roads Fund (RRF 2019) reports.", "RRF = Rural Roads Fund"),
    ('The Rural Roads Fund (hereinafter "the RRF") pays.', "RRF = Rural Roads Fund"),
    ("Donors (chiefly the Rural Roads Fund (RRF)) pay.", "RRF = Rural Roads Fund"),
    ("Donors (see the Rural Roads Fund [RRF], above) pay.", "RRF = Rural Roads Fund"),
    ("It crosses (blood-brain barrier, BBB) fast.", "BBB = blood-brain barrier"),
    ('The Harbour Dues Act 2021 ("HDA 2021") holds.', "HDA 2021 = Harbour Dues Act 2021"),
    ("The Harbour Dues Act 2021 (‘the HDA 2021’) holds.", "HDA 2021 = Harbour Dues Act 2021"),
    ("The Harbour Dues Act (“HDA 2021”) holds.", "HDA 2021 = Harbour Dues Act"),
    ("The Dues etc. Act 1974 („DA 1974“) holds.", "DA 1974 = Dues etc. Act 1974"),
]
SHORT_FORM_FIRST = [
    ("Buy RUTF (ready-to-use therapeutic food).", "RUTF = ready-to-use therapeutic food"),
    ("Help IDPs [internally displaced persons].", "IDP = internally displaced persons"),
    ("Fund WASH (water, sanitation and hygiene).", "WASH = water, sanitation and hygiene"),
    ("The RRF (the Rural Roads Fund, based in Accra) pays.", "RRF = Rural Roads Fund"),
    ("The RRF's (Rural Roads Fund's) job.", "RRF = Rural Roads Fund"),
    ("Ask Unicef (United Nations Children's Fund).", "Unicef = United Nations Children's Fund"),
]
WHERE_IT_STARTS = [
    ("The Art and Archives Agency (AAA) met.", "AAA = Art and Archives Agency"),
    ("The Trade and Tariff Tribunal (TTT) met.", "TTT = Trade and Tariff Tribunal"),
    ("We saw some simple social statistics (SSS).", "SSS = simple social statistics"),
    ("The Insurance Ideas Institute (III) met.", "III = Insurance Ideas Institute"),
    ("The Hague Institute (THI) met.", "THI = The Hague Institute"),
    ("Try in vitro fertilisation (IVF).", "IVF = in vitro fertilisation"),
    ("It is do it yourself (DIY) work.", "DIY = do it yourself"),
    ("The Chair/Chief Executive Officer (CEO) left.", "CEO = Chief Executive Officer"),
    ("Selon l'Union européenne (UE).", "UE = Union européenne"),
]
LOOSE_LETTERS = [
    ("Fund research and development (R&D).", "R&D = research and development"),
    ("The Ministry of Health (MoH) met.", "MoH = Ministry of Health"),
    ("The United Nations (U.N.) met.", "UN = United Nations"),
    ("The Group of Seven (G7) met.", "G7 = Group of Seven"),
    ("The World Wide Web Consortium (W3C) met.", "W3C = World Wide Web Consortium"),
    ("She has tuberculosis (TB).", "TB = tuberculosis"),
    ("Use Coordinated Universal Time (UTC).", "UTC = Coordinated Universal Time"),
    ("The Kurdistan Workers' Party (PKK) met.", "PKK = Kurdistan Workers' Party"),
    (
        "The United Nations Office for the Care and Return of Exiles (UN-Exile) met.",
        "UN-Exile = United Nations Office for the Care and Return of Exiles",
    ),
]
PROSE = [
    ("We treat acute kidney injury, also known as AKI, here.", "AKI = acute kidney injury"),
    ("We treat acute kidney injury, or AKI for short.", "AKI = acute kidney injury"),
    ("We treat acute kidney injury — AKI — here.", "AKI = acute kidney injury"),
    ("AKI, also known as acute kidney injury, is grave.", "AKI = acute kidney injury"),
    ("AKI stands for acute kidney injury and is grave.", "AKI = acute kidney injury"),
    ("AKI, short for acute kidney injury, is grave.", "AKI = acute kidney injury"),
    ("AKI, i.e. acute kidney injury, is grave.", "AKI = acute kidney injury"),
    ("Terms\nAKI: acute kidney injury\n", "AKI = acute kidney injury"),
    ("AKI\tacute kidney injury", "AKI = acute kidney injury"),
    ('"BRB" is short for "be right back".', "BRB = be right back"),
    ("Sonar stands for sound navigation and ranging.", "Sonar = sound navigation and ranging"),
    ("The Rural Roads Fund met. Later the RRF voted.", "RRF = Rural Roads Fund"),
]


@pytest.mark.parametrize(
    ("text", "expected"), BRACKETS + SHORT_FORM_FIRST + WHERE_IT_STARTS + LOOSE_LETTERS + PROSE
)
def test_finds_the_definition(text, expected):
    assert [f"{d.abbreviation} = {d.expansion}" for d in find_definitions(text)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Count (i) income, (ii) interest income, (iii) initial value (iv) and the rest.",
        "Count (A) the budget (B) the costs (C) and (III) initial value (IV) too.",
        "Rain fell on the high moors (Haddad and Moss, 2018).",
        "They built a large index (Li, 2020) for world unity (Wu 2019).",
        "Hunger rose across the world (FAO, 2021).",
        "It lists buyers (and brokers) and sales in China (sic).",
        "The EU (except Ukraine) and the WHO (which met in Geneva) agreed.",
        "We met at ten (GMT) with Senator Sam Cole (R-SC) and Apple (AAPL).",
        "The UN stands for peace and justice.",
        "The IMF, also known as a lender of last resort, agreed.",
        "The siRNA, tRNA, and the rest.",
        "It reached the United States on Saturday, aboard the USS Cole.",
        "Unlike Senators, judges in the US stay.",
    ],
)
def test_finds_no_definition(text):
    assert find_definitions(text) == []


def test_spans_hold_each_form_without_its_quotes_and_the_whole_with_its_brackets():
    text = "😀 The Harbour Dues Act 2021 (“HDA 2021”) holds."
    (found,) = find_definitions(text)
    assert [text[span.start : span.end] for span in (found.short, found.long, found.whole)] == [
        "HDA 2021",
        "Harbour Dues Act 2021",
        "Harbour Dues Act 2021 (“HDA 2021”)",
    ]


def test_or_joins_two_short_forms_only_when_nothing_stands_between_them():
    found = find_definitions("It is porcine epidemic diarrhea virus (PEDV or PED).")
    assert [d.abbreviation for d in found] == ["PEDV", "PED"]
    found = find_definitions("Try new chemical entities (NCEs, also known as novel ones or NMEs).")
    assert [d.abbreviation for d in found] == ["NCE"]


def test_scores_count_pairs_as_the_text_writes_them(tmp_path):
    rows = [
        {"text": "Two field offices (FOs).", "pairs": [["FOs", "Field Offices"], ["X", "missed"]]},
        {"text": "A cold chain (CC) and a heat map (HM).", "pairs": [["CC", "chain"]]},
        {"text": "Nothing.", "pairs": [["Y", "missed"]]},
    ]
    path = tmp_path / "gold.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    scores = score_definitions(path)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((100 / 3, 25, 200 / 7))


def test_a_malformed_pair_is_refused_by_line(tmp_path):
    path = tmp_path / "gold.jsonl"
    path.write_text('{"text": "", "pairs": []}\n{"text": "", "pairs": [["UN"]]}')
    with pytest.raises(ValueError, match="line 2"):
        score_definitions(path)
