from collections import Counter

import pytest

from expansion.core import rankers
from expansion.core.analysis import Choice
from expansion.core.as_json import analysis_json
from expansion.core.expander import Expander
from expansion.core.glossary import MemoryGlossary
from tests.expansion.core.small import ENTRIES, TELLER, TRAFFIC, TRANSFER, entry


@pytest.fixture
def expand(tmp_path):
    return Expander(MemoryGlossary(ENTRIES), tmp_path).expand


def said(analysis):
    return [(r.expansion and r.expansion.text, r.basis) for r in analysis.readings]


@pytest.mark.parametrize("ranker", rankers.NAMES)
def test_every_ranker_orders_all_the_options_and_survives_query_syntax(expand, ranker):
    [reading] = expand('The ATM "cash* context:(x [a TO b] ^2', ranker=ranker).readings
    assert {option.expansion.text for option in reading.options} == {TELLER, TRANSFER, TRAFFIC}
    confidences = [option.confidence for option in reading.options]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 < sum(confidences) <= 1.0001


def test_an_unknown_ranker_is_refused_with_the_names_to_choose_from(expand):
    with pytest.raises(ValueError, match=r"no ranker named 'best'.*retrieval"):
        expand("ATM", ranker="best")


def test_retrieval_follows_the_context_and_most_frequent_ignores_it(expand):
    text = "The ATM radar tracks flights."
    [reading] = expand(text, ranker="retrieval").readings
    assert (reading.expansion.text, set(reading.options[0].evidence)) == (
        TRAFFIC,
        {"radar", "flights"},
    )
    assert said(expand(text, ranker="frequent")) == [(TRANSFER, "inferred")]


def test_random_is_even_over_texts_and_the_same_for_one_text(expand):
    def draws():
        return [said(expand(f"The ATM at {n}.", ranker="random"))[0][0] for n in range(90)]

    assert draws() == draws()
    assert sorted(n > 15 for n in Counter(draws()).values()) == [True] * 3


def test_a_definition_wins_over_the_context_before_it_and_after_it(expand):
    text = "Cash from the ATM. The Antique Tin Museum (ATM) has a bank card for the ATM."
    assert said(expand(text)) == [("Antique Tin Museum", "defined")] * 3


def test_a_second_definition_holds_from_where_it_stands(expand):
    text = "An automated teller machine (ATM) broke. ATM again. Air traffic management (ATM). ATM."
    assert [text for text, _ in said(expand(text))] == [TELLER, TELLER, TRAFFIC, TRAFFIC]


def test_a_choice_wins_over_a_definition_for_all_mentions_or_for_one(expand):
    text = "An automated teller machine (ATM), an ATM and an ATM."
    choices = [Choice("ATM", "at the moment"), Choice("ATM", None, start=text.rindex("ATM"))]
    analysis = expand(text, choices=choices)
    assert said(analysis) == [("at the moment", "chosen")] * 2
    assert [mention.start for mention in analysis.dismissed] == [text.rindex("ATM")]


def test_context_informs_the_choice_and_its_own_mentions_are_not_reported(expand):
    context = "The WFP flew in. Controllers watch aircraft on radar in the ATM airspace."
    assert said(expand("The ATM failed.", context=context)) == [(TRAFFIC, "inferred")]
    analysis = expand("The ATM failed.", context="Visit the Antique Tin Museum (ATM).")
    assert (said(analysis), analysis.definitions) == ([("Antique Tin Museum", "defined")], ())


def test_start_picks_one_mention_counted_in_code_points_whatever_its_case(expand):
    [reading] = expand("🚨 WFP cash from the atm", start=20).readings
    assert (reading.mention.start, reading.mention.text) == (20, "atm")
    assert reading.expansion.text == TELLER


@pytest.mark.parametrize("start", [-1, 3, 99])
def test_an_offset_at_no_word_is_refused(expand, start):
    with pytest.raises(ValueError, match=f"offset {start}"):
        expand("The ATM.", start=start)


@pytest.mark.parametrize("ranker", ["default", "retrieval"])
def test_a_candidate_gets_the_glossarys_contexts_and_keeps_its_own_spelling(expand, ranker):
    candidates = ["Automatic Teller Machines", "Air-Traffic Management"]
    analysis = expand("The ATM radar tracks flights.", candidates=candidates, ranker=ranker)
    assert said(analysis) == [("Air-Traffic Management", "inferred")]


def test_candidates_that_the_glossary_does_not_know_are_judged_by_their_words(expand):
    candidates = ["Quantum Zero Register", "Quiet Zoo Rabbit"]
    analysis = expand("A keeper fed carrots to the QZR in its cage.", candidates=candidates)
    assert said(analysis) == [("Quiet Zoo Rabbit", "inferred")]


def test_the_answer_is_a_candidate_even_where_the_text_defines_something_else(expand):
    analysis = expand("The Antique Tin Museum (ATM) has cash.", candidates=[TELLER, TRAFFIC])
    assert said(analysis) == [(TELLER, "inferred")]


def test_an_abbreviation_without_an_entry_is_unknown(expand):
    assert said(expand("The QZR met.")) == [(None, "unknown")]


def test_the_authors_list_wins_and_its_rows_come_apart(expand):
    text = (
        "Abbreviations\n\n| ATM | Old Coin Museum |\nWFP: Wells for Peace. A charity.\n\nATM cash."
    )
    analysis = expand(text)
    assert said(analysis) == [("Old Coin Museum", "defined")]
    assert [row.abbreviation for row in analysis.listed] == ["ATM", "WFP"]
    assert [text[span.start : span.end] for span in analysis.sentences] == [
        *("Abbreviations", "ATM", "Old Coin Museum"),
        *("WFP", "Wells for Peace", "A charity.", "ATM cash."),
    ]


def test_ordinary_mentions_are_apart_from_readings_but_in_the_json(expand):
    analysis = expand("The WFP govt emits CO₂ at Park St. Martin.")
    assert [r.mention.text for r in analysis.ordinary] == ["govt"]
    assert [(r.mention.text, r.doubtful) for r in analysis.readings][1:] == [
        ("CO₂", False),
        ("St.", True),
    ]
    mentions = analysis_json(analysis)["mentions"]
    assert [m.get("ordinary") for m in mentions] == [None, True, None, None]


def test_a_choice_for_a_shortened_word_and_one_for_the_same_capitals_stay_apart(tmp_path):
    expand = Expander(MemoryGlossary([entry("ART", "a therapy", approved=True)]), tmp_path).expand
    text = "Art. 6 says that the ART is free."
    analysis = expand(text, choices=[Choice("ART", "antiretroviral therapy")])
    assert (said(analysis), analysis.ordinary[0].expansion.text) == (
        [("antiretroviral therapy", "chosen")],
        "article",
    )
    analysis = expand(text, choices=[Choice("Art.", "artefact")])
    assert (said(analysis), analysis.ordinary[0].expansion.text) == (
        [("a therapy", "inferred")],
        "artefact",
    )
    assert expand(text, choices=[Choice("art", None)]).ordinary == ()


def test_a_definition_or_a_curators_entry_outranks_the_table(tmp_path):
    entries = [entry("dept", "deployment team", approved=True), entry("GOVT", "Go Vote")]
    analysis = Expander(MemoryGlossary(entries), tmp_path).expand(
        "The govt dept counts heart rates (hrs) and 5 hrs."
    )
    assert [r.mention.text for r in analysis.ordinary] == ["govt"]
    assert [text for text, _ in said(analysis)] == ["deployment team", *["heart rates"] * 2]
