"""A curator's verdict on an expansion reaches the settled answers and their export."""

import json

import pytest

from expansion.annotation import export
from expansion.glossary import history
from expansion.models import Expansion
from tests.expansion.annotation.helpers import ACT, ARMY, CLIMATE, item, parsed, words
from tests.expansion.curating import act, last_change, row


@pytest.fixture(autouse=True)
def settled(glossary, submit, first, second):
    submit(CLIMATE)
    for person in (first, second):
        person.says(item("IRA"), ACT)


def shown(curator):
    listed = parsed(curator.get("settled")).cssselect(".settled-answers strong + bdi")
    exported = [json.loads(line)["expansion"] for line in export.lines()]
    assert [words(label) for label in listed] == exported
    return exported


@pytest.mark.parametrize("verdict", ["reject", "retire", "delete_selected"])
def test_a_refused_expansion_leaves_both_until_that_is_undone(curator, verdict):
    act(curator.client, "expansion", verdict, [row(ACT)], post="yes")
    assert shown(curator) == []
    history.undo(last_change(), None)
    assert shown(curator) == [ACT]


def test_a_merged_expansion_has_the_wording_that_was_kept(curator):
    keep = {"confirmed": "yes", "keep-0": row(ARMY).pk}
    act(curator.client, "expansion", "merge", [row(ACT), row(ARMY)], **keep)
    assert shown(curator) == [ARMY]


def test_only_a_curator_brings_back_a_deleted_expansion(submit, first, second, curator):
    act(curator.client, "expansion", "delete_selected", [row(ACT)], post="yes")
    submit("The QZR and the IRA helped solar factories.")
    mention = item("QZR").text.items.get(key="IRA")
    for person in (first, second):
        person.says(mention, ACT)
    assert not Expansion.objects.filter(text=ACT)
    assert "Deleted or corrected" in words(curator.cards("adjudicate")[0])
    curator.rules(mention, ACT)
    assert shown(curator) == [ACT]
