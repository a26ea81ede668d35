"""In every format, each piece of text is translated, kept on purpose, or named in the result.

The files are written with three kinds of made-up word. `Do…` must be translated, `Keep…` is code
or a name and must stay, and `Name…` must stay while a note speaks of it.
"""

import re

import openpyxl
import pptx
import pytest
from openpyxl.comments import Comment

from tests.translation.documents import files
from tests.translation.documents.files import line, paragraph, run
from tests.translation.documents.test_text_formats import cues
from tests.translation.documents.test_word import field, text_box
from tests.translation.documents.test_xliff import first, unit
from translation.documents import EXTENSIONS, read


def word():
    body = paragraph(
        "Doa ", run("Dob ", "<w:b/>"), field("AUTHOR", "Namea"), text_box(paragraph("Doc"))
    )
    body += paragraph(field('IF 1 = 1 "Nameb"', "Nameb"), run("Namec", "<w:vanish/>"))
    body += f"<w:tbl><w:tr><w:tc>{paragraph('Dod')}</w:tc></w:tr></w:tbl>"
    return files.word_file(body, footer=paragraph("Doe"), comments=paragraph("Dof"))


def slides():
    made = pptx.Presentation()
    slide = made.slides.add_slide(made.slide_layouts[1])
    slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = "Doa\vDob", "Doc"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Dod\tDoe"
    slide.shapes.add_table(1, 1, 0, 0, 9, 9).table.cell(0, 0).text = "Dof"
    slide.shapes.title._element.nvSpPr.cNvPr.set("descr", "Dog")
    return files.saved(made)


def sheets():
    made = openpyxl.Workbook()
    sheet = made.active
    sheet.append(["Doa {Keepa}", "Nameb", '=IF(B1="Nameb",1,0)'])
    sheet.title, sheet.oddHeader.left.text, sheet["A1"].comment = (
        "Namea",
        "Namec",
        Comment("Dob", ""),
    )
    made.create_sheet()["C9"] = "Doc"
    return files.saved(made)


def pdf():
    return files.pdf_file(
        *(
            line("Doa", 770, size=9) + line(f"Do{letter} {n}", 730, size=16) + line("Doz.", 600)
            for n, letter in enumerate("bbc", 1)
        )
    )


MARKDOWN = (
    '---\na: Namea\n---\n# Doa\n\n[Dob](Keepa "Doc") `Keepb` ![Dod](a)\n\n'
    '!!! note "Doe"\n    Dof\n\n'
    "|Dog|\n|-|\n|Doh|\n\n```\nNameb\n```\n\n[^1]: Doi\n\n<p title=Doj>Dok</p>\n"
)
HTML = (
    "<title>Doa</title><script>Keepa</script><p title=Dob>Doc <code>Keepb</code> <b>Dod</b><br>Doe"
    "<pre>Namea</pre><p translate=no>Nameb</p><textarea>Namec</textarea><svg><text>Dof</text></svg>"
    "<input type=submit name=a value=Named><input placeholder=Dog><noscript>Doh</noscript>"
)
XLIFF = first(
    unit("Doa <g id='1'>Dob</g> {Keepa}<ph id='2'><sub>Namea</sub></ph>")
    + unit("{n, plural, one {Doc} other {Dod}}")
    + f"<group translate='no'>{unit('Nameb')}</group>"
)
VTT = "WEBVTT\n\nNOTE Namea\n\nKeepa\n0:01.0 --> 0:02.0\n<v Keepb>Doa\n\n0:02.0 --> 0:03.0\nDob"
PO = '#. Keepa\nmsgid "Doa {Keepb}\\nDob"\nmsgid_plural "Doc"\nmsgstr[0] ""\nmsgstr[1] ""\n'
#: By its extensions: the file, and what the notes must speak of.
CASES = {
    ".txt": (lambda: "Doa\n\n 1. Dob\tDoc .......... Dod\n> Doe", []),
    ".md .markdown": (lambda: MARKDOWN, ["front matter", "code block"]),
    ".html .htm": (lambda: HTML, ["code block", "element", "text field", "button label"]),
    ".docx": (word, ["AUTHOR", "IF", "hidden"]),
    ".pptx": (slides, []),
    ".xlsx": (sheets, ["Namea", "Nameb", "header"]),
    ".srt": (lambda: cues("NAMEA: Doa <i>Dob</i>", "{\\Keepa}Doc\n- Dod"), ["NAMEA"]),
    ".vtt": (lambda: VTT, ["note"]),
    ".po .pot": (lambda: PO, []),
    ".xlf .xliff .sdlxliff .mqxliff .mxliff": (lambda: XLIFF, ["inline tag", "1 segment"]),
    ".pdf": (pdf, []),
}


def words(data, pattern):
    if data.startswith(b"PK"):
        data = b" ".join(files.unzipped(data).values())
    return set(re.findall(pattern, data.replace(b"\\n", b" ").decode(errors="replace")))


def test_every_format_has_a_case():
    assert set(" ".join(CASES).split()) == set(EXTENSIONS)


@pytest.mark.parametrize("code", ["fr", "ar"])
@pytest.mark.parametrize("extensions", CASES)
def test_no_text_is_lost(extensions, code):
    make, notes = CASES[extensions]
    name, data = f"a{extensions.split()[0]}", make()
    data = data.encode() if isinstance(data, str) else data
    result = files.translate(data, name, lambda text: re.sub(r"\b(?=\w\w[a-z])", "Z", text), code)
    wanted = {"Doa", "Dob", "Doc", "Doz"} if name == "a.pdf" else words(data, r"\bDo[a-z]\b")
    assert words(result, r"\bZ(Do[a-z])\b") == wanted
    staying = r"\bZ?(?:Keep[a-d]|Name[a-d]|NAMEA)\b"
    assert words(result, staying) == words(data, staying)
    left = " ".join(read(data, name).left)
    assert [note for note in notes if note not in left] == []
