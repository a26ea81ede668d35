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
