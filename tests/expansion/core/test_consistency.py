import pytest

from expansion.core.consistency import review
from expansion.core.expander import Expander
from expansion.core.glossary import Entry, Expansion, MemoryGlossary

FUND = "The Rural Roads Fund (RRF) met."
LIST = "Abbreviations\n\nRRF: Rural Roads Fund\nHDA: Harbour Dues Act\n\n"


@pytest.fixture(scope="module")
def remarks(tmp_path_factory):
    known = [Entry(Expansion("UN", "United Nations", popularity=5))]
    expander = Expander(MemoryGlossary(known), tmp_path_factory.mktemp("home"))
    return lambda text: review(expander.expand(text))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"{FUND} The RRF's staff and two RRFs wrote to the UN.", []),
        ("The RRF met. The RRF left.", ["RRF undefined"]),
        ("The Rural Roads Fund met. Later the RRF voted.", ["RRF undefined"]),
        (f"Ask the RRF. {FUND}", ["RRF defined_late"]),
        (f"{FUND} {FUND} Ask the RRF.", ["RRF defined_twice"]),
        (f"{FUND} The Rapid Relief Force (RRF) came. Ask the RRF.", ["RRF defined_differently"]),
        (FUND, ["RRF unused"]),
        ("The U.N. met. The UN wrote to the U.N.", ["UN spelling"]),
        ("The UN met. The United Nations (UN) left.", []),
        (f"{LIST}The RRF wrote to the UN about the HDA. {FUND}", []),
        (
            f"{LIST}The RRF met the XVK.",
            ["HDA unused_in_list", "XVK undefined", "XVK missing_from_list"],
        ),
        (
            f"{LIST}The Rapid Relief Force (RRF) read the HDA. Ask the RRF.",
            ["RRF defined_differently"],
        ),
        ("See Art. 6 and Fig. 2.", []),
    ],
)
def test_a_copy_editors_remarks(remarks, text, found):
    assert [f"{remark.abbreviation} {remark.kind}" for remark in remarks(text)] == found


def test_a_remark_leads_to_its_places(remarks):
    text = f"🚨 Ask the RRF. {FUND}"
    [remark] = remarks(text)
    assert remark.places == (text.index("RRF"), text.rindex("RRF"))
