"""The formats by extension, and the refusal of a file that is not what its name says."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from translation.documents import html, markdown, pdf, plain, po, xliff
from translation.documents.bilingual import XLIFF_MEDIA_TYPE
from translation.documents.limits import DocumentError
from translation.documents.office import sheets, slides, word
from translation.documents.runs import Parsed
from translation.documents.subtitles import srt, webvtt


@dataclass(frozen=True)
class Format:
    parse: Callable[[bytes], Parsed]
    media_type: str
    #: For a format that comes back as another: what makes that one, and says what was left.
    convert: Callable[[bytes, bool], tuple[bytes, list[str]]] | None = None
    output_extension: str = ""
    #: Reads a file as version 0.1 did, where that gave another text. Its stored jobs need this.
    parse_old: Callable[[bytes], Parsed] | None = None
    #: A file can hold translations beside its English.
    bilingual: bool = False


_HTML = Format(html.parse, "text/html; charset=utf-8", parse_old=partial(html.parse, old=True))
_MARKDOWN = Format(
    markdown.parse, "text/markdown; charset=utf-8", parse_old=partial(markdown.parse, old=True)
)
_XLIFF = Format(
    xliff.parse, XLIFF_MEDIA_TYPE, parse_old=partial(xliff.parse, old=True), bilingual=True
)
_FORMATS = {
    ".txt": Format(
        plain.parse, "text/plain; charset=utf-8", parse_old=partial(plain.parse, old=True)
    ),
    ".md": _MARKDOWN,
    ".markdown": _MARKDOWN,
    ".html": _HTML,
    ".htm": _HTML,
    ".docx": Format(word.parse, word.MEDIA_TYPE),
    ".pptx": Format(slides.parse, slides.MEDIA_TYPE),
    ".xlsx": Format(sheets.parse, sheets.MEDIA_TYPE),
    ".srt": Format(
        srt.parse, "application/x-subrip; charset=utf-8", parse_old=partial(srt.parse, old=True)
    ),
    ".vtt": Format(webvtt.parse, "text/vtt; charset=utf-8"),
    **dict.fromkeys(
        (".po", ".pot"), Format(po.parse, po.MEDIA_TYPE, output_extension=".po", bilingual=True)
    ),
    **dict.fromkeys((".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), _XLIFF),
    ".pdf": Format(word.parse, word.MEDIA_TYPE, pdf.to_docx, ".docx"),
}
EXTENSIONS = tuple(_FORMATS)
BILINGUAL_EXTENSIONS = tuple(name for name, kind in _FORMATS.items() if kind.bilingual)

_OFFICE = (".docx", ".pptx", ".xlsx")
#: How files begin, what they are then, and the extensions that may begin so.
_SIGNATURES = (
    (re.compile(rb"%PDF-\d"), "a PDF", (".pdf",)),
    (re.compile(rb"PK\x03\x04"), "a DOCX, PPTX, XLSX or another zip archive", _OFFICE),
    (re.compile(rb"\xd0\xcf\x11\xe0"), "an old or password-protected Office file", _OFFICE),
    (re.compile(rb"\{\\rtf"), "RTF", ()),
    (re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"), "a picture", ()),
)


def format_of(data: bytes, extension: str) -> Format:
    supported = f"These can be translated: {', '.join(EXTENSIONS)}."
    if extension not in _FORMATS:
        kind = f"{extension[:20]} files" if extension else "Files without an extension"
        raise DocumentError(f"{kind} are not supported. {supported}")
    for signature, what, fitting in _SIGNATURES:
        if extension not in fitting and signature.match(data):
            raise DocumentError(
                f"This file is named {extension}, but it is {what}. Give it the right extension, "
                f"or save it in another format. {supported}"
            )
    return _FORMATS[extension]
