import uuid

import pytest
from django.contrib import admin
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from expansion import models
from expansion.admin.base import url
from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import contributions, store
from tests.expansion.curating import (
    ACCOUNT,
    ARMY,
    act,
    everything,
    last_change,
    log_in,
    offered,
    row,
    text_of,
)

LISTS = [
    *("abbreviation", "expansion", "term", "context", "glossary", "change", "corpus"),
    *("proposal", "unknown", "termgap", "duplicate", "learnedcontext"),
]


def grow(numbers):
    """Some more rows in every list."""
    for n in numbers:
        wordings = (f"word number {n}", f"Word Numbers {n}")
        for short in (f"W{n}", "IRA"):
            records = (Expansion(short, w, popularity=5, terms={"ar": Term("س")}) for w in wordings)
            ids = store.insert([Entry(record, ("word",)) for record in records], "mined")
        models.Glossary.objects.create(name=f"word {n}").expansions.add(*ids)
        models.Context.objects.create(expansion_id=ids[0], text="word", waiting=True)
        contributions.propose(Expansion(f"P{n}", "word"), None, source="api", context="word")
        models.Unknown.objects.create(key=f"U{n}", text=f"word{n}", last_met=timezone.now())
        models.Corpus.objects.create(name="word", threshold=1)


def test_pages_take_as_many_queries_however_many_rows_they_show(curator):
    pages = [url(f"{name}_changelist", **query) for name in LISTS for query in ({}, {"q": "word"})]
    pages += ["/admin/", url("abbreviation_change", row(ARMY).abbreviation_id)]

    def queries(page):
        with CaptureQueriesContext(connection) as captured:
            assert curator.get(page).status_code == 200
        return len(captured)

    grow([0])
    # The first form that a process shows fills the cache of content types.
    queries(pages[-1])
    few = {page: queries(page) for page in pages}
    grow(range(1, 4))
    assert {page: queries(page) for page in pages} == few
    assert max(few.values()) < 25


@pytest.mark.parametrize(
    "query, expected",
    [
        ({"q": "I.R.A."}, {ACCOUNT, ARMY}),
        ({"q": "wfp"}, {"World Food Programme"}),
        ({"q": "REPUBLICAN"}, {ARMY}),
        ({"q": "arrangement"}, {ACCOUNT}),
        ({"q": "التقاعد"}, {ACCOUNT}),
        ({"q": "%"}, set()),
        ({"q": "IRA", "term": "ar-none"}, {ARMY}),
        ({"term": "ar-unreviewed"}, {ACCOUNT}),
        ({"domain": "finance"}, {ACCOUNT}),
    ],
)
def test_search_and_filters(curator, query, expected):
    found = curator.get(url("expansion_changelist", **query)).context["cl"].result_list
    assert {expansion.text for expansion in found} == expected


def test_much_used_expansions_are_listed_until_their_term_is_approved(curator):
    def listed(**query):
        rows = curator.get(url("termgap_changelist", **query)).context["cl"].result_list
        return [expansion.text for expansion in rows]

    models.Term.objects.create(expansion=row(ARMY), language="fr", full="Armée")
    models.Expansion.objects.filter(text=ACCOUNT).update(times_met=2)
    assert listed() == [ACCOUNT, ARMY]
    act(curator, "termgap", "approve_terms", [row(ACCOUNT)])
    assert (listed(), listed(language="fr")) == ([ARMY], [ACCOUNT])


def test_too_large_a_selection_changes_nothing(curator, monkeypatch):
    monkeypatch.setattr("expansion.admin.base.MOST_AT_ONCE", 2)
    answer = act(curator, "expansion", "reject", [row(ARMY)], select_across=1)
    assert "Select at most 2" in text_of(answer)
    assert row(ARMY).status == "unreviewed"


@pytest.mark.parametrize("role", [None, "translator", "annotator", "staff"])
def test_only_curators_reach_the_glossarys_pages(glossary, member, role):
    contributions.add_expansion("AB", "a bee", None, source="test")
    models.Learning.get_solo()
    before, client = everything(), Client()
    if role:
        user = member(*{role} - {"staff"})
        user.is_staff = role == "staff"
        user.save()
        client = log_in(user)
    pk = row(ARMY).pk
    pages = [
        *(url(f"{name}_changelist") for name in LISTS),
        *(url(f"expansion_{name}", pk) for name in ("change", "delete", "history")),
        *(url(name) for name in ("expansion_upload", "expansion_export", "corpus_add")),
        *(url(name, uuid.uuid4()) for name in ("expansion_preview", "corpus_progress")),
        url("expansion_review", "reject"),
        url("termgap_give", pk),
        url("abbreviation_trial", row(ARMY).abbreviation_id),
        url("change_change", models.Change.objects.get().pk),
        url("learning_change"),
    ]
    for page in pages:
        for answer in (client.get(page), client.post(page, {"row": pk, "post": "yes"})):
            assert answer.status_code == 403 or "/login/" in answer.get("Location", ""), page
    assert everything() == before


def test_no_page_of_the_glossary_writes_to_djangos_log(curator):
    act(curator, "context", "delete_selected", models.Context.objects.all(), post="yes")
    assert not models.Context.objects.exists()
    assert not admin.models.LogEntry.objects.exists()


def test_a_term_is_given_in_its_work_list(curator):
    def give(full, seen):
        data = {"language": "ar", "full": full, "seen": seen}
        return text_of(curator.post(url("termgap_give", row(ARMY).pk), data))

    assert "Type the term" in give(" ", "")
    assert "lost letters" in give("hello ????", "")
    assert "not in the Arabic alphabet" in give("hello", "")
    assert "✓ Approved" in give("الجيش", "")
    assert "changed this to “الجيش”" in give("جيش", "")
    term = row(ARMY).terms.get()
    assert (term.full, term.status, last_change().author) == ("الجيش", "approved", "curator")


def test_a_rows_button_acts_on_that_row_alone_and_offers_the_way_back(curator):
    first, second = (contributions.propose(Expansion(s, "x"), None, source="api")[0] for s in "AB")
    data = {"act": f"approve:{first.pk}", "action": "reject", "_selected_action": second.pk}
    answer = curator.post(url("proposal_changelist"), data, follow=True)
    assert (offered("A"), list(answer.context["cl"].result_list)) == (["x"], [second])
    assert url("change_change", last_change().pk) in answer.content.decode()
