from datetime import timedelta

import pytest
from django.db.models import F

from expansion.annotation import intake, queue
from expansion.annotation.models import Answer, Item, Text
from expansion.core.analysis import Analysis, Choice, Mention, Reading, Span
from expansion.core.glossary import Expansion
from expansion.glossary import expanding, signals
from tests.expansion.annotation.helpers import ACT, ARMY, CLIMATE, Person, item, parsed, words


def queued(short, basis, confidence, texts=1):
    """The order is to follow from these figures, whatever the ranker would say."""
    for number in range(texts):
        text = f"{short} came in at number {number}."
        expansion = None if basis == "unknown" else Expansion(short, "some words")
        reading = Reading(Mention(0, len(short), short, short), expansion, confidence, basis)
        analysis = Analysis(text, (Span(0, len(text)),), (reading,), (), "default")
        intake.add(analysis, f"job:{short}{number}")


def correct(text, origin, choice, undo=False):
    analysis = expanding.expander().expand(text, choices=[] if undo else [choice])
    signals.mention_corrected.send(None, analysis=analysis, origin=origin, choice=choice, user=None)


def test_the_corrected_come_first_then_the_unknown_the_doubtful_and_the_sure(first):
    queued("SURE", "inferred", 0.99)
    queued("DBT", "inferred", 0.6)
    queued("UNK", "unknown", 0)
    queued("COR", "chosen", 1)
    assert first.sees() == ["COR", "UNK", "DBT", "SURE"]


def test_a_frequent_abbreviation_leads_until_it_has_answers(first):
    queued("RARE", "unknown", 0)
    queued("OFTEN", "unknown", 0, texts=5)
    assert first.sees()[0] == "OFTEN"
    for mention in Item.objects.filter(key="OFTEN")[:3]:
        first.says(mention, "some words")
    assert first.sees()[0] == "RARE"


def test_what_a_colleague_has_begun_comes_first(first, second):
    queued("UNK", "unknown", 0)
    queued("SURE", "inferred", 0.99)
    first.says(item("SURE"), "some words")
    assert second.sees() == ["SURE", "UNK"]


def test_a_defined_mention_and_a_text_sent_again_are_not_queued(submit):
    for _ in range(2):
        submit("The World Food Programme (WFP) paid. The WFP asked the QZR.")
    assert [mention.abbreviation for mention in Item.objects.all()] == ["QZR"]


def test_a_correction_leads_the_queue_and_is_offered_until_it_is_undone(submit, first):
    submit("The QZR met.")
    origin, choice = submit(CLIMATE), Choice("IRA", ACT)
    correct(CLIMATE, origin, choice)
    assert (first.sees(), first.options()[0]) == (["IRA", "QZR"], ACT)
    correct(CLIMATE, origin, choice, undo=True)
    assert (item("IRA").correction, item("IRA").urgent) == ("", False)


def test_a_correction_of_a_definition_is_queued_until_it_is_undone(submit):
    text, choice = "The World Food Programme (WFP) paid.", Choice("WFP", None)
    origin = submit(text)
    correct(text, origin, choice)
    assert item("WFP").reason == "corrected"
    correct(text, origin, choice, undo=True)
    assert not Item.objects.exists()


def test_undoing_a_correction_of_a_settled_sentence_asks_nothing(submit, first, second):
    submit(CLIMATE)
    for person in (first, second):
        person.says(item("IRA"), ARMY)
    text, choice = f"It rained. {CLIMATE}", Choice("IRA", ACT)
    correct(text, origin := submit(text), choice)
    assert first.sees() == ["IRA"]
    correct(text, origin, choice, undo=True)
    assert first.sees() == []


def test_a_choice_made_before_translating_counts_as_a_correction(submit):
    submit("The IRA took my pension savings to the bank.", choices=[Choice("IRA", ARMY)])
    assert (item("IRA").reason, item("IRA").correction) == ("corrected", ARMY)
    assert item("IRA").guess == "individual retirement account"


def test_only_the_set_number_of_annotators_see_an_item(submit, first, second, member):
    submit(CLIMATE)
    third = Person(member("annotator", name="third"))
    assert (first.sees(), second.sees(), third.sees()) == (["IRA"], ["IRA"], [])
    first.says(item("IRA"), ARMY)
    assert (first.sees(), third.sees()) == ([], [])
    second.says(item("IRA"), kind="skip")
    assert (second.sees(), third.sees()) == ([], ["IRA"])
    third.post("leave", status=204)
    second.post("bring-back", status=302)
    assert (second.sees(), third.sees()) == (["IRA"], [])
    Answer.objects.update(time=F("time") - queue.CLAIM - timedelta(seconds=1))
    assert third.sees() == ["IRA"]


def test_annotators_are_blind_to_one_another(submit, first, second):
    submit(CLIMATE)
    before = words(second.cards()[0])
    first.says(item("IRA"), ACT)
    assert words(second.cards()[0]) == before
    assert ACT not in second.get("annotate").content.decode()


def test_an_annotator_is_offered_what_they_typed_before(submit, first):
    submit("The QZR met. Then the QZR left.")
    first.says(item("QZR"), "quiet zone ranger")
    assert first.options() == ["quiet zone ranger"]


def test_limits_keep_one_abbreviation_from_flooding_the_queue(submit, monkeypatch):
    submit("The QZR met. " * 80)
    assert Item.objects.count() == intake.MOST_NAMESAKES
    monkeypatch.setitem(intake.ENOUGH, "unknown", intake.MOST_NAMESAKES)
    submit("The QZR left.")
    submit("The QZR came back.", choices=[Choice("QZR", "quiet zone ranger")])
    assert Item.objects.count() == intake.MOST_NAMESAKES + 1


def test_a_fault_in_queueing_spares_the_job_and_logs_no_text(submit, monkeypatch, caplog):
    def fail(keys):
        raise RuntimeError(CLIMATE)

    monkeypatch.setattr(queue, "reorder", fail)
    submit(CLIMATE)
    assert not Text.objects.exists()
    assert "RuntimeError" in caplog.text and "Solar" not in caplog.text


@pytest.mark.parametrize("lead", ["", "🚨 word\r\n" * 300])
def test_the_card_marks_the_mention_and_keeps_markup_as_text(submit, first, lead):
    submit(lead + "<b>{{ 7 }}</b> 🚨 The WFP convoy left." + " More." * 200)
    [passage] = first.cards()[0].cssselect(".words")
    assert [mark.text for mark in passage.cssselect("mark")] == ["WFP"]
    assert "<b>{{ 7 }}</b> 🚨 The WFP" in passage.text_content()
    place = int(passage.get("data-offset")) + passage.text_content().index("WFP")
    assert place == item("WFP").start
    assert (
        len(passage.text_content()) < 900 < len(words(parsed(first.get("wider", item("WFP").pk))))
    )
