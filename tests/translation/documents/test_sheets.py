import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from tests.translation.documents.files import saved, sentences, translate, unzipped, zipped
from translation.documents import DocumentError, read


def workbook(*rows, change=lambda sheet: None):
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    change(made.active)
    return saved(made)


def sheet_of(data):
    return openpyxl.load_workbook(io.BytesIO(data), rich_text=True).active


def test_only_text_changes():
    rich = CellRichText("Go ", TextBlock(InlineFont(b=True), "far"), " now")
    data = workbook(["Big news", 1.5, "=B1*2", True], ["Big news", "One\nTwo", rich])
    assert sentences(data, "a.xlsx") == ["Big news", "One", "Two", "Go far now"]
    first, second = sheet_of(translate(data, "a.xlsx")).values
    assert (first, second[:2]) == (("NEWS BIG", 1.5, "=B1*2", True), ("NEWS BIG", "ONE\nTWO"))
    assert [part.text for part in second[2] if not isinstance(part, str)] == ["FAR"]


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)", "-a"])
def test_a_translation_never_becomes_a_formula(text):
    cell = sheet_of(translate(workbook(["Go"]), "a.xlsx", {"Go": text}))["A1"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (text, "s", True)


def test_text_that_a_formula_or_a_list_looks_for_stays_and_is_named():
    def change(sheet):
        sheet.add_data_validation(DataValidation("list", formula1='"Open,Shut"', sqref="B1"))

    data = workbook(
        ["Yes", "Shut", "Tons", "Go", '=COUNTIF(A:A,"yes")+SUM(T[Tons])'], change=change
    )
    document = read(data, "a.xlsx")
    assert document.text == "Go"
    assert "“Yes”, “Shut”, “Tons”" in document.left[1]


def test_a_tables_columns_keep_matching_their_cells_and_stay_unique():
    table = Table(displayName="T", ref="A1:B2")
    data = workbook(["Cost", "Price"], [1, 2], change=lambda sheet: sheet.add_table(table))
    sheet = sheet_of(translate(data, "a.xlsx", lambda _: "Prix"))
    assert (
        sheet.tables["T"].column_names == [cell.value for cell in sheet[1]] == ["Prix", "Prix (2)"]
    )


def test_comments_are_told_apart_and_a_hidden_sheet_is_not_read():
    def change(sheet):
        sheet["A1"].comment = Comment("Check it", "")
        hidden = sheet.parent.create_sheet("More")
        hidden["A1"], hidden.sheet_state = "Private", "hidden"

    document = read(workbook(["Go"], change=change), "a.xlsx")
    assert document.text == "Go\n\nCheck it"
    assert [document.text[span.start : span.end] for span in document.comments] == ["Check it"]
    assert "Not translated: the text of 1 hidden sheet." in document.left


def test_an_arabic_sheet_and_its_text_run_from_the_right():
    sheet = sheet_of(translate(workbook(["Go", 1]), "a.xlsx", {"Go": "هيا"}, "ar"))
    assert sheet.sheet_view.rightToLeft
    assert [cell.alignment.readingOrder for cell in sheet[1]] == [2, 0]


def with_cell(cell):
    parts = unzipped(workbook([1]))
    name = "xl/worksheets/sheet1.xml"
    parts[name] = parts[name].replace(b"</row>", cell.encode() + b"</row>")
    return zipped(parts)


@pytest.mark.parametrize(
    "cell", ['<c t="inlineStr"><is><t>Go on</t></is></c>', '<c r="B1" t="str"><v>Go on</v></c>']
)
def test_text_is_read_however_a_program_stores_it(cell):
    assert sheet_of(translate(with_cell(cell), "a.xlsx"))["B1"].value == "ON GO"


def test_a_cell_that_points_at_no_string_is_refused():
    with pytest.raises(DocumentError, match="XLSX is damaged"):
        read(with_cell('<c t="s"><v>9</v></c>'), "a.xlsx")
