import pytest

from expansion.core.expander import Expander
from expansion.core.glossary import Expansion, MemoryGlossary
from expansion.core.spelled import with_spelled_out

CASES = [
    ("A cash-transfer plan.", ["cash transfer"], ["cash-transfer"]),
    ("The cash\ntransfer's size.", ["Cash Transfer"], ["cash\ntransfer's"]),
    ("Send cash, transfer it.", ["cash transfer"], []),
    ("Labor programs grew.", ["labour programme"], ["Labor programs"]),
    ("A cash transfer fee.", ["cash transfer", "cash transfer fee"], ["cash transfer fee"]),
    ("Sick children and women.", ["sick child", "woman"], ["Sick children", "women"]),
    ("Two risk analyses.", ["risk analysis"], ["risk analyses"]),
    ("Both price indices rose.", ["price index"], ["price indices"]),
    (
        "Two memoranda of understanding.",
        ["memorandum of understanding"],
        ["memoranda of understanding"],
    ),
    ("Blood specimens.", ["blood specimen"], ["Blood specimens"]),
    ("A street child.", ["street children"], []),
    ("A good plan.", ["goods"], []),
    ("Cashews and a cashier.", ["cash"], []),
    ("Health & safety rules.", ["health and safety"], ["Health & safety"]),
    ("The GDP deflator rose.", ["GDP deflator"], ["GDP deflator"]),
    ("The Cash Transfer Office (CTO) met.", ["cash transfer"], ["CTO"]),
]


@pytest.mark.parametrize("text, terms, mentions", CASES)
def test_a_term_is_found_in_its_spellings_and_nowhere_else(tmp_path, text, terms, mentions):
    analysis = Expander(MemoryGlossary([]), tmp_path).expand(text, ranker="retrieval")
    found = with_spelled_out(analysis, [Expansion("", term) for term in terms])
    assert [reading.mention.text for reading in found.readings] == mentions
