import struct
import zipfile

import pytest

from tests.translation.documents.files import line, paragraph, pdf_file, unzipped, word_file, zipped
from translation.documents import MAX_BYTES, MAX_CHARACTERS, DocumentError, read

WORD = word_file(paragraph("Go home."))
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
CUE = "1\n00:00:01,000 --> 00:00:02,000\nGo\n\n"


def xliff(source, prolog=""):
    return f"{prolog}<xliff><file><trans-unit><source>{source}</source></trans-unit></file></xliff>"


def with_entry(offset, value):
    """WORD with one field changed in its archive's directory."""
    start = WORD.rindex(b"PK\x01\x02") + offset
    return WORD[:start] + value + WORD[start + len(value) :]


CASES = {
    "unknown extension": ("a.odt", lambda: WORD, r"\.odt files are not supported.*\.docx"),
    "no extension": ("a", lambda: "Go", "without an extension"),
    "empty": ("a.txt", lambda: "", "empty"),
    "only code": ("a.md", lambda: "    code", "no text to translate.*1 code block"),
    "too many bytes": ("a.txt", lambda: bytes(MAX_BYTES + 1), "limit of 20 MB"),
    "too much text": ("a.txt", lambda: "a" * (MAX_CHARACTERS + 1), "2,000,000 characters"),
    "too much text in docx": (
        "a.docx",
        lambda: word_file(paragraph("a" * (MAX_CHARACTERS + 1))),
        "2,000,000 characters",
    ),
    "too many tags": ("a.html", lambda: "<br>" * 400_001, "400,000 tags"),
    "binary": ("a.txt", lambda: bytes(range(128)), "not plain text"),
    "stray byte": ("a.txt", lambda: "“Go”\n".encode() + b"\xe9", "Line 2 is not UTF-8"),
    "docx as text": ("a.txt", lambda: WORD, "named .txt, but it is a DOCX"),
    "pdf as docx": ("a.docx", lambda: pdf_file(""), "named .docx, but it is a PDF"),
    "text as docx": ("a.docx", lambda: "Go", "not a Word document"),
    "zip as docx": ("a.docx", lambda: zipped({"a": "b"}), "not a Word document"),
    "doc as docx": ("a.docx", lambda: OFFICE + "WordDocument".encode("utf-16-le"), "old Word"),
    "docx as pptx": ("a.pptx", lambda: WORD, "not a PowerPoint presentation"),
    "docx as xlsx": ("a.xlsx", lambda: WORD, "not an Excel workbook"),
    "xls as xlsx": ("a.xlsx", lambda: OFFICE + "Workbook".encode("utf-16-le"), "old Excel"),
    "locked pptx": ("a.pptx", lambda: OFFICE, "password"),
    "xlsx bomb": ("a.xlsx", lambda: with_entry(24, struct.pack("<I", 10**9)), "when unpacked"),
    "text as pdf": ("a.pdf", lambda: "Go", "not a PDF"),
    "text as srt": ("a.srt", lambda: "Go", "not an SRT"),
    "xml as xliff": ("a.xlf", lambda: "<tmx/>", "not XLIFF"),
    "french xliff": ("a.xlf", lambda: '<xliff version="2.0" srcLang="fr"/>', "not English"),
    "cut docx": ("a.docx", lambda: WORD[:-40], "damaged"),
    "cut xliff": ("a.xlf", lambda: xliff("Go")[:-9], "damaged"),
    "cut pdf": ("a.pdf", lambda: pdf_file(line("Go", 700))[:60], "damaged"),
    "cut html": ("a.html", lambda: "<p>Go\n<a href='", "line 2 is never closed"),
    "bad timing": ("a.srt", lambda: CUE + "2\n00:0x:03,000 --> 00:00:04,000\nNo", "after cue 1"),
    "locked docx": ("a.docx", lambda: OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "locked zip": ("a.docx", lambda: with_entry(8, b"\1\0"), "password"),
    "locked pdf": ("a.pdf", lambda: pdf_file(line("Go", 700), trailer=LOCK), "password"),
    "scan": ("a.pdf", lambda: pdf_file("BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"), "scan.*OCR"),
    "zip bomb": (
        "a.docx",
        lambda: with_entry(24, struct.pack("<I", 10**9)),
        "200 MB when unpacked",
    ),
    "false size": ("a.docx", lambda: with_entry(24, struct.pack("<I", 10)), "damaged"),
    "unbounded packing": ("a.docx", lambda: zipped(unzipped(WORD), zipfile.ZIP_BZIP2), "damaged"),
    "laughs": (
        "a.xlf",
        lambda: xliff("&e9;", f'<!DOCTYPE x [<!ENTITY e0 "ha">{LAUGHS}]>'),
        "entities",
    ),
    "entity in docx": (
        "a.docx",
        lambda: word_file(paragraph("&e;"), '<!DOCTYPE x [<!ENTITY e "ha">]>'),
        "entities",
    ),
    "entity in html": ("a.html", lambda: '<!DOCTYPE x [<!ENTITY e "ha">]><p>&e;', "entities"),
    "deep html": ("a.html", lambda: "<div>" * 5000 + "Go", "nested"),
    "deep markdown": ("a.md", lambda: ">" * 5000 + " Go", "nested"),
    "deep xliff": ("a.xlf", lambda: xliff("<g>" * 150 + "Go" + "</g>" * 150), "nested"),
    "deep docx": ("a.docx", lambda: word_file("<w:tbl>" * 5000 + "</w:tbl>" * 5000), "nested"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_bad_file_is_refused_with_its_reason(case):
    name, make, reason = CASES[case]
    data = make()
    with pytest.raises(DocumentError, match=reason):
        read(data.encode() if isinstance(data, str) else data, name)


def test_an_entity_cannot_read_a_file(tmp_path):
    (tmp_path / "private").write_text("The combination")
    prolog = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    with pytest.raises(DocumentError, match="entities") as refusal:
        read(xliff("Go &e;", prolog).encode("utf-16"), "a.xlf")
    assert "combination" not in str(refusal.value)
