"""Builds files for the tests, and puts translations into them as a job would."""

import io
import zipfile
import zlib

import docx
from lxml import etree

from expansion.core.sentences import split_sentences
from translation.core import languages
from translation.documents import TranslatedSentence, read

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = {
    "w": W,
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
}
XMLNS = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())


def sentences(data, name):
    text = read(data.encode() if isinstance(data, str) else data, name).text
    return [text[span.start : span.end] for span in split_sentences(text)]


def backwards(text):
    """A translation that moves every word: `The cat sat.` is `SAT CAT THE.`"""
    return " ".join(reversed(text.rstrip(".").upper().split())) + "." * text.endswith(".")


def translate(data, name, translator=backwards, code="fr"):
    """`translator` is a function or a table. What a table lacks is left out."""
    document = read(data.encode() if isinstance(data, str) else data, name)
    look_up = translator.get if isinstance(translator, dict) else translator
    done = [
        TranslatedSentence(
            span.start,
            span.end,
            translation,
            {s: look_up(s) for s in document.stretches(span.start, span.end) if look_up(s)},
        )
        for span in split_sentences(document.text)
        if (translation := look_up(document.text[span.start : span.end]))
    ]
    written = document.write(done, languages.get(code))
    return written.decode() if isinstance(data, str) else written


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(c if c.startswith('<') else run(c) for c in content)}</w:p>"


def word_file(body, prolog="", **stories):
    """A small DOCX. Each further part is given as `footer=content`."""
    roots = {"document": "document", "header": "hdr", "footer": "ftr"}
    parts, types = {}, ""
    for name, content in {"document": f"<w:body>{body}</w:body>", **stories}.items():
        root, kind = roots.get(name, name), "document.main" if name == "document" else name
        parts[f"word/{name}.xml"] = f"{prolog}<w:{root} {XMLNS}>{content}</w:{root}>"
        types += (
            f'<Override PartName="/word/{name}.xml" ContentType="application/'
            f'vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"/>'
        )
    return zipped({"[Content_Types].xml": f"<Types>{types}</Types>", **parts})


def select(data, path, part="document"):
    return etree.fromstring(unzipped(data)[f"word/{part}.xml"]).xpath(path, namespaces=NAMESPACES)


def saved(document):
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def opened(data):
    return docx.Document(io.BytesIO(data))


def line(text, y, x=72, size=11, font="Helvetica"):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n"


def pdf_file(*pages, extra="", trailer=""):
    """Each page is its drawing instructions, as text or already compressed."""
    fonts = "".join(
        f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for name in ("Helvetica", "Helvetica-Bold", "Courier")
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
    ]
    for n, page in enumerate(pages):
        stream = zlib.compress(page.encode("cp1252")) if isinstance(page, str) else page
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {4 + 2 * n} 0 R"
            f"/Resources<</Font<<{fonts}>>>>{extra}>>".encode(),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (len(stream), stream),
        ]
    data, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    size = len(objects) + 1
    ending = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {size}\n{table}{ending}".encode()
