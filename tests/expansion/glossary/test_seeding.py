from dataclasses import replace

import pytest

from expansion import models
from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import contributions, seeding
from tests.expansion.curating import ACCOUNT, ARMY, ENTRIES, offered, row

pytestmark = pytest.mark.usefixtures("glossary")
FOOD = "World Food Programme"


def in_field(*texts):
    return [
        replace(e, expansion=replace(e.expansion, glossaries=frozenset({"Law"})))
        if e.expansion.text in texts
        else e
        for e in ENTRIES
    ]


def members():
    return {g.name: {e.text for e in g.expansions.all()} for g in models.Glossary.objects.all()}


def test_a_field_becomes_a_glossary_and_follows_the_starter():
    seeding.load(in_field(ACCOUNT, ARMY), "2")
    assert members() == {"Law": {ACCOUNT, ARMY}}
    assert models.Glossary.objects.get().kind == "field"
    seeding.load(in_field(ARMY, FOOD), "3")
    assert members() == {"Law": {ARMY, FOOD}}
    seeding.load(in_field(ACCOUNT, ARMY)[:2], "4")
    assert (members(), offered("WFP")) == ({"Law": {ACCOUNT, ARMY}}, [])


def test_a_curators_glossary_of_that_name_is_left_alone():
    models.Glossary.objects.create(name="law").expansions.add(row(FOOD))
    seeding.load(in_field(ACCOUNT), "2")
    assert members() == {"law": {FOOD}}


def test_a_curators_changes_to_a_field_hold():
    seeding.load(in_field(ACCOUNT), "2")
    field = models.Glossary.objects.get()
    field.expansions.set([row(FOOD)])
    models.Glossary.objects.update(name="Legal")
    for texts in ((ACCOUNT, FOOD), (), (ACCOUNT,)):
        seeding.load(in_field(*texts), "3")
        assert members() == {"Legal": {FOOD}}
    field.delete()
    seeding.load(in_field(ACCOUNT, ARMY), "4")
    assert members() == {}


def test_an_entry_that_a_curator_approved_joins_its_field_unchanged():
    models.Expansion.objects.filter(text=ARMY).update(status="approved", description="mine")
    seeding.load(in_field(ARMY), "2")
    assert (members(), row(ARMY).description) == ({"Law": {ARMY}}, "mine")


def test_a_reworded_entry_keeps_its_row_and_what_people_attached_to_it():
    before = row(FOOD)
    contributions.add_context(before, "mine", None, source="annotation")
    models.Glossary.objects.create(name="Client").expansions.add(before)
    terms = {"ar": Term("برنامج الأغذية العالمي", source="ROR")}
    new = Expansion("WFP", "UN World Food Programme", (FOOD,), source="model-written", terms=terms)
    for version in "23":
        seeding.load([*ENTRIES[:2], Entry(new, ("rations",))], version)
        after = row(new.text)
        assert (after.pk, after.terms.get().source) == (before.pk, "ROR")
        assert {context.text for context in after.contexts.all()} == {"mine", "rations"}
        assert members() == {"Client": {new.text}}


def test_a_clients_term_outlives_the_renewal_and_the_withdrawal_of_its_expansion():
    client = models.Glossary.objects.create(name="Client")
    theirs = row(FOOD).terms.create(glossary=client, language="ar", full="برنامج الغذاء")
    terms = {"ar": Term("برنامج الأغذية العالمي", source="ROR")}
    seeding.load([*ENTRIES[:2], Entry(Expansion("WFP", FOOD, terms=terms))], "2")
    assert row(FOOD).terms.get(glossary=None).source == "ROR"
    seeding.load(ENTRIES[:2], "3")
    kept = models.Term.objects.get(pk=theirs.pk)
    assert (kept.full, kept.source) == (theirs.full, theirs.source)


def test_an_expansion_kept_for_one_client_is_not_renewed_or_put_in_a_field():
    models.Glossary.objects.create(name="Client").expansions.add(row(FOOD))
    models.Expansion.objects.filter(text=FOOD).update(shared=False)
    new = Expansion("WFP", FOOD, description="new", glossaries=frozenset({"Law"}))
    seeding.load([*ENTRIES[:2], Entry(new)], "2")
    assert row(FOOD).description != "new"
    assert (members(), offered("WFP")) == ({"Client": {FOOD}, "Law": set()}, [])
