import pytest

from tests.translation.documents.files import line, opened, pdf_file, select, sentences, translate
from translation.documents import read


def margins(number):
    return line("Annual plan", 760, size=9) + line(f"Page {number}", 30, size=9)


@pytest.fixture(scope="module")
def report():
    rows = [("Country", "Tons"), ("Chad", "12")]
    return pdf_file(
        margins(1)
        + line("Food aid", 690, size=18, font="Helvetica-Bold")
        + line("The convoy left the port on Monday and crossed the long inter-", 660)
        + line("national bridge before the rain. It carried rice for the camps of", 647)
        + line("UNRWA in the north.", 634)
        + line("• Rice came first", 610)
        + line("• Oil came later", 597)
        + "".join(
            line(left, 560 - 20 * n) + line(right, 560 - 20 * n, x=300)
            for n, (left, right) in enumerate(rows)
        )
        + line("ls -l", 500, font="Courier")
        + line("The second convoy waited at the border for a permit from the", 120),
        margins(2) + line("Ministry of Trade.", 690),
        "0 0 100 100 re f",
        extra="/Annots[<</Subtype/Link/Rect[70 630 114 645]/A<</S/URI/URI(https://a.example)>>>>]",
    )


def test_lines_columns_and_pages_do_not_cut_sentences(report):
    assert sentences(report, "a.pdf") == [
        "Food aid",
        "The convoy left the port on Monday and crossed the long international bridge "
        "before the rain.",
        "It carried rice for the camps of UNRWA in the north.",
        "Rice came first",
        "Oil came later",
        "Country",
        "Tons",
        "Chad",
        "The second convoy waited at the border for a permit from the Ministry of Trade.",
        "Annual plan",
        "Page [X1X]",
    ]


def test_a_pdf_comes_back_as_docx_with_its_structure(report):
    result = translate(report, "a.pdf", str.upper)
    document = opened(result)
    styles = {paragraph.text: paragraph.style.name for paragraph in document.paragraphs}
    assert [styles[text] for text in ("FOOD AID", "OIL CAME LATER", "ls -l")] == [
        "Heading 1",
        "List Bullet",
        "macro",
    ]
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [
        ["COUNTRY", "TONS"],
        ["CHAD", "12"],
    ]
    assert [(a.text, a.url) for p in document.paragraphs for a in p.hyperlinks] == [
        ("UNRWA", "https://a.example")
    ]
    assert select(result, "//w:fldSimple/@w:instr", "footer1") == ["PAGE"]


def test_a_page_without_text_is_named(report):
    document = read(report, "plan.pdf")
    assert document.output_name("ar") == "plan.ar.docx"
    assert "Left out: 1 page with no text layer (3)." in document.left


def test_the_dots_of_a_table_of_contents_are_not_translated():
    contents = pdf_file(line("Next steps .............. 4", 600))
    assert opened(translate(contents, "a.pdf")).paragraphs[0].text == "STEPS NEXT\t4"


@pytest.mark.parametrize("size", [11, 18])
def test_headings_that_differ_in_a_digit_are_no_running_heads(size):
    pages = (
        line(f"Chapter {n}", 740, size=size) + line("It rains.", 600) + line(f"Plan | {n}", 30)
        for n in (1, 2, 3)
    )
    assert sentences(pdf_file(*pages), "a.pdf") == [
        *(text for n in (1, 2, 3) for text in (f"Chapter {n}", "It rains.")),
        "Plan | [X1X]",
    ]


def test_a_table_with_tight_columns_keeps_its_cells():
    rows = [
        ["Country", "Main export", "Tons"],
        ["Saudi Arabia", "Crude oil", "1,250"],
        ["Chad", "Cotton, cattle", "12"],
        ["New Zealand", "Milk", "340"],
    ]
    page = "".join(
        line(cell, 600 - 14 * n, x=x)
        for n, row in enumerate(rows)
        for cell, x in zip(row, (72, 140, 210), strict=True)
    )
    [table] = opened(translate(pdf_file(page), "a.pdf", {})).tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == rows
