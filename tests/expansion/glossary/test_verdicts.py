"""What a curator deletes, corrects or adds is not reversed by anything automatic, or by an undo."""

import pytest

from expansion import models
from expansion.admin.base import url
from expansion.core.glossary import Entry, Expansion
from expansion.glossary import contributions, exchange, history, signals, store
from tests.expansion.curating import ARMY, act, everything, fields, last_change, offered, row

FUND, TYPO = "Zebra Quota Fund", "Zebra Qouta Fund"


def mine(short, long, *contexts):
    with history.recording(None, "Mined a corpus") as recorder:
        recorder.watch([short])
        store.add_mined([Entry(Expansion(short, long, source="mined"), contexts)])


@pytest.fixture
def share(glossary, expander):
    def send(text):
        origin = f"job:{models.Sighting.objects.count()}"
        signals.text_submitted.send(None, analysis=expander.expand(text), origin=origin)

    return send


@pytest.fixture(params=["mining", "learning"])
def meet(request, share):
    """The two ways in which a pair comes to the glossary by itself."""
    if request.param == "mining":
        return lambda short, long: mine(short, long)
    return lambda short, long: share(f"The {long} ({short}) paid the herders.")


def edit(curator, page, pk, **values):
    address = url(f"{page}_change", pk)
    form = fields(curator.get(address), f"{page}_form")
    assert curator.post(address, form | values).status_code == 302


def pairs():
    rows = models.Expansion.objects.filter(abbreviation__key__startswith="Z")
    return list(rows.values_list("abbreviation__text", "text"))


@pytest.mark.parametrize("page", ["expansion", "abbreviation"])
def test_a_deleted_pair_stays_away(meet, curator, page):
    meet("ZQF", FUND)
    deleted = row(FUND) if page == "expansion" else row(FUND).abbreviation
    act(curator, page, "delete_selected", [deleted], post="yes")
    meet("ZQF", FUND)
    meet("ZQF", "Zebra Quota Funds")
    meet("ZQF", "Zonal Quartz Filter")
    assert pairs() == [("ZQF", "Zonal Quartz Filter")]
    with pytest.raises(ValueError, match="A curator has deleted"):
        contributions.propose(Expansion("ZQF", FUND), None, source="api")


def test_a_corrected_wording_is_not_proposed_again(meet, curator):
    meet("ZQF", TYPO)
    edit(curator, "expansion", row(TYPO).pk, text=FUND, status="approved")
    meet("ZQF", TYPO)
    assert contributions.propose(Expansion("ZQF", TYPO), None, source="api") == (row(FUND), False)
    assert pairs() == [("ZQF", FUND)]


@pytest.mark.parametrize("page", ["expansion", "abbreviation"])
def test_nor_is_a_corrected_abbreviation(curator, page):
    mine("ZFQ", FUND)
    if page == "expansion":
        edit(curator, page, row(FUND).pk, short="ZQF")
    else:
        edit(curator, page, row(FUND).abbreviation_id, text="ZQF")
    mine("ZFQ", FUND)
    assert pairs() == [("ZQF", FUND)]
    history.undo(last_change(), None)
    assert pairs() == [("ZFQ", FUND)]


def test_a_corpus_can_be_mined_again_after_an_undo(glossary):
    mine("ZQF", FUND, "herders")
    history.undo(last_change(), None)
    mine("ZQF", FUND, "herders")
    assert row(FUND).contexts.get().text == "herders"


def test_a_deleted_context_stays_away(share, curator):
    text = f"The {ARMY} (IRA) left Derry."
    share(text)
    mine("IRA", ARMY, "left Derry")
    contexts = models.Context.objects.filter(text__contains="Derry")
    assert contexts.count() == 2
    act(curator, "context", "delete_selected", contexts, post="yes")
    share(text)
    mine("IRA", ARMY, "left Derry")
    assert not contexts.all()


@pytest.mark.parametrize("way", ["import", "mining"])
def test_an_undo_does_not_delete_a_context_that_somebody_added_since(curator, way):
    if way == "import":
        table = f"abbreviation,expansion,context\nZQF,{FUND},its own".encode()
        exchange.apply(exchange.read("a.csv", table, ""), "a.csv", None)
    else:
        mine("ZQF", FUND, "its own")
    change = last_change()
    curator.post(url("context_add"), {"expansion": row(FUND).pk, "text": "added by hand"})
    before = everything()
    with pytest.raises(history.CannotUndo, match="given a context since"):
        history.undo(change, None)
    assert everything() == before
    history.undo(last_change(), None)
    history.undo(change, None)
    assert offered("ZQF") == []
