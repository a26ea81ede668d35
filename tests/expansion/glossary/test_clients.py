"""A client's glossary wins in its jobs, and touches no others."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from expansion import models
from expansion.core import rankers
from expansion.core.analysis import Choice
from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import exchange, expanding, history, store, terminology
from tests.expansion.curating import ACCOUNT, ARMY, everything, last_change, offered, row
from tests.expansion.glossary.test_exchange import FORMATS, tbx

HEAD = "abbreviation,expansion,ar,glossary\n"
PRODUCT, PRACTICE = "gross domestic product", "good distribution practice"
AUDIT = "Our GDP audit found two problems."
ECONOMY = "GDP growth slowed as inflation rose and the economy fell into recession."
SHARED_TERM = Term("حساب التقاعد الفردي", gender="m")


@pytest.fixture
def pharma(glossary, load):
    contexts = ("economy growth inflation recession", "the economy's growth slowed in a recession")
    store.insert([Entry(Expansion("GDP", PRODUCT, popularity=5), contexts)], "test", "approved")
    load(f"{HEAD}GDP,{PRACTICE},ممارسات التوزيع الجيدة,Pharma")


def read(text, *glossaries, **options):
    return expanding.expand(text, glossaries, **options).readings[-1]


def term(*glossaries):
    found = store.DatabaseGlossary(glossaries).lookup(["IRA"])["IRA"]
    return next(e.terms["ar"] for e in found if e.text == ACCOUNT)


@pytest.mark.parametrize("ranker", rankers.NAMES)
def test_a_clients_meaning_wins_with_every_ranker(pharma, ranker):
    reading = read(AUDIT, "Pharma", ranker=ranker)
    assert (reading.expansion.text, reading.doubtful) == (PRACTICE, False)
    assert [option.expansion.text for option in read(AUDIT, ranker=ranker).options] == [PRODUCT]


def test_a_definition_and_a_choice_outrank_the_client(pharma):
    assert read(f"The {PRODUCT} (GDP) fell. {AUDIT}", "Pharma").expansion.text == PRODUCT
    assert read(AUDIT, "Pharma", choices=[Choice("GDP", PRODUCT)]).expansion.text == PRODUCT


def test_against_the_context_a_clients_meaning_is_doubtful_and_a_fields_gives_way(pharma):
    reading = read(ECONOMY, "Pharma")
    assert (reading.expansion.text, reading.doubtful) == (PRACTICE, True)
    models.Glossary.objects.update(kind="field")
    assert read(ECONOMY, "Pharma").expansion.text == PRODUCT
    assert read(AUDIT, "Pharma").expansion.text == PRACTICE


def test_glossaries_count_in_the_order_in_which_they_are_named(pharma, load):
    load(f"{HEAD}GDP,{PRODUCT},الناتج المحلي,Bank\nIRA,{ACCOUNT},حساب البنك,Bank")
    assert read(AUDIT, "Bank", "Pharma").expansion.text == PRODUCT
    assert read(AUDIT, "Pharma", "Bank").expansion.text == PRACTICE
    assert term("Pharma", "Bank").full == "حساب البنك"


def test_each_client_has_its_own_term_and_the_rest_have_the_shared_one(glossary, load):
    load(f"{HEAD}IRA,{ACCOUNT},حساب أول,First")
    load(f"{HEAD}IRA,{ACCOUNT},حساب ثان,Second\nWFP,World Food Programme,,Third")
    assert term("First") == Term("حساب أول", approved=True)
    assert term("Second") == Term("حساب ثان", approved=True)
    assert term() == term("Third") == SHARED_TERM
    assert row(ACCOUNT).status == "unreviewed"


def test_a_new_term_inherits_no_part_of_the_old_one(glossary, load):
    row(ACCOUNT).terms.update(short="آيرا", plural="حسابات", variants="حساب تقاعد")
    assert "“حسابات” goes with the old term" in load(f"{HEAD}IRA,{ACCOUNT},محفظة التقاعد,")
    assert term() == Term("محفظة التقاعد", approved=True)


@pytest.mark.parametrize("client", ["", "Bank"])
def test_an_import_renames_nothing_and_lifts_no_rejection(glossary, load, client):
    models.Expansion.objects.filter(text=ARMY).update(status="rejected")
    report = load(f"{HEAD}IRA,individual retirement arrangement,,{client}\nIRA,{ARMY},,{client}")
    assert "keeps its wording" in report and "A curator has rejected" in report
    assert offered("IRA") == [ACCOUNT]


def test_a_name_in_another_case_is_the_same_glossary_and_the_preview_shows_it(glossary, load):
    table = f"{HEAD}AB,a bank,,Delta Bank\nCD,cash desk,,delta  bank\nEF,easy fund,,"
    report = load(table)
    assert "“Delta Bank” is a new glossary." in report and "1 row changes the shared" in report
    assert "CD: cash desk [Delta Bank]" in report
    assert "new glossary" not in load(f"{HEAD}GH,good home,,", "--glossary", "DELTA BANK")
    assert models.Glossary.objects.get().expansions.count() == 3


def test_the_preview_says_when_a_name_is_a_fields(glossary, load):
    models.Glossary.objects.create(name="Law", kind="field")
    assert "“Law” is a field's glossary" in load(f"{HEAD}AB,a bank,,LAW")
    assert "a field's" not in load(f"{HEAD}CD,cash desk,,Law Ltd")


@pytest.mark.parametrize("encoding", ["cp1256", "iso8859-6"])
def test_both_arabic_encodings_give_the_same_term(glossary, load, encoding):
    load(f"{HEAD}IRA,{ACCOUNT},حساب الادخار للتقاعد,".encode(encoding))
    assert term().full == "حساب الادخار للتقاعد"


def words(text, *glossaries):
    analysis = terminology.with_terms(expanding.expand(text, glossaries), glossaries, "ar")
    spelled = (r for r in analysis.readings if r.mention.spelled_out)
    return [(r.mention.text, r.expansion.terms["ar"].full) for r in spelled]


@pytest.mark.parametrize(
    "table",
    [
        f"{HEAD},cash transfer,تحويل نقدي,",
        f"{HEAD}cash transfer,,تحويل نقدي,",
        "English;Arabic\nCash transfer;تحويل نقدي",
        "Our terms\n\nTerm\tar\ncash transfer\tتحويل نقدي",
    ],
)
def test_a_plain_term_is_found_in_its_clients_jobs_alone(glossary, load, table):
    load(table, "--glossary", "Aid")
    text = "Cash transfers rose. We sent cash. Transfer it."
    assert words(text, "Aid") == [("Cash transfers", "تحويل نقدي")]
    assert words(text) == []
    history.undo(last_change(), None)
    assert not models.PlainTerm.objects.exists() and not models.Glossary.objects.exists()


def test_a_spelled_out_expansion_gets_the_term_of_its_abbreviation(glossary, load):
    alone = f"Open an {ACCOUNT}."
    assert words(f"{alone} An IRA saves tax on a pension.") == [(ACCOUNT, SHARED_TERM.full)]
    assert words(alone) == []
    load(f"{HEAD}IRA,{ACCOUNT},حساب أول,First")
    assert words(alone, "First") == [(ACCOUNT, "حساب أول")]


def tig(text, **notes):
    said = "".join(f'<termNote type="{kind}">{value}</termNote>' for kind, value in notes.items())
    return f"<tig><term>{text}</term>{said}</tig>"


def languages(english, arabic):
    return f'<langSet xml:lang="en-GB">{english}</langSet><langSet xml:lang="ar">{arabic}</langSet>'


@pytest.mark.parametrize(
    "note",
    [
        {"administrativeStatus": "deprecatedTerm-admn-sts"},
        {"usageStatus": "notRecommended"},
        {"usageStatus": "Forbidden"},
        {"normativeAuthorization": "supersededTerm"},
        {"administrativeStatus": "admittedTerm-admn-sts", "forbidden": "true"},
    ],
)
def test_a_term_that_tbx_rules_out_is_forbidden(glossary, load, note):
    banned, english = tig("حساب قديم", **note), tig("IRA") + tig(ACCOUNT)
    load(tbx(languages(english, banned + tig("حساب جديد"))), "--glossary=A", name="a.tbx")
    load(tbx(languages(english, banned)), "--glossary=B", name="a.tbx")
    assert (term("A").full, term("A").forbidden) == ("حساب جديد", ("حساب قديم",))
    assert (term("B").full, term("B").forbidden) == (SHARED_TERM.full, ("حساب قديم",))


def test_a_definition_is_no_expansion(load):
    entry = '<descrip type="definition">A body that meets.</descrip>'
    report = load(tbx(entry + languages(tig("QZC"), tig("لجنة"))), name="a.tbx")
    assert "a definition is no expansion" in report and not models.Expansion.objects.exists()


@pytest.mark.parametrize("format", FORMATS)
def test_exports_keep_clients_apart(pharma, load, format):
    load(
        f"{HEAD}IRA,{ACCOUNT},حساب أول,First\n,cash transfer,تحويل نقدي,First\nIRA,{ACCOUNT},,Other"
    )
    before, name = everything(), f"out.{format}"
    for client in ("", "First", "Other", "Pharma"):
        assert "0 added, 0 changed" in load(exchange.export(format, client), name=name)
    assert everything() == before
    own = exchange.export("csv", "Other").decode()
    assert SHARED_TERM.full in own and "First" not in own and "حساب أول" not in own

    table, content = exchange.export("csv"), exchange.export(format)
    models.Abbreviation.objects.all().delete()
    models.Glossary.objects.all().delete()
    load(content, name=name)
    assert exchange.export("csv").replace(b"import", b"") == table.replace(b"import", b"")


def test_an_upgrade_gives_each_client_the_term_that_was_imported_for_it(transactional_db):
    before = [("expansion", "0004_clients_terms")]
    MigrationExecutor(connection).migrate(before)
    try:
        [pk] = store.insert([Entry(Expansion("IRA", ACCOUNT, terms={"ar": SHARED_TERM}))], "test")
        # What an import did while all glossaries shared one term.
        for client, full in (("First", "حساب أول"), ("Second", "حساب ثان")):
            with history.recording(None, f"Imported {client}.csv") as recorder:
                recorder.watch(["IRA"])
                models.Glossary.objects.create(name=client).expansions.add(pk)
                models.Term.objects.update(full=full, status="approved")
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
    assert term("First") == Term("حساب أول", approved=True)
    assert term("Second").full == term().full == "حساب ثان"


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("The office closes at 3 PM.", True),
        ("We made 3 PM visits.", False),
        ("In 2024 PM was late.", False),
    ],
)
def test_a_clients_meaning_is_doubtful_in_the_place_of_a_time_or_a_unit(load, text, doubtful):
    store.insert(
        [Entry(Expansion("PM", "post meridiem", popularity=5), ("office closes",))], "test"
    )
    load(f"{HEAD}PM,preventive maintenance,الصيانة الوقائية,Plant\n")
    reading = read(text, "Plant")
    assert (reading.expansion.text, reading.doubtful) == ("preventive maintenance", doubtful)
