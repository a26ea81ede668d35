"""A list of abbreviations, as a Word file of its own or at the end of a translated document."""

import io
import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt
from docx.text.paragraph import Paragraph

from translation.core.languages import Language
from translation.documents.fitting import clean

#: The short form, the English, and the translation.
Row = tuple[str, str, str]

WORD_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
#: The heading and the names of the columns. Other languages get the English ones.
_LABELS = {
    "ar": ("قائمة المختصرات", ("المختصر", "بالإنجليزية", "بالعربية")),
    "fr": ("Liste des abréviations", ("Abréviation", "En anglais", "En français")),
}
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&]")


def _labels(language: Language) -> tuple[str, Row]:
    english = "List of abbreviations", ("Abbreviation", "English", language.name)
    return _LABELS.get(language.code.partition("-")[0], english)


def _write(paragraph: Paragraph, text: str, *, rtl: bool, bold: bool = False) -> None:
    run = paragraph.add_run(clean(text))
    run.font.bold = run.font.cs_bold = bold or None
    run.font.rtl = rtl or None
    if rtl:
        properties: Any = paragraph._p.get_or_add_pPr()
        properties.append(OxmlElement("w:bidi"))


def word(rows: Sequence[Row], language: Language, data: bytes = b"") -> bytes:
    """On a new last page of the file in `data`, or else as a new file."""
    document, (title, names) = docx.Document(io.BytesIO(data) if data else None), _labels(language)
    if not data:
        document.core_properties.author = document.core_properties.comments = ""
    heading = document.add_paragraph()
    heading.paragraph_format.page_break_before = bool(data)
    _write(heading, title, rtl=language.rtl, bold=True)
    heading.runs[0].font.size = Pt(14)
    table: Any = document._body.add_table(0, 3, Cm(15))
    # Borders of its own, since the document may have no style for tables.
    borders = OxmlElement("w:tblBorders")
    for side in ("top", "bottom", "insideH"):
        borders.append(OxmlElement(f"w:{side}", {qn("w:val"): "single", qn("w:sz"): "4"}))
    table._tbl.tblPr.insert(1, borders)
    if language.rtl:
        table._tbl.tblPr.insert(0, OxmlElement("w:bidiVisual"))
    for row in (names, *rows):
        for column, (cell, text) in enumerate(zip(table.add_row().cells, row, strict=True)):
            rtl = language.rtl and (row is names or column == 2)
            if language.rtl and not rtl:
                cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
            _write(cell.paragraphs[0], text, rtl=rtl, bold=row is names)
    document.add_paragraph()
    document.save(output := io.BytesIO())
    return output.getvalue()


def _plain(rows: Sequence[Row], language: Language, data: bytes) -> bytes:
    lines = ("\t".join(filter(None, row)) for row in rows)
    return _appended(data, [_labels(language)[0], "", *lines])


def _markdown(rows: Sequence[Row], language: Language, data: bytes) -> bytes:
    title, names = _labels(language)
    cells = ([_MARKDOWN_SIGNS.sub(r"\\\g<0>", c) for c in r] for r in (names, ("---",) * 3, *rows))
    return _appended(data, [f"## {title}", "", *(f"| {' | '.join(row)} |" for row in cells)])


def _appended(data: bytes, lines: Sequence[str]) -> bytes:
    newline = "\r\n" if b"\r\n" in data else "\n"
    return data.rstrip() + newline.join(["", "", *lines, ""]).encode()


def _html(rows: Sequence[Row], language: Language, data: bytes) -> bytes:
    title, names = _labels(language)
    lines = [
        f"<tr>{''.join(f'<{tag}><bdi>{escape(cell)}</bdi></{tag}>' for cell in row)}</tr>"
        for tag, row in (("th", names), *(("td", row) for row in rows))
    ]
    about = f'lang="{escape(language.code)}" dir="{"rtl" if language.rtl else "ltr"}"'
    section = "\n".join(
        [f"<section {about}><h2>{title}</h2><table>", *lines, "</table></section>\n"]
    )
    end = max((m.start() for m in re.finditer(rb"(?i)</body\s*>", data)), default=len(data))
    return data[:end] + section.encode() + data[end:]


#: By the extension of the translated file, how the list is added to it.
PLACERS: dict[str, Callable[[Sequence[Row], Language, bytes], bytes]] = {
    ".docx": word,
    ".txt": _plain,
    **dict.fromkeys((".md", ".markdown"), _markdown),
    **dict.fromkeys((".html", ".htm"), _html),
}
