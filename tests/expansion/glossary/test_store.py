from dataclasses import replace

import pytest

from expansion import models
from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import contributions, history, review, seeding, store
from tests.expansion.curating import ACCOUNT, ARMY, ENTRIES, everything, last_change, offered, row

pytestmark = pytest.mark.usefixtures("glossary")


def looked_up(text=ACCOUNT):
    return next(e for e in store.DatabaseGlossary().lookup(["IRA"])["IRA"] if e.text == text)


def newer(**changes):
    return [Entry(replace(ENTRIES[0].expansion, **changes), ("roth",)), *ENTRIES[1:]]


def test_a_lookup_returns_what_was_stored_in_three_queries(django_assert_num_queries):
    with django_assert_num_queries(3):
        found = store.DatabaseGlossary().lookup(["IRA", "WFP", "NONE"])
    records = [replace(e, id=None, stamp="") for group in found.values() for e in group]
    assert records == [entry.expansion for entry in ENTRIES]
    assert not models.Change.objects.exists()


def test_a_context_changes_the_stamp_and_withdrawing_it_takes_that_back(member):
    before, user = looked_up(), member("annotator")
    context = contributions.add_context(row(ACCOUNT), "a Roth IRA", user, source="annotation")
    assert looked_up().stamp != before.stamp
    assert context.author == last_change().author == "annotator"
    contributions.withdraw_context(context, user)
    assert looked_up().stamp == before.stamp


def test_a_contributed_expansion_is_withdrawn_only_when_nothing_rests_on_it():
    added, new = contributions.add_expansion("IRA", "inflation act", None, source="annotation")
    assert new and "inflation act" in offered("IRA")
    assert contributions.add_expansion("I.R.A.", "Inflation Acts", None, source="x") == (
        added,
        False,
    )
    context = contributions.add_context(added, "prices", None, source="annotation")
    assert not contributions.withdraw_expansion(added, None)
    contributions.withdraw_context(context, None)
    assert contributions.withdraw_expansion(added, None)


def test_a_proposal_waits_and_cannot_approve_its_own_term():
    record = Expansion("ILO", "labour body", terms={"ar": Term("منظمة", approved=True)})
    proposal, new = contributions.propose(record, None, source="api")
    assert (new, proposal.status, proposal.terms.get().status) == (True, "proposed", "unreviewed")
    assert offered("ILO") == []


@pytest.mark.parametrize("short, text", [("", "a"), ("...", "a"), ("A", " "), ("A", "a" * 301)])
def test_a_bad_contribution_is_refused(short, text):
    with pytest.raises(ValueError, match=r"^(abbreviation|expansion): "):
        contributions.add_expansion(short, text, None, source="api")


@pytest.mark.parametrize("wording", [ARMY, "irish republican armies", "Irish Republic Army"])
def test_a_rejected_pair_does_not_come_back_through_mining(wording):
    models.Expansion.objects.filter(text=ARMY).update(status="rejected")
    before = everything()
    assert store.add_mined([Entry(Expansion("IRA", wording), ("derry",))]) == 0
    assert everything() == before


def test_mining_twice_adds_once():
    entries = [Entry(Expansion("IRA", ARMY), ("derry",)), Entry(Expansion("AU", "African Union"))]
    assert [store.add_mined(entries), store.add_mined(entries)] == [1, 0]
    assert row(ARMY).contexts.count() == 2


def test_a_newer_starter_renews_adds_and_withdraws_untouched_entries():
    seeding.load([*newer(domain="tax")[:2], Entry(Expansion("AU", "African Union"))], "2")
    assert (looked_up().domain, row(ACCOUNT).contexts.get().text) == ("tax", "roth")
    assert (offered("WFP"), offered("AU"), seeding.loaded_version()) == ([], ["African Union"], "2")
    assert not models.Abbreviation.objects.filter(text="WFP").exists()


WORK = {
    "edited": lambda: models.Expansion.objects.filter(text=ACCOUNT).update(description="mine"),
    "approved": lambda: models.Expansion.objects.filter(text=ACCOUNT).update(status="approved"),
    "rejected": lambda: models.Expansion.objects.filter(text=ACCOUNT).update(status="rejected"),
    "reworded": lambda: models.Expansion.objects.filter(text=ACCOUNT).update(
        text="plan", aliases=""
    ),
    "term edited": lambda: models.Term.objects.update(full="حساب"),
    "term deleted": lambda: models.Term.objects.all().delete(),
    "context deleted": lambda: row(ACCOUNT).contexts.all().delete(),
    "deleted": lambda: row(ACCOUNT).delete(),
}


@pytest.mark.parametrize("work", [*WORK, "merged"])
def test_a_newer_starter_never_overwrites_or_brings_back(work):
    with history.recording(None, work) as recorder:
        recorder.watch(["IRA"])
        WORK.get(work, lambda: review.merge(recorder, row(ARMY).pk, [row(ACCOUNT).pk]))()
    before = everything()
    for starter in (newer(domain="tax"), ENTRIES[1:], newer(text=ACCOUNT.title()), ENTRIES):
        seeding.load(starter, "2")
        assert everything() == before


def test_a_newer_starter_keeps_what_others_added_to_an_entry():
    contributions.add_context(row(ACCOUNT), "mine", None, source="annotation")
    models.Glossary.objects.create(name="Aid").expansions.add(row("World Food Programme"))
    seeding.load(newer(domain="tax"), "2")
    seeding.load([], "3")
    assert {context.text for context in row(ACCOUNT).contexts.all()} == {"mine", "roth"}
    assert (offered("IRA"), offered("WFP")) == ([ACCOUNT], ["World Food Programme"])
