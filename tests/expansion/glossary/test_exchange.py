import datetime
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from openpyxl import Workbook, load_workbook

from expansion import models
from expansion.admin.base import url
from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import contributions, exchange, expanding, history, store
from tests.expansion.curating import ACCOUNT, ARMY, everything, last_change, offered, row, text_of

FORMATS = ["csv", "tsv", "xlsx", "tbx"]
LABOUR, ARABIC = "International Labour Organization", "منظمة العمل الدولية"
TABLE = f"abbreviation,expansion,ar\r\nILO,{LABOUR},{ARABIC}\r\n"


def workbook(*sheets):
    book, out = Workbook(), io.BytesIO()
    for rows in sheets:
        page = book.create_sheet()
        for cells in rows:
            page.append(cells)
    book.save(out)
    return out.getvalue()


def tbx(*entries):
    body = "".join(f"<termEntry>{entry}</termEntry>" for entry in entries)
    return f'<martif type="TBX"><text><body>{body}</body></text></martif>'


def lang(code, *terms):
    groups = "".join(f"<tig><term>{term}</term></tig>" for term in terms)
    return f'<langSet xml:lang="{code}">{groups}</langSet>'


TBX_3 = f"""<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
<langSec xml:lang="en-GB"><termSec><term>ILO</term><termNote type="termType">acronym</termNote>
</termSec><termSec><term>{LABOUR}</term></termSec></langSec>
<langSec xml:lang="ar"><termSec><term>{ARABIC}</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""

SAVED = {
    "bom.csv": f"\ufeff{TABLE}",
    "arabic-windows.csv": TABLE.encode("cp1256"),
    "unicode-text.txt": TABLE.replace(",", "\t").encode("utf-16"),
    "semicolons.CSV": "sep=;\n" + TABLE.replace(",", ";"),
    "old-mac.csv": TABLE.replace("\r\n", "\r"),
    "titled.csv": f"Our terms,,\n,,\n{TABLE},,\n\n",
    "typed.csv": f'No., Arabic , ACRONYM, Full form,\n1, \u200f{ARABIC}, "ILO", {LABOUR}\xa0,\n',
    "regional.tsv": f"abbreviation\ten\tar-SA\nILO\t{LABOUR}\t{ARABIC}",
    "dash.csv": f"abbreviation,expansion,ar,fr,de\nILO,{LABOUR},{ARABIC},-,N/A",
    "repeated.csv": TABLE + TABLE,
    "book.xlsx": workbook([["Notes"]], [[], *([None, *r.split(",")] for r in TABLE.splitlines())]),
    "plain.tbx": tbx(lang("en", "ILO", LABOUR) + lang("ar", ARABIC)),
    "bracketed.tbx": tbx(lang("EN", f"{LABOUR} (ILO)") + lang("ar_EG", ARABIC)),
    "three.tbx": TBX_3.encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_give_one_result(load, name):
    assert "1 added, 0 changed" in load(SAVED[name], name=name)
    [stored] = store.records(models.Expansion.objects.filter(status="approved"))
    assert (stored.abbreviation, stored.text) == ("ILO", LABOUR)
    assert stored.terms == {"ar": Term(ARABIC, approved=True)}


@pytest.mark.parametrize(
    "language, term, encoding, flags",
    [("fr", "États-Unis d’Amérique", "cp1252", []), ("ru", "США", "cp1251", ["--encoding=cp1251"])],
)
def test_other_windows_encodings(load, language, term, encoding, flags):
    load(f'abbreviation;expansion;{language}\nUS;"States, United";{term}'.encode(encoding), *flags)
    assert row("States, United").terms.get().full == term


REFUSED = [
    ("a.csv", "", "is empty"),
    ("a.pdf", TABLE, "Save the glossary as"),
    ("a.csv", f"ILO,{LABOUR}", "No row names the columns"),
    ("a.csv", "abbreviation,expansion,ar,Arabic\n", "Two columns mean “ar”"),
    ("a.csv", f"{TABLE}WHO,health body,#N/A", "row 3.*spreadsheet's error"),
    ("a.csv", f"{TABLE}WHO,,", "row 3.*no expansion"),
    ("a.csv", f"{TABLE}A,one, two,ثلاثة", "row 3.*more cells than the header"),
    ("a.csv", f'{TABLE}A,"open\nB,bee', "Line 3: a quotation mark"),
    ("a.csv", f"{TABLE}A,{'a' * 301}", "row 3.*301 characters"),
    ("a.csv", f"{TABLE}ILO,{LABOUR},مكتب", "repeats row 2 with another ar"),
    ("a.csv", "abbreviation,expansion,status\nA,a,fine", "Write one of proposed"),
    ("a.csv", "abbreviation,expansion,popularity\nA,a,high", "must be an integer"),
    ("a.csv", "abbreviation,expansion,ar_short\nA,a,ألف", "no term in the column ar"),
    ("a.csv", TABLE.encode("cp1252", "replace"), "letters were lost"),
    ("a.csv", TABLE.encode().decode("latin-1"), "wrong encoding"),
    ("a.csv", TABLE.encode().decode("cp1256"), "wrong encoding"),
    ("a.csv", "abbreviation,expansion,ru\nUN,Nations,Организация".encode("cp1251"), "encoding"),
    ("a.xlsx", TABLE, "not an XLSX workbook"),
    ("a.xlsx", workbook([["abbr", "meaning"], [datetime.date(2026, 3, 1), "x"]]), "made a date"),
    ("a.csv", "abbreviation,expansion,ar,glossary\nQZC,Quiet, Zone Committee,لجنة", "rest of the"),
    ("a.csv", "abbreviation,expansion,fr,domain\nQZC,Quiet, Zone Committee,Comité", "rest of the"),
    ("a.csv", f"abbreviation,expansion,ar,fr\nILO,{LABOUR},Bureau du travail,{ARABIC}", "alphabet"),
    ("a.csv", f"abbreviation,expansion,fr\nILO,{LABOUR},{ARABIC}", "French alphabet"),
    ("a.csv", f"abbreviation,expansion,ar\n{LABOUR},ILO,{ARABIC}", "Swap the two"),
    ("a.csv", "abbreviation,expansion\ngovernment,govt", "Swap the two"),
    ("a.csv", f"abbreviation,expansion,ar\nILO,{ARABIC},{LABOUR}", "not English"),
    ("a.xml", "<mtf><conceptGrp><concept>1</concept></conceptGrp></mtf>", "MultiTerm.*TBX"),
    ("a.tbx", "<martif><termEntry>", "not well-formed"),
    ("a.tbx", '<!DOCTYPE martif [<!ENTITY e "x">]>' + tbx(lang("en", "AB", "&e;")), "XML entity"),
]


@pytest.mark.parametrize("name, content, cause", REFUSED, ids=range(len(REFUSED)))
def test_a_faulty_file_names_the_cause_and_imports_nothing(load, name, content, cause):
    with pytest.raises(CommandError, match=cause):
        load(content, name=name)
    assert not models.Abbreviation.objects.exists()


def test_an_entry_with_no_translation_is_imported_and_a_skipped_one_has_a_reason(load, curator):
    report = load(
        tbx(lang("en", "DRC", "Danish Refugee Council"), lang("en", "tent")), name="a.tbx"
    )
    assert report.splitlines() == [
        "1 row changes the shared glossary, and so the jobs of every client.",
        "entry 1: added: DRC: Danish Refugee Council (It lacks an Arabic term)",
        "entry 2: skipped: tent (It has no abbreviation and no translation)",
        "1 added, 0 changed, 0 unchanged, 1 skipped.",
    ]
    assert "Danish Refugee Council" in text_of(curator.get(url("termgap_changelist")))


def test_an_import_is_planned_again_if_the_glossary_changes_meanwhile(glossary, load, monkeypatch):
    def then_somebody_adds_it(*arguments):
        planned = exchange.plan(*arguments)
        contributions.add_expansion("ILO", LABOUR, None, source="annotation")
        return planned

    monkeypatch.setattr("expansion.glossary.exchange.applying.plan", then_somebody_adds_it)
    load(TABLE)
    assert row(LABOUR).terms.get().full == ARABIC


def test_a_dry_run_says_what_would_change_and_an_import_is_one_change(glossary, load):
    before = everything()
    table = f"{TABLE}I.R.A.,Individual Retirement Account,حساب\n"
    preview = load(table, "--dry-run")
    assert "ar: “حساب التقاعد الفردي” becomes “حساب”" in preview
    assert everything() == before
    assert load(table) == preview.replace(" Nothing was saved.", "")
    changed = row(ACCOUNT)
    assert (changed.status, changed.domain) == ("approved", "finance")
    assert changed.terms.get().status == "approved"
    assert "0 added, 0 changed, 2 unchanged" in load(table)
    history.undo(last_change(), None)
    assert everything() == before


def test_an_imported_entry_is_used_at_once(glossary, load):
    load(f"abbreviation,expansion,ar,glossary,context\nILO,{LABOUR},{ARABIC},UN,labour rights")
    [reading] = expanding.expand("The ILO met in June.", ["UN"]).readings
    assert reading.expansion.terms["ar"] == Term(ARABIC, approved=True)
    assert (reading.expansion.glossaries, row(LABOUR).contexts.count()) == ({"UN"}, 1)


@pytest.fixture
def awkward(glossary):
    term = Term("=ألف", "@b", "ألفات", "fp", "m", ("v one", "v two"), ("never",), approved=True)
    records = [
        Expansion("=A1", '=HYPERLINK("x")', ("+1, <b>",), "'-quoted", "#N/A", terms={"ar": term}),
        Expansion(
            "007", "a; b\tc", takes_the=False, terms={"id": Term("tujuh"), "fr": Term("ONU")}
        ),
    ]
    first, _ = store.insert([Entry(record) for record in records], "mined", "rejected")
    models.Glossary.objects.create(name="Bank").expansions.add(first)


@pytest.mark.parametrize("format", FORMATS)
def test_exporting_and_importing_again_changes_nothing(awkward, load, tmp_path, format):
    path, before = tmp_path / f"out.{format}", everything()
    call_command("export_glossary", path, "--status=all", stderr=io.StringIO())
    assert (
        load(path.read_bytes(), name=path.name) == "0 added, 0 changed, 5 unchanged, 0 skipped.\n"
    )
    assert everything() == before and not models.Change.objects.exists()


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_carries_the_glossary_to_an_empty_site(awkward, load, format):
    models.Expansion.objects.update(source="mined")
    table, content = exchange.export("csv", status="all"), exchange.export(format, status="all")
    models.Abbreviation.objects.all().delete()
    load(content, name=f"out.{format}")
    assert exchange.export("csv", status="all") == table


def test_a_term_corrected_in_an_exported_file_counts_as_approved(glossary, load):
    load(exchange.export("csv").decode().replace("حساب التقاعد الفردي", "حساب"))
    assert (row(ACCOUNT).terms.get().status, row(ARMY).status) == ("approved", "unreviewed")


def test_a_cell_that_looks_like_a_formula_stays_text(awkward, load):
    assert "'=A1,\"'=HYPERLINK(" in exchange.export("csv", status="all").decode()
    page = load_workbook(io.BytesIO(exchange.export("xlsx", "Bank", "rejected"))).active
    assert {cell.data_type for cells in page for cell in cells if cell.value} == {"s"}
    load(workbook([["abbreviation", "expansion"], ["TWO", "=1+1"]]), name="a.xlsx")
    assert offered("TWO") == ["=1+1"]


def test_synonyms_keep_meanings_apart_and_leave_out_the_rejected(awkward):
    store.insert([Entry(Expansion("#R", "rest, relax => sleep"))], "mined")
    assert sorted(exchange.export("txt").decode().splitlines()) == [
        f"IRA, {ARMY}",
        f"IRA, {ACCOUNT}, individual retirement arrangement",
        "WFP, World Food Programme",
        r"\#R, rest\, relax \=> sleep",
    ]


def test_records_are_written_with_just_the_columns_that_they_fill():
    content = exchange.write([Expansion("ILO", LABOUR, terms={"ar": Term(ARABIC)})], "csv")
    assert content.decode("utf-8-sig").splitlines() == [
        "abbreviation,expansion,ar,ar_status",
        f"ILO,{LABOUR},{ARABIC},unreviewed",
    ]


def test_the_admin_imports_only_what_its_preview_showed(curator):
    file = SimpleUploadedFile("terms.csv", f"{TABLE}IRA,{ARMY},الجيش".encode("cp1256"))
    preview = curator.post(url("expansion_upload"), {"file": file}, follow=True)
    assert "1 added 1 changed" in text_of(preview) and offered("ILO") == []
    address = preview.redirect_chain[-1][0]
    models.Term.objects.create(expansion=row(ARMY), language="ar", full="جيش")
    preview = curator.post(address, {"digest": preview.context["plan"].digest})
    assert "changed after the preview" in text_of(preview) and offered("ILO") == []
    curator.post(address, {"digest": preview.context["plan"].digest})
    assert (offered("ILO"), last_change().author) == ([LABOUR], "curator")
    download = curator.get(url("expansion_export", format="tsv", status="approved"))
    assert len(download.content.splitlines()) == 3
