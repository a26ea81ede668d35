"""An unchanged sentence is asked once, and only a withdrawal takes people's work away."""

import pytest
from django.contrib.auth.models import User
from django.db import connection

from expansion.annotation import sharing
from expansion.annotation.models import Answer, Item, Text
from expansion.core.analysis import Choice
from expansion.glossary import signals
from expansion.models import Abbreviation, Context, Expansion
from tests.expansion.annotation.helpers import ACT, ARMY, CLIMATE, item, parsed, words

DEFINING = "The Zebra Quota Fund (ZQF) paid the herders."


def withdraw(origin):
    signals.text_withdrawn.send(None, origin=origin)


def stored(phrase):
    """The tables that hold a phrase."""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if phrase in str(cursor.fetchall()):
                yield table


def written(mention):
    return mention.text.body[mention.start : mention.end]


@pytest.fixture
def agree(first, second):
    def settle(short, wording):
        for person in (first, second):
            person.says(item(short), wording)

    return settle


def test_an_unchanged_sentence_is_asked_once(submit, agree, first):
    submit(f"{CLIMATE} The QZR met on Monday.")
    agree("IRA", ACT)
    rewrapped = CLIMATE.replace(" under ", "  under\r\n")
    submit(f"Good news. {rewrapped} The QZR met on Friday.")
    assert (first.sees(), Item.objects.filter(key="IRA").count()) == (["QZR", "QZR"], 1)


@pytest.mark.parametrize(("correction", "asked"), [(ACT.lower(), 0), (ARMY, 1), (None, 1)])
def test_a_correction_is_asked_only_if_it_disputes_the_settled_answer(
    submit, agree, first, correction, asked
):
    submit(CLIMATE)
    agree("IRA", ACT)
    for day in ("Monday", "Friday"):
        submit(f"It was {day}. {CLIMATE}", choices=[Choice("IRA", correction)])
    assert len(first.sees()) == asked


def test_a_correction_joins_the_open_question_and_leaves_with_its_text(submit, first, second):
    submit(CLIMATE)
    first.says(item("IRA"), ARMY)
    later = submit(f"It rained. {CLIMATE}", choices=[Choice("IRA", ACT)])
    assert (second.options()[0], Item.objects.get().votes) == (ACT, 1)
    withdraw(later)
    assert (written(item("IRA")), item("IRA").votes, list(stored(ACT))) == ("IRA", 1, [])


def test_answers_stay_with_another_text_that_has_the_sentence(submit, first, second, curator):
    older = submit("Marmalade is secret. The QZR met. Nobody minded.")
    first.says(item("QZR"), "quiet zone ranger")
    second.says(item("QZR"), kind="none")
    curator.rules(item("QZR"), "quiet zone ranger")
    first.post("mark", item("QZR").pk, word="minded")
    newer = submit("🚨 It rained all day. The  QZR met. Nobody minded.")
    assert sharing.at_stake([older]) == []
    assert sharing.at_stake([older, newer]) == [
        "2 annotators' answers",
        "1 curator's ruling",
        "1 learned context",
        "1 unapproved expansion",
    ]
    withdraw(older)
    assert [written(mention) for mention in Item.objects.order_by("start")] == ["QZR", "minded"]
    assert (item("QZR").curator, item("QZR").votes) == ("curator", 2)
    assert Context.objects.get(origin=newer).text.endswith("day. The QZR met. Nobody minded.")
    assert list(stored("Marmalade")) == []
    withdraw(newer)
    assert list(stored("QZR")) == []


def test_an_approved_context_stays_with_another_text_that_has_it(submit):
    older, newer = submit(DEFINING), submit(f"It rained. {DEFINING}")
    Expansion.objects.filter(abbreviation__key="ZQF").update(status="approved")
    assert sharing.at_stake([older]) == []
    withdraw(older)
    assert Context.objects.get(text=DEFINING).origin == newer
    assert sharing.at_stake([newer]) == ["1 learned context"]
    withdraw(newer)
    assert list(stored("herders")) == []
    assert Expansion.objects.get(abbreviation__key="ZQF").status == "approved"


def test_a_withdrawal_removes_the_text_everywhere_and_it_can_be_shared_again(
    submit, agree, first, curator
):
    text = "The QZR sold marmalade to the IRA in the spring. The WFP had no marmalade at all."
    origin = submit(text)
    for short, wording in [("QZR", "quince zest retailer"), ("IRA", ARMY), ("WFP", "wet pan")]:
        agree(short, wording)
    curator.post("withdraw", item("IRA").pk, status=302)
    curator.post("withdraw", item("WFP").pk, status=302)
    gone = item("IRA")
    withdraw(origin)
    assert [*stored("marmalade"), *stored("QZR")] == []
    assert set(Abbreviation.objects.values_list("text", flat=True)) == {"IRA", "WFP"}
    assert b"withdrawn" in curator.rules(gone, ARMY, status=410).content
    submit(text)
    assert len(first.sees()) == 3


def test_a_curator_finds_a_shared_text_and_is_told_what_goes_with_it(submit, agree, curator):
    submit(CLIMATE)
    submit(DEFINING)
    agree("IRA", ARMY)
    for query, count in [("", 2), ("HERDERS", 1), ("\0%", 0)]:
        assert len(parsed(curator.get("shared", q=query)).cssselect(".shared-texts li")) == count
    pk = item("IRA").text_id
    page = words(parsed(curator.get("withdraw-text", pk)))
    assert "2 annotators' answers" in page and CLIMATE in page
    for _ in range(2):
        curator.post("withdraw-text", pk, status=302)
    assert [text.body for text in Text.objects.all()] == [DEFINING]


def test_answers_and_the_dashboard_outlive_their_annotators(submit, first, second, curator):
    submit(CLIMATE)
    first.says(item("IRA"), ACT)
    second.says(item("IRA"), ARMY)
    User.objects.filter(username__in=["first", "second"]).delete()
    assert (curator.get("dashboard").status_code, Answer.objects.count()) == (200, 2)
    assert "a former annotator" in words(curator.cards("adjudicate")[0])


def test_an_empty_queue_says_where_texts_come_from(first, curator):
    for response in (first.get("annotate"), curator.get("texts")):
        assert "Help improve the glossary" in words(parsed(response))
