import pytest

from expansion import models
from expansion.admin.base import url
from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import expanding, history, store
from tests.expansion.curating import (
    ACCOUNT,
    ARMY,
    act,
    everything,
    fields,
    last_change,
    log_in,
    offered,
    row,
    text_of,
)


def opened(client, text=ACCOUNT):
    address = url("expansion_change", row(text).pk)
    return address, fields(client.get(address), "expansion_form")


def test_an_abbreviations_page_shows_all_about_its_expansions(curator):
    page = text_of(curator.get(url("abbreviation_change", row(ACCOUNT).abbreviation_id)))
    for fact in (ARMY, "حساب التقاعد الفردي", "arrangement", "finance", "mined", "unreviewed"):
        assert fact in page
    assert "savings tax pension" in page


@pytest.mark.parametrize(
    "sentence, answer",
    [
        ("The IRA ceasefire held in Belfast.", f"IRA is read as {ARMY}"),
        ("An IRA withdrawal from your bank savings is taxed.", f"IRA is read as {ACCOUNT}"),
        ("Nothing here.", "no mention of IRA"),
        ("IRA " * 2000, "at most 5,000"),
    ],
    ids=range(4),
)
def test_a_sentence_is_tried_against_an_abbreviation(curator, sentence, answer):
    address = url("abbreviation_trial", row(ARMY).abbreviation_id)
    assert answer in text_of(curator.post(address, {"sentence": sentence}))


def test_an_edit_affects_the_next_request(curator, expander):
    def meaning():
        text = "The IRA rollover went to a brokerage custodian."
        return expander.expand(text, ranker="retrieval").readings[0].expansion.text

    for text in (ARMY, ACCOUNT):
        address, form = opened(curator, text)
        repeats = 3 if text == ARMY else 30
        form["contexts-0-text"] = "rollover brokerage custodian " * repeats + "other " * 20
        assert curator.post(address, form).status_code == 302
        assert meaning() == text


def test_saving_an_untouched_form_is_no_change(curator):
    assert curator.post(*opened(curator)).status_code == 302
    assert not models.Change.objects.exists()


def test_a_new_expansion_makes_its_abbreviation(curator):
    form = fields(curator.get(url("expansion_add", short="OCHA")), "expansion_form")
    form |= {"text": "Office for Aid", "terms-0-language": "ar", "terms-0-full": "مكتب"}
    assert curator.post(url("expansion_add"), form).status_code == 302
    [added] = store.DatabaseGlossary().lookup(["OCHA"])["OCHA"]
    assert added.terms == {"ar": Term("مكتب", approved=True)}
    assert row("Office for Aid").author == last_change().author == "curator"
    assert "has this already" in text_of(curator.post(url("expansion_add"), form))


@pytest.mark.parametrize(
    "edit",
    [
        {"text": "individual retirement plan", "terms-0-full": "خطة"},
        {"short": "IRAcc"},
        {"terms-0-DELETE": "on", "contexts-0-DELETE": "on"},
    ],
)
def test_the_first_edit_of_a_starter_entry_can_be_undone_and_redone(curator, edit):
    before = everything()
    address, form = opened(curator)
    curator.post(address, form | edit)
    after = everything()
    assert after != before
    page = url("change_change", last_change().pk)
    assert "by curator" in text_of(curator.get(page))
    curator.post(page)
    assert everything() == before
    assert "undone already" in text_of(curator.post(page, follow=True))
    history.undo(last_change(), None)
    assert everything() == after


def test_a_deleted_abbreviation_comes_back_whole(curator):
    models.Glossary.objects.create(name="Bank").expansions.add(row(ACCOUNT))
    before = everything()
    curator.post(url("abbreviation_delete", row(ARMY).abbreviation_id), {"post": "yes"})
    assert offered("IRA") == []
    history.undo(last_change(), None)
    assert everything() == before


def test_undo_keeps_later_edits_and_refuses_to_overwrite_them(curator):
    changes = []
    for edit in ({"domain": "tax"}, {"description": "savings"}, {"description": "a plan"}):
        address, form = opened(curator)
        curator.post(address, form | edit)
        changes.append(last_change())
    history.undo(changes[0], None)
    assert (row(ACCOUNT).domain, row(ACCOUNT).description) == ("finance", "a plan")
    with pytest.raises(history.CannotUndo, match="edited since"):
        history.undo(changes[1], None)
    act(curator, "change", "undo", changes[1:])
    assert row(ACCOUNT).description == ""


def test_two_people_editing_different_fields_both_keep_their_edits(curator, member):
    bank = models.Glossary.objects.create(name="Bank")
    other = log_in(member("curator", name="other"))
    (address, mine), (_, theirs) = opened(curator), opened(other)
    edit = {"domain": "tax", "terms-0-full": "حساب", "takes_the": "false", "glossaries": bank.pk}
    assert other.post(address, theirs | edit | {"contexts-0-DELETE": "on"}).status_code == 302
    edit = {"description": "a plan", "terms-0-short": "آيرا"}
    assert curator.post(address, mine | edit).status_code == 302
    [stored] = store.records(models.Expansion.objects.filter(text=ACCOUNT))
    assert (stored.domain, stored.description, stored.takes_the) == ("tax", "a plan", False)
    assert stored.terms["ar"] == Term("حساب", short="آيرا", approved=True)
    assert stored.glossaries == {"Bank"}
    assert not row(ACCOUNT).contexts.exists()


@pytest.mark.parametrize("name", ["domain", "terms-0-full"])
def test_two_people_editing_one_field_see_both_values(curator, name):
    address, form = opened(curator)
    curator.post(address, form | {name: "لهم"})
    before = everything()
    answer = curator.post(address, form | {name: "لي"})
    assert "changed this to “لهم”" in text_of(answer)
    assert everything() == before
    again = fields(answer, "expansion_form")
    assert again[name] == ["لي"]
    assert curator.post(address, again).status_code == 302
    assert opened(curator)[1][name] == ["لي"]


def test_editing_a_row_that_somebody_deleted_says_so_and_keeps_the_other_edits(curator):
    models.Term.objects.create(expansion=row(ACCOUNT), language="fr", full="compte")
    address, form = opened(curator)
    models.Term.objects.filter(language="ar").delete()
    answer = curator.post(address, form | {"terms-0-full": "mine", "terms-1-full": "plan"})
    assert "You had written: “mine”." in text_of(answer)
    assert curator.post(address, fields(answer, "expansion_form")).status_code == 302
    assert list(models.Term.objects.values_list("language", "full")) == [("fr", "plan")]


def test_editing_an_expansion_that_somebody_deleted_gives_the_text_back(curator):
    address, form = opened(curator)
    row(ACCOUNT).delete()
    answer = curator.post(address, form | {"description": "long thoughts"}, follow=True)
    assert "You had written: “long thoughts”." in text_of(answer)


@pytest.mark.parametrize("deleted", [False, True])
def test_terms_are_edited_in_their_list_beside_another_editor(curator, deleted):
    models.Term.objects.create(expansion=row(ARMY), language="ar", full="جيش")
    address = url("term_changelist")
    form = fields(curator.get(address), "changelist-form") | {"_save": "Save"}
    theirs = row(ACCOUNT).terms.all()
    theirs.delete() if deleted else theirs.update(full="حساب")
    assert curator.post(address, form | {"form-0-full": "الجيش"}).status_code == 302
    expected = {"الجيش"} if deleted else {"الجيش", "حساب"}
    assert {term.full for term in models.Term.objects.all()} == expected
    assert last_change().edits.get().before["full"] == "جيش"


def test_expansions_are_edited_on_their_abbreviations_page(curator):
    address = url("abbreviation_change", row(ARMY).abbreviation_id)
    form = fields(curator.get(address), "abbreviation_form")
    assert curator.post(address, form | {"expansions-1-status": "retired"}).status_code == 302
    assert offered("IRA") == [ACCOUNT]


@pytest.mark.parametrize(
    "verb, status, live",
    [("approve", "approved", 2), ("reject", "rejected", 0), ("retire", "retired", 0)],
)
def test_verdicts_singly_and_in_bulk(curator, verb, status, live):
    curator.post(url("expansion_review", verb), {"row": row(ARMY).pk})
    assert (row(ARMY).status, row(ACCOUNT).status) == (status, "unreviewed")
    answer = act(curator, "expansion", verb, models.Expansion.objects.all())
    assert f"{status.capitalize()} 2 expansions" in text_of(answer)
    assert len(offered("IRA")) == live
    history.undo(last_change(), None)
    assert (row(ARMY).status, row(ACCOUNT).status) == (status, "unreviewed")


@pytest.fixture
def twin(glossary):
    terms = {"ar": Term("حساب تقاعد", approved=True), "fr": Term("compte de retraite")}
    record = Expansion("I.R.A.", "Individual Retirement Accounts", terms=terms)
    [pk] = store.insert([Entry(record, ("roth",))], "mined")
    models.Glossary.objects.create(name="Bank").expansions.add(pk)
    return models.Expansion.objects.get(pk=pk)


def test_suggested_duplicates_are_merged_with_nothing_lost(curator, twin):
    before = everything()
    assert twin.text in text_of(curator.get(url("duplicate_changelist")))
    act(curator, "duplicate", "merge", models.Duplicate.objects.all())
    [kept] = store.records(models.Expansion.objects.filter(text=ACCOUNT))
    assert offered("IRA") == [ACCOUNT, ARMY]
    assert kept.aliases == ("individual retirement arrangement", twin.text)
    assert kept.terms == {
        "ar": Term("حساب تقاعد", variants=("حساب التقاعد الفردي",), approved=True),
        "fr": Term("compte de retraite"),
    }
    assert (kept.glossaries, row(ACCOUNT).contexts.count()) == ({"Bank"}, 2)
    assert curator.get(url("change_change", last_change().pk)).status_code == 200
    history.undo(last_change(), None)
    assert everything() == before
    assert models.Duplicate.objects.count() == 1


def test_a_curator_chooses_which_wording_a_merge_keeps(curator, twin):
    rows = [row(ACCOUNT), twin, row("World Food Programme")]
    assert "Choose the wording" in text_of(act(curator, "expansion", "merge", rows))
    answer = {"row": ",".join(str(r.pk) for r in rows), "keep-1": twin.pk, "confirmed": "yes"}
    curator.post(url("expansion_review", "merge"), answer)
    assert (offered("IRA"), offered("WFP")) == ([ARMY, twin.text], ["World Food Programme"])


def test_a_pair_that_is_kept_apart_is_not_suggested_again(curator, twin):
    act(curator, "duplicate", "dismiss", models.Duplicate.objects.all())
    act(curator, "expansion", "approve", [twin])
    assert twin.text not in text_of(curator.get(url("duplicate_changelist")))


def test_in_a_banks_glossary_ira_is_an_account(curator, expander):
    form = fields(curator.get(url("glossary_add")), "glossary_form")
    curator.post(url("glossary_add"), form | {"name": "Bank"})
    assert "Bank" in text_of(act(curator, "expansion", "assign", [row(ACCOUNT)]))
    curator.post(url("expansion_review", "assign"), {"row": row(ACCOUNT).pk, "glossary": "Bank"})
    assert expanding.glossary_names() == ["Bank"]
    [reading] = expander.expand("They discussed the IRA.", prefer="Bank").readings
    assert (reading.expansion.text, reading.doubtful) == (ACCOUNT, False)
    before = everything()
    curator.post(url("glossary_delete", models.Glossary.objects.get().pk), {"post": "yes"})
    assert expanding.glossary_names() == []
    history.undo(last_change(), None)
    assert everything() == before


def test_a_term_that_a_curator_types_is_approved_and_replaces_all_of_the_old_one(curator):
    row(ACCOUNT).terms.update(variants="حساب تقاعد", plural="حسابات")
    address, form = opened(curator)
    assert "Arabic alphabet" in text_of(curator.post(address, form | {"terms-0-full": "a plan"}))
    curator.post(address, form | {"terms-0-full": "محفظة التقاعد", "terms-0-gender": "f"})
    [stored] = store.records(models.Expansion.objects.filter(text=ACCOUNT))
    assert stored.terms["ar"] == Term("محفظة التقاعد", gender="f", approved=True)


def test_a_twin_in_another_case_is_refused(curator):
    form = fields(curator.get(url("expansion_add", short="ira")), "expansion_form")
    answer = curator.post(url("expansion_add"), form | {"text": ACCOUNT.title()})
    assert "has this already" in text_of(answer)
    models.Glossary.objects.create(name="Delta Bank")
    answer = curator.post(url("glossary_add"), {"name": "delta bank", "kind": "client"})
    assert "“Delta Bank” already" in text_of(answer)


def test_adding_an_unknown_abbreviation_returns_to_the_work_list(curator):
    address = url("expansion_add", short="QZB", **{"from": "unknown"})
    form = fields(curator.get(address), "expansion_form") | {
        "text": "quiet zone board",
        "_save": "",
    }
    assert curator.post(address, form).url == url("unknown_changelist")


def test_deleting_a_glossary_names_what_goes_and_can_be_undone(curator, load):
    load(f"abbreviation,expansion,ar,client\nIRA,{ACCOUNT},حساب,Bank\n,cash,نقد,Bank")
    before, address = everything(), url("glossary_delete", models.Glossary.objects.get().pk)
    page = text_of(curator.get(address))
    assert "Its place in Bank" in page and "object" not in page.replace("objects", "")
    curator.post(address, {"post": "yes"})
    assert not models.PlainTerm.objects.exists()
    curator.post(url("change_change", last_change().pk))
    assert everything() == before


def test_a_plain_term_is_added_once(curator):
    form = fields(curator.get(url("plainterm_add")), "plainterm_form") | {"full": "تحويل نقدي"}
    assert curator.post(url("plainterm_add"), form | {"text": "cash transfer"}).status_code == 302
    assert "already" in text_of(
        curator.post(url("plainterm_add"), form | {"text": "Cash-Transfer"})
    )
    assert last_change().edits.get().subject == "cash transfer"
