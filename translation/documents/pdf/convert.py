"""The program that turns a PDF on standard input into a line of JSON and a DOCX."""

import json
import re
import resource
import sys
from contextlib import suppress

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from translation.documents import limits
from translation.documents.limits import DocumentError
from translation.documents.pdf.columns import split_columns
from translation.documents.pdf.layout import Page
from translation.documents.pdf.lines import read_lines
from translation.documents.pdf.writer import Writer
from translation.documents.runs import count

MAX_MEMORY_BYTES = 1 << 30
_SCANNED = (
    "This PDF has no text layer: it is a scan, and its pages are pictures. "
    "Run it through text recognition (OCR) first, or use its original."
)


def main() -> None:
    # Not every system lets a process bound its address space.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        pages, left = _read(sys.stdin.buffer.read())
        old = "--old" in sys.argv
        if not old:
            pages = [Page(page.height, split_columns(page.lines)) for page in pages]
        converted = Writer(pages, old).write()
    except DocumentError as error:
        left, converted = [str(error)], b""
    sys.stdout.buffer.write(json.dumps(left).encode() + b"\n" + converted)


def _read(data: bytes) -> tuple[list[Page], list[str]]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise DocumentError(limits.PASSWORD) from error
        raise DocumentError("This PDF is damaged or incomplete. Export it again.") from error
    limits.check(len(document), limits.MAX_PAGES, "pages")
    pages, scans, pictures, characters = [], [], 0, 0
    for number, page in enumerate(document, 1):
        text = page.get_textpage()
        limits.check_characters(characters := characters + text.count_chars())
        lines = read_lines(document, page, text)
        images = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        pictures += images
        if not lines and (images or raw.FPDFPage_CountObjects(page)):
            scans.append(str(number))
        pages.append(Page(max(page.get_height(), 1), lines))
        page.close()
    whole = "".join(line.text for page in pages for line in page.lines)
    if not any(map(str.isalpha, whole)):
        raise DocumentError(_SCANNED)
    if len(re.findall("[\x00\x01\x03-\x1f\ue000-\uf8ff\ufffd]", whole)) > len(whole) / 5:
        raise DocumentError("This PDF's fonts do not say which letters they draw. Run OCR on it.")
    left = ["The PDF comes back as DOCX, without its page layout, drawings, forms and comments."]
    if pictures:
        left.append(f"Left out: {count(pictures, 'picture')}.")
    if scans:
        listed = ", ".join(scans[:30]) + ", …" * (len(scans) > 30)
        left.append(f"Left out: {count(len(scans), 'page')} with no text layer ({listed}).")
    return pages, left
