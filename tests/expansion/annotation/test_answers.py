import threading

import pytest
from django.conf import settings
from django.db import connection

from expansion.annotation import annotating
from expansion.annotation.models import Answer, Item
from expansion.glossary import expanding, signals
from expansion.models import Context, Expansion
from tests.expansion.annotation.helpers import (
    ACCOUNT,
    ACT,
    ARMY,
    CLIMATE,
    item,
    meaning,
    parsed,
    words,
)
from tests.expansion.curating import fill_index

SIMILAR = "Clean energy factories sought IRA subsidies for solar panels."


def taught():
    contexts = Context.objects.filter(source="annotation").order_by("id")
    return list(contexts.values_list("expansion__text", "text"))


def ranking(text=SIMILAR):
    options = expanding.expander().expand(text).readings[0].options
    return [(option.expansion.text, option.confidence) for option in options]


@pytest.fixture
def climate(submit):
    submit(f"It rained all day. {CLIMATE} Nobody minded.")
    return item("IRA")


@pytest.mark.parametrize("wording", [ARMY, ACCOUNT, ACT])
def test_agreement_changes_the_next_ranking_and_withdrawing_changes_it_back(
    climate, first, second, curator, wording
):
    before = ranking()
    first.says(climate, wording)
    assert (ranking(), taught()) == (before, [])
    second.says(climate, wording.upper())
    assert (meaning(SIMILAR), taught()) == (wording, [(wording, CLIMATE)])
    curator.post("withdraw", climate.pk, status=302)
    assert (ranking(), taught()) == (before, [])
    assert curator.sees("adjudicate") == ["IRA"]


def test_a_disagreement_waits_for_a_curator_who_sees_who_said_what(climate, first, second, curator):
    first.says(climate, ACT)
    second.says(climate, kind="none")
    assert taught() == []
    [card] = curator.cards("adjudicate")
    votes = {b.get("value"): [words(v) for v in b.cssselect(".voter")] for b in card.iter("button")}
    assert (votes[ACT], votes["none"], votes[ARMY]) == (
        ["chosen by first"],
        ["chosen by second"],
        [],
    )
    curator.rules(climate, ACT)
    assert (meaning(SIMILAR), curator.sees("adjudicate")) == (ACT, [])
    assert b"curator has settled" in curator.rules(climate, ARMY, status=410).content
    assert b"curator has ruled" in second.post("undo", status=400).content
    curator.post("undo-ruling")
    assert (taught(), curator.sees("adjudicate")) == ([], ["IRA"])


@pytest.mark.parametrize(
    ("one", "other", "state"),
    [("none", "none", "settled"), ("unsure", "unsure", "settled"), ("none", "unsure", "disputed"),
     ("none", "skip", "open")],
)  # fmt: skip
def test_answers_that_are_no_expansion_teach_nothing(climate, first, second, one, other, state):
    first.says(climate, kind=one)
    second.says(climate, kind=other)
    assert (item("IRA").state, taught()) == (state, [])


def test_undo_unsettles_and_shows_the_mention_again(climate, submit, first, second):
    submit("The QZR met.")
    first.says(climate, ACT)
    second.says(climate, ACT)
    assert parsed(second.post("undo")).cssselect(".task")[0].get("id") == f"mention-{climate.pk}"
    assert (item("IRA").state, item("IRA").votes, taught()) == ("open", 1, [])
    assert not Expansion.objects.filter(text=ACT).exists()
    assert b"nothing to undo" in second.post("undo", status=400).content


def test_an_answer_for_the_whole_document_spares_other_answers_and_texts(submit, first):
    submit("The IRA met. The IRA left. The QZR and the IRA came. The IRA went.")
    submit(CLIMATE)
    own, chosen, *rest, _ = Item.objects.filter(key="IRA").order_by("text", "start")
    first.says(own, ACCOUNT)
    first.says(chosen, ARMY, everywhere="on")
    given = Answer.objects.exclude(kind="").values_list("item", "wording")
    assert dict(given.all()) == {own.pk: ACCOUNT, chosen.pk: ARMY, **{i.pk: ARMY for i in rest}}
    assert parsed(first.post("undo")).cssselect(".task")[0].get("id") == f"mention-{chosen.pk}"
    assert dict(given.all()) == {own.pk: ACCOUNT}


def test_an_answer_that_comes_late_still_counts(climate, first, second, curator):
    curator.sees()
    first.says(climate, ARMY)
    second.says(climate, ARMY)
    curator.says(climate, ACT)
    assert (item("IRA").state, item("IRA").votes, taught()) == ("disputed", 3, [])


def test_an_answer_sent_twice_counts_once(climate, first):
    for _ in range(2):
        first.says(climate, ARMY)
    assert (item("IRA").state, item("IRA").votes) == ("open", 1)


def test_an_annotator_cannot_reopen_what_was_never_theirs(climate, first, second, curator):
    first.says(climate, ARMY)
    curator.says(climate, ARMY)
    second.says(climate, ACT, status=410)
    assert taught() == [(ARMY, CLIMATE)]


def test_lowering_the_number_of_annotators_settles_what_has_enough(climate, first, curator):
    first.says(climate, ARMY)
    curator.post("rules", annotators=0, status=302)
    assert taught() == []
    curator.post("rules", annotators=1, status=302)
    assert taught() == [(ARMY, CLIMATE)]


def test_answers_agree_across_a_renaming(climate, first, second):
    first.says(climate, ARMY)
    Expansion.objects.filter(text=ARMY).update(text="the Provisionals")
    second.says(climate, "the Provisionals")
    assert taught() == [("the Provisionals", CLIMATE)]


def test_only_a_curator_brings_back_a_rejected_expansion(submit, first, second, curator):
    submit(f"{CLIMATE} {SIMILAR}")
    army = Expansion.objects.filter(text=ARMY)
    army.update(status="rejected")
    assert ARMY not in first.options()
    for person in (first, second):
        person.says(item("IRA"), ARMY, everywhere="on")
    assert "Rejected in the glossary" in words(curator.cards("adjudicate")[0])
    curator.rules(item("IRA"), ARMY, everywhere="on")
    statuses = [army.get().status]
    for mention in Item.objects.order_by("-id"):
        curator.post("withdraw", mention.pk, status=302)
        statuses.append(army.get().status)
    assert statuses == ["unreviewed", "unreviewed", "rejected"]


@pytest.mark.parametrize(
    ("wording", "message"),
    [(" ", "Type the expansion"), ("?!", "needs a letter"), ("a" * 301, "at most 300"),
     ("a\0b", "Null")],
)  # fmt: skip
def test_a_bad_expansion_is_refused_with_its_reason(climate, first, wording, message):
    assert message in first.says(climate, wording, status=400).content.decode()
    assert item("IRA").votes == 0


def test_a_missed_mention_joins_the_queue_and_can_be_unmarked(submit, first, second):
    text = "🚨 A wash plan for the IRA camp, and one more wash plan. We need wash kits."
    submit(text)
    response = first.post("mark", item("IRA").pk, word="wash", near=44)
    marked = Item.objects.get(reason="missed")
    assert (marked.start, marked.end, marked.abbreviation) == (text.index("wash plan."), 49, "WASH")
    assert parsed(response).cssselect(".task")[0].get("id") == f"mention-{marked.pk}"
    assert second.sees()[0] == "WASH"
    first.post("undo")
    assert second.sees() == ["IRA"]
    assert b"not in the text" in first.post("mark", item("IRA").pk, word="zz", status=400).content
    assert b"on your screen" in first.post("mark", item("IRA").pk, word="ira", status=400).content


def test_an_expansion_outlives_one_of_two_texts_that_brought_it(submit, first, second):
    origins = submit(CLIMATE), submit(SIMILAR)
    for mention in Item.objects.all():
        first.says(mention, ACT)
        second.says(mention, ACT)
    signals.text_withdrawn.send(None, origin=origins[0])
    assert taught() == [(ACT, SIMILAR)]
    signals.text_withdrawn.send(None, origin=origins[1])
    assert not Expansion.objects.filter(text=ACT).exists()


@pytest.mark.django_db(transaction=True)
def test_two_annotators_at_once_lose_nothing_while_the_index_is_rebuilt(submit, member):
    for number in range(8):
        submit(f"Solar subsidy number {number} under the IRA boosted clean energy.")
    ids, faults = list(Item.objects.values_list("pk", flat=True)), []
    together = threading.Barrier(3)

    def run(work, *arguments):
        try:
            for pk in ids:
                together.wait(60)
                work(*arguments, pk)
        except Exception as error:
            faults.append(error)
            together.abort()
        finally:
            connection.close()

    def answer(user, pk):
        annotating.answer(user, pk, "expansion", ACT)

    def rebuild(pk):
        fill_index(settings.HOME)

    works = [(answer, member(name="one")), (answer, member(name="other")), (rebuild,)]
    threads = [threading.Thread(target=run, args=work) for work in works]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not faults
    assert (len(taught()), Item.objects.filter(state="settled", votes=2).count()) == (8, 8)
    assert (Expansion.objects.filter(text=ACT).count(), meaning(SIMILAR)) == (1, ACT)
