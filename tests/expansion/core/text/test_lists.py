import pytest

from expansion.core.text.definitions import find_definitions
from tests.expansion.core.text.support import mentions_of

IRA, PLO, MSF = "Irrigation Research Agency", "Pump Licensing Office", "Doctors Without Borders"
ROWS = [("IRA", IRA), ("MSF", MSF), ("PLO", PLO)]
LAYOUTS = {
    "spaces": "{}    {}\n",
    "two spaces": "{}  {}\r\n",
    "one space": "{} {}\n",
    "tab": "{}\t{}\n",
    "colon": "{}: {}.\n",
    "bold bullets": "- **{}** – {}\n",
    "dots": "{} ........ {}\n",
    "Markdown table": "| {} | {} | a note |\n",
    "cells": "{}\n\n{}\n\n",
    "cells with a dash": "{}\n\n- {}\n\n",
    "cells, reversed": "{1}\n\n{0}\n\n",
    "columns, reversed": "{1}    {0}\n",
    "three cells": "{}\n\n{}\n\nFounded long ago\n\n",
}
BODY = "\nSUMMARY\n\nThe IRA wrote to the PLO.\n\nWASH\n\nWells were dug in the north."


def listed(text):
    rows = [d for d in find_definitions(text) if d.listed]
    assert all(text[d.short.start : d.short.end].startswith(d.abbreviation) for d in rows)
    return [(d.abbreviation, d.expansion) for d in rows]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_under_a_heading_every_row_counts_and_without_one_those_that_spell(layout):
    rows = "".join(LAYOUTS[layout].format(*row) for row in ROWS)
    assert listed(f"List of abbreviations\n\n{rows}{BODY}") == ROWS
    if layout != "one space":
        assert listed(f"Partners\n\n{rows}{BODY}") == [ROWS[0], ROWS[2]]


@pytest.mark.parametrize(
    "text",
    [
        f"**Abbreviations:** IRA, {IRA}; MSF, {MSF}; PLO, {PLO}.",
        f"Acronyms\nIRA   {IRA}     MSF   {MSF}\nPLO   {PLO}",
        f"Acronyms\n\nIRA\n: {IRA}\n\nMSF\n: {MSF}\n\nPLO\n: {PLO}",
    ],
)
def test_rows_may_share_a_line_or_take_two(text):
    assert listed(text) == ROWS


def test_a_short_form_may_be_a_word_or_a_currency():
    rows = [("SAFE", "fuel programme"), ("US$", "United States dollar"), ("PLO", PLO)]
    assert (
        listed("\n\n".join(["Acronyms", *map("\n\n".join, rows), "SUMMARY", "Main facts"])) == rows
    )


@pytest.mark.parametrize(
    "heading",
    [
        "ACRONYMS AND ABBREVIATIONS\n\n",
        "## Annex 2. Abbreviations used in this report\n\n",
        "Symbols and abbreviations:\n",
        "The following abbreviations are used:\n\n",
        "| Acronym | Meaning |\n|---|---|\n",
        "Glossary\n\nTerm\n\nFull name\n\n",
        "Abbreviations\n\nM\n\n",
    ],
)
def test_headings_as_people_write_them(heading):
    assert listed(f"{heading}MSF    {MSF}\n\nMSF came.") == [("MSF", MSF)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("NGOs   non-governmental organizations", ("NGO", "non-governmental organizations")),
        ("bbl    barrel", ("bbl", "barrel")),
        ("IRA    Irrigation Research\n       Agency", ("IRA", IRA)),
        ("IRA    Irrigation Research Agency (Nile basin)", ("IRA", IRA)),
        ("IRA: Irrigation Research Agency. It runs the canals.", ("IRA", IRA)),
    ],
)
def test_a_row_may_be_plural_wrapped_or_followed_by_a_remark(rows, expected):
    assert listed(f"Abbreviations\n\n{rows}\n\nWe met.") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Contents\n\nAcronyms\n\nExecutive summary\n\nWASH\n\nHealth and nutrition",
        "Agency\n\nBudget\n\nWFP\n\nRome office\n\nFAO\n\nNairobi office",
        "Abbreviations\n\nWHO experts met in Geneva to agree on them.",
        "WFP\n\nWorld Food Programme\n\nAnnual report",
    ],
)
def test_other_tables_and_headings_are_no_list(text):
    assert listed(text) == []


@pytest.mark.parametrize(
    "text",
    [
        f"MSF came.\n\n*[MSF]: {MSF}\n",
        f'<p><abbr class="x" title="{MSF}">MSF</abbr> came.</p>',
    ],
)
def test_markup_that_defines(text):
    assert [(d.abbreviation, d.expansion) for d in find_definitions(text)] == [("MSF", MSF)]


@pytest.mark.parametrize(
    "citation", [" [12]", "[3, 5–7]", " [1][2]", "¹²", "[X1X]", " (Amin et al., 2019)"]
)
def test_a_citation_is_no_part_of_the_name(citation):
    text = f"We used the Rural Access Score{citation} (RAS) there."
    [found] = find_definitions(text)
    assert found.expansion == text[found.long.start : found.long.end] == "Rural Access Score"


def test_ligatures_and_line_end_hyphens_read_like_clean_text():
    text = (
        "The Ofﬁce of Flood Relief (OFR), the Inter-\nnational Dam Council (IDC) and a non-\n"
        "governmental organization (NGO) fought COVID-\n19."
    )
    found = find_definitions(text)
    assert [d.expansion for d in found] == [
        "Office of Flood Relief",
        "International Dam Council",
        "non-governmental organization",
    ]
    assert text[found[1].long.start : found[1].long.end] == "Inter-\nnational Dam Council"
    assert [(m.text, m.abbreviation) for m in mentions_of(text)][2:] == [
        ("NGO", "NGO"),
        ("COVID-\n19", "COVID-19"),
    ]
