from pathlib import Path

import pytest

from expansion.core import embeddings
from expansion.core.clients import with_their_meanings
from expansion.core.embeddings import encoder
from expansion.core.evaluation import accuracy
from expansion.core.evaluation.cases import read_cases
from expansion.core.expander import Expander
from expansion.core.glossary import MemoryGlossary
from expansion.core.rankers import default
from expansion.core.variants import same_meaning
from tests.expansion.core.small import ENTRIES, TELLER, TRAFFIC, TRANSFER, entry

EVERYDAY = Path(__file__).parents[4] / "benchmarks" / "data" / "everyday_tuning.jsonl"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def expander(starter_glossary, home):
    return Expander(starter_glossary, home)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ATM is a networking protocol.", [TRANSFER]),
        ("There's a nearby ATM in case you need to withdraw cash.", [TELLER]),
        ("The ATM swallowed my card, so I went into the bank.", [TELLER]),
        (
            "The bank reported to the IRS all withheld taxes for IRA accounts.",
            ["Internal Revenue Service", "individual retirement account"],
        ),
        ("The temple dates from 5000 BC.", ["before Christ"]),
        ("Wildfires spread across northern BC, Canada.", ["British Columbia"]),
        ("The MoU covers storage.", ["memorandum of understanding"]),
        ("Everything you see on the TV had the borders cut.", ["television"]),
        ("The PM will address parliament.", ["prime minister"]),
        ("We close at 6 PM.", ["post meridiem"]),
        ("Please send the PO before we ship the goods.", ["purchase order"]),
        # The meaning changes where the context clearly does, and only there.
        (
            "The PM told parliament that the PM of the building project had resigned at 3 PM.",
            ["prime minister", "project manager", "post meridiem"],
        ),
        ("The PM told parliament that the PM would resign.", ["prime minister"] * 2),
        ("The PM said that the PM had approved the budget.", ["prime minister"] * 2),
        ("The PC crashed when the PC arrested him.", ["personal computer", "police constable"]),
        (
            "ATM is a networking protocol. There's a nearby ATM in case you need to withdraw cash.",
            [TRANSFER, TELLER],
        ),
        (
            "The ICC ranks batsmen and bowlers after each Test match. "
            "On Monday the ICC said nothing. An ICC official resigned.",
            ["International Cricket Council"] * 3,
        ),
    ],
)
def test_it_reads_the_context(expander, text, expected):
    readings = expander.expand(text).readings
    assert [reading.basis for reading in readings] == ["inferred"] * len(expected)
    for reading, wanted in zip(readings, expected, strict=True):
        assert same_meaning(reading.expansion.text, wanted), reading.expansion.text


def test_a_household_name_needs_no_context(expander):
    readings = expander.expand("The UN, NATO, the BBC and the US replied.").readings
    assert [(r.basis, r.doubtful) for r in readings] == [("inferred", False)] * 4


def test_it_names_the_words_that_decided(expander):
    [reading] = expander.expand("Yesterday I had to withdraw cash from an ATM.").readings
    assert set(reading.options[0].evidence[:2]) == {"withdraw", "cash"}


def test_it_is_right_on_everyday_sentences_and_doubts_once_the_answer_is_gone(
    expander, starter_glossary, home
):
    cases = read_cases(EVERYDAY)[::2]
    outcomes = [accuracy.judge(expander, case, "default") for case in cases]
    assert sum(outcome.right for outcome in outcomes) >= 0.92 * len(cases)
    flagged = accuracy.flagged_without_answer(
        starter_glossary, home, cases[:60], "default", closed=False
    )
    assert flagged.count >= 0.7 * flagged.total


def read(entries, home, text, **options):
    return Expander(MemoryGlossary(entries), home, "small").expand(text, **options).readings[0]


def test_it_answers_unknown_when_nothing_fits_and_still_lists_the_options(home):
    obscure = [entry("QZR", "quartz zone refining", "crystal furnace silicon melt", popularity=1)]
    reading = read(obscure, home, "The choir sang hymns at the QZR before the bishop's sermon.")
    assert (reading.expansion, reading.basis, len(reading.options)) == (None, "unknown", 1)
    reading = read(obscure, home, "QZR melts the silicon crystal in a furnace.")
    assert reading.basis == "inferred"


def test_a_preferred_glossary_decides_where_the_context_does_not(home):
    traffic = entry("ATM", TRAFFIC, "radar", popularity=1, glossaries=frozenset({"Airport"}))
    entries, text = [*ENTRIES[:2], traffic], "The new ATM arrived."
    assert read(entries, home, text).options[0].expansion.text != TRAFFIC
    assert read(entries, home, text, prefer="Airport").expansion.text == TRAFFIC


def test_a_curators_entry_without_contexts_is_used_even_in_a_long_text(home):
    text = " ".join(row.text for row in read_cases(EVERYDAY)[:30]) + " The QZ was signed."
    entries = [entry("QZ", "quarterly zoning", approved=True, popularity=0)]
    assert read(entries, home, text, start=text.index("QZ")).basis == "inferred"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The IRA picked its rowers for the regatta in India.", "Indian Rowing Association"),
        ("She pays into her IRA to save tax for retirement.", "individual retirement account"),
    ],
)
def test_an_imported_entry_beats_a_listed_rival_but_not_a_clear_context(
    bundled, home, text, expected
):
    rivals = [e for e in bundled if e.expansion.abbreviation == "IRA"]
    imported = entry("IRA", "Indian Rowing Association", approved=True)
    assert read([*rivals, imported], home, text).expansion.text == expected


def test_one_correction_lifts_an_obscure_expansion_out_of_a_crowd(home):
    crowd = [entry("QZ", f"quite other {n}", "harbour", popularity=2) for n in range(40)]
    text = "The QZ was recalibrated after the telescope's mirror froze."
    example = "Astronomers recalibrated the QZ of the telescope when its mirror froze."
    corrected = entry("QZ", "quiet zone", example, popularity=1, times_confirmed=1)
    reading = read([*crowd, corrected], home, text)
    assert (reading.options[0].expansion.text, len(reading.options)) == ("quiet zone", 41)


def test_it_says_so_when_the_encoder_is_damaged_and_still_answers(tmp_path, monkeypatch):
    def analysis():
        return Expander(MemoryGlossary(ENTRIES), tmp_path).expand("A new ATM for the airport.")

    assert embeddings.fetch(tmp_path)
    assert analysis().notices == ()
    monkeypatch.setattr(encoder, "DATA", tmp_path)
    assert not embeddings.fetch(tmp_path)
    assert (analysis().notices, len(analysis().readings)) == ((default.NO_ENCODER,), 1)


def test_a_long_name_with_one_meaning_is_sure_however_the_glossary_words_it(home):
    mission = "United Nations Mission in the Quarry Zone"
    entries = [
        entry("UNMIQZ", text, "peacekeepers troops", popularity=1, times_defined=times)
        for text, times in ((mission, 3), ("UN Mission for the Quarry Zone", 1))
    ]
    reading = read(entries, home, "UNMIQZ talked with youth leaders in July.")
    assert (reading.expansion.text, reading.doubtful, len(reading.options)) == (mission, False, 2)


def test_the_best_of_many_poor_guesses_is_not_offered(expander):
    text = "In 2014, the programme partnered with the MAC AIDS Fund in a global campaign."
    assert expander.expand(text).readings[0].basis == "unknown"


def test_the_other_abbreviations_set_the_field(home):
    entries = [
        entry("QPS", "quick protection screening", domain="aid"),
        entry("QPS", "quick payment screening", domain="business"),
        entry("OCHA", "Office for the Coordination of Humanitarian Affairs", domain="aid"),
        entry("WASH", "water, sanitation and hygiene", domain="aid"),
        entry("EBIT", "earnings before interest and taxes", domain="business"),
        entry("ROI", "return on investment", domain="business"),
    ]
    best = [
        read(entries, home, f"QPS comes after {others}.").options[0].expansion.domain
        for others in ("OCHA and WASH", "EBIT and ROI")
    ]
    assert best == ["aid", "business"]


def test_any_of_several_glossaries_can_be_preferred(home):
    traffic = entry("ATM", TRAFFIC, popularity=1, glossaries=frozenset({"Airport"}))
    reading = read([*ENTRIES[:2], traffic], home, "The new ATM came.", prefer=["Port", "Airport"])
    assert reading.expansion.text == TRAFFIC


def test_a_quick_look_reads_the_context_without_the_encoder(expander, monkeypatch):
    monkeypatch.setattr(encoder, "bundled", pytest.fail)
    [reading] = expander.expand("ATM is a networking protocol.", quick=True).readings
    assert reading.expansion.text == TRANSFER


def test_beyond_its_allowance_it_answers_from_the_entries_and_the_most_used_come_first(
    home, monkeypatch
):
    monkeypatch.setattr(default, "LOOKS", 1)
    text = "The WFP fights famine. An ATM tracks flights by radar. That ATM guides aircraft."
    first, *others = Expander(MemoryGlossary(ENTRIES), home, "small").expand(text).readings
    assert (first.options[0].evidence, first.options[0].expansion.abbreviation) == ((), "WFP")
    assert [reading.expansion.text for reading in others] == [TRAFFIC] * 2


def test_a_preferred_glossarys_meanings_set_the_field_for_the_rest(expander):
    readings = expander.expand("The CI failed on the PR.", prefer="IT").readings
    assert [r.expansion.text for r in readings] == ["continuous integration", "pull request"]


def test_the_context_speaks_against_a_clients_meaning_only_with_words(bundled, home):
    theirs = entry("GDP", "good distribution practice", approved=True, glossaries=frozenset("P"))
    entries = [*(e for e in bundled if e.expansion.abbreviation == "GDP"), theirs]
    expander = Expander(MemoryGlossary(entries), home, "client")
    readings = [
        with_their_meanings(expander.expand(text, prefer="P"), ["P"]).readings[0]
        for text in ("Our GDP audit found two problems.", "GDP grew 3% as the economy recovered")
    ]
    assert [r.expansion.text for r in readings] == ["good distribution practice"] * 2
    assert [r.doubtful for r in readings] == [False, True]
