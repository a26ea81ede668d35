"""What a file says about its own abbreviations must reach the expander, in every format."""

import pytest

from expansion.core.expander import Expander
from expansion.core.glossary import MemoryGlossary
from tests.expansion.core.small import entry
from tests.translation.documents.files import line, paragraph, pdf_file, run, word_file
from translation.documents import read

ROWS = {
    "IRA": "Irrigation Research Agency",
    "MSF": "Doctors Without Borders",
    "PLO": "Pump Licensing Office",
}
BODY = "The IRA and MSF wrote to the PLO."


def each(pattern):
    return "".join(pattern.format(*row) for row in ROWS.items())


def cell(text):
    return f"<w:tc>{paragraph(run(text))}</w:tc>"


def word():
    table = each(f"<w:tr>{cell('{}')}{cell('{}')}</w:tr>")
    return word_file(f"{paragraph(run('Acronyms'))}<w:tbl>{table}</w:tbl>{paragraph(run(BODY))}")


def pdf(step):
    rows = (
        line(short, 670 - step * n) + line(long, 670 - step * n, x=150)
        for n, (short, long) in enumerate(ROWS.items())
    )
    return pdf_file(line("Abbreviations", 700, size=16) + "".join(rows) + line(BODY, 500))


LISTS = {
    "table.docx": word,
    "tight.pdf": lambda: pdf(13),
    "loose.pdf": lambda: pdf(24),
    "columns.txt": lambda: f"Abbreviations\n\n{each('{}    {}' + chr(10))}\n{BODY}",
    "table.md": lambda: f"| Acronym | Meaning |\n|-|-|\n{each('| {} | {} |' + chr(10))}\n{BODY}",
    "table.html": lambda: f"<h2>Acronyms</h2><table>{each('<tr><th>{}<td>{}')}</table><p>{BODY}",
    "terms.html": lambda: f"<p>{BODY}<h2>Acronyms</h2><dl>{each('<dt>{}</dt><dd>{}</dd>')}</dl>",
}
ABBR = each('<abbr title="{1}">{0}</abbr> wrote. ')
MARKUP = {
    "abbr.html": f"<p>{ABBR}</p>",
    "abbr.md": ABBR,
    "lines.md": BODY + "\n\n" + each("*[{}]: {}\n"),
}


@pytest.fixture
def analyse(tmp_path):
    expander = Expander(MemoryGlossary([entry("IRA", "Irish Republican Army")]), tmp_path)

    def of(data, name):
        document = read(data if isinstance(data, bytes) else data.encode(), name)
        return expander.expand(document.text, context=document.context)

    return of


def meanings(analysis):
    return [(r.mention.text, r.expansion and r.expansion.text) for r in analysis.readings]


@pytest.mark.parametrize("name", LISTS)
def test_a_list_defines_its_rows_and_keeps_their_short_forms(analyse, name):
    analysis = analyse(LISTS[name](), name)
    assert meanings(analysis) == list(ROWS.items())
    assert {row.abbreviation: row.expansion for row in analysis.listed} == ROWS
    assert all({row.short, row.long} <= set(analysis.sentences) for row in analysis.listed)


@pytest.mark.parametrize("name", MARKUP)
def test_markup_defines(analyse, name):
    assert meanings(analyse(MARKUP[name], name)) == list(ROWS.items())


def test_a_subscript_belongs_to_its_formula(analyse):
    lowered = run("2", '<w:vertAlign w:val="subscript"/>')
    files = {
        "gas.docx": word_file(paragraph(run("It emits NO"), lowered, run("."))),
        "gas.html": "<p>It emits NO<sub>2</sub>.</p>",
        "gas.md": "It emits NO<sub>2</sub>.",
    }
    for name, data in files.items():
        assert meanings(analyse(data, name)) == [("NO2", "nitrogen dioxide")]
