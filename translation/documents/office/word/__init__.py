"""DOCX. Only paragraphs and descriptions change; all else in the file is copied."""

import re
from collections.abc import Iterator
from copy import deepcopy

from translation.core.languages import Language
from translation.documents import bidi, limits
from translation.documents.limits import DocumentError
from translation.documents.office.package import DOCUMENT, Package
from translation.documents.office.places import untranslated
from translation.documents.office.word import direction
from translation.documents.office.word.code import Code
from translation.documents.office.word.paragraphs import (
    WORDED_FIELD,
    is_hidden,
    read_paragraph,
    write_paragraph,
)
from translation.documents.office.word.schema import VAL, W
from translation.documents.runs import Parsed, Run, Translated, count, has_letters, words_of
from translation.documents.safe_xml import Element, name_of

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
#: After the body, so that a running head does not take an abbreviation's first mention.
_STORIES = ("footnotes", "endnotes", "header", "footer", "comments")
_DESCRIPTIONS = {
    "docPr": ("title", "descr"),
    "textpath": ("string",),
    "hyperlink": (f"{W}tooltip",),
}
#: Fields that have words in their instruction.
_QUOTING_FIELD = re.compile(
    r"\s*(?:IF|XE|TC|QUOTE|FILLIN|MACROBUTTON|FORMDROPDOWN)\b", re.IGNORECASE
)
_FALLBACK = "{*}Fallback"


def parse(data: bytes) -> Parsed:
    package = Package(data, DOCUMENT)
    body = package.part(package.main())
    if body.tag != f"{W}document":
        raise DocumentError("This is Strict Open XML. Save it as an ordinary Word document.")
    roots = [body, *(r for s in _STORIES for r in package.parts(f"wordprocessingml.{s}"))]
    limits.check_characters(sum(len(t.text or "") for root in roots for t in root.iter(f"{W}t")))
    styles = package.parts("wordprocessingml.styles")
    code = Code(styles, roots[0])
    found = [place for root in roots for place in _places(root)]
    limits.check(len(found), limits.MAX_PIECES, "paragraphs")
    places = [(e, name) for e, name in found if name or not code.has_paragraph(e)]
    left = _left(package, roots, len(found) - len(places)) + _fields_left(roots)
    blocks = [
        [Run(" ".join(element.get(name, "").split()))] if name else read_paragraph(element, code)
        for element, name in places
    ]

    def write(translated: Translated, language: Language) -> bytes:
        # From the end, since a paragraph copies its links, whose descriptions come after it.
        for (element, name), old, new in reversed([*zip(places, blocks, translated, strict=True)]):
            if name:
                element.set(name, words_of(new) if new else element.get(name, ""))
                continue
            if new:
                write_paragraph(element, bidi.isolate(new) if language.rtl else new, language)
                _unbind(element)
            if language.rtl and new:
                direction.turn_paragraph(element)
            elif language.rtl and not has_letters(old):
                direction.turn_figures(element, words_of(old))
        for root in roots:
            if language.rtl:
                direction.turn_tables_and_sections(root)
            _copy_to_fallbacks(root)
        for root in styles if language.rtl else ():
            for properties in list(root.iter(f"{W}rPr")):
                direction.mirror_look(properties)
        return package.to_bytes()

    remarks = {e for root in package.parts("wordprocessingml.comments") for e in root.iter()}
    comments = {number for number, (element, _) in enumerate(places) if element in remarks}
    return Parsed(blocks, write, left, comments)


def _places(root: Element) -> Iterator[tuple[Element, str]]:
    """Paragraphs, and elements with the name of an attribute that holds words."""
    repeated = {element for _, fallback in _twin_boxes(root) for element in fallback.iter()}
    for element in root.iter(f"{W}p", *(f"{{*}}{name}" for name in _DESCRIPTIONS)):
        if element not in repeated:
            names = _DESCRIPTIONS.get(name_of(element))
            yield from ((element, n) for n in names or [""] if not n or element.get(n))


def _twin_boxes(root: Element) -> list[tuple[Element, Element]]:
    """Word stores each text box twice, the second time for older programs."""
    twins = []
    for fallback in root.iter(_FALLBACK):
        choice = fallback.getprevious()
        if choice is not None and next(fallback.iterancestors(f"{W}txbxContent"), None) is None:
            new, old = (list(e.iter(f"{W}txbxContent")) for e in (choice, fallback))
            twins += list(zip(new, old, strict=True)) if len(new) == len(old) else []
    return twins


def _copy_to_fallbacks(root: Element) -> None:
    for new, old in _twin_boxes(root):
        old[:] = [deepcopy(element) for element in new]


def _unbind(paragraph: Element) -> None:
    """Word fills a bound control, such as a cover's title, from the English properties again."""
    for control in (*paragraph.iterancestors(f"{W}sdt"), *paragraph.iter(f"{W}sdt")):
        properties = control[0]
        for binding in properties.findall(f"{W}dataBinding"):
            properties.remove(binding)


def _fields(root: Element) -> Iterator[tuple[str, str]]:
    """Each field's instruction, and the text that it shows."""
    begun: list[list[str]] = []
    for element in root.iter(f"{W}fldSimple", f"{W}fldChar", f"{W}instrText", f"{W}t"):
        name, kind = name_of(element), element.get(f"{W}fldCharType")
        if name == "fldSimple":
            yield element.get(f"{W}instr", ""), "".join(t.text or "" for t in element.iter(f"{W}t"))
        elif kind == "begin":
            begun.append(["", ""])
        elif kind == "end" and begun:
            instruction, shown = begun.pop()
            yield instruction, shown
        elif begun and len(begun[-1][name == "t"]) < 1000:
            begun[-1][name == "t"] += element.text or ""


def _fields_left(roots: list[Element]) -> list[str]:
    """Word works a field's text out again, so a translation of it would not last."""
    kinds = [
        instruction.split()[0].upper()[:20]
        for root in roots
        for instruction, shown in _fields(root)
        if instruction.strip()
        and not WORDED_FIELD.match(instruction)
        and (re.search(r"[^\W\d_]{2}", shown) or _QUOTING_FIELD.match(instruction))
    ]
    names = ", ".join(sorted(set(kinds))[:20])
    return [f"Not translated: the text of {count(len(kinds), 'field')} ({names})."] if kinds else []


def _left(package: Package, roots: list[Element], code: int) -> list[str]:
    def elements(*tags: str) -> list[Element]:
        return [element for root in roots for element in root.iter(*tags)]

    labels = {e.get(VAL, "") for r in package.parts("numbering") for e in r.iter(f"{W}lvlText")}
    hidden = {run.getparent() for run in elements(f"{W}r") if is_hidden(run)}
    kinds = {
        "chart": len(package.names("drawingml.chart")),
        "SmartArt diagram": len(package.names("drawingml.diagramData")),
        "picture": len(elements("{*}pic")),
        "embedded object": len(elements(f"{W}object", f"{W}altChunk")),
        "equation": len(elements("{*}oMath")),
        "tracked deletion": len(elements(f"{W}delText")),
        "drop-down list": len(elements(f"{W}dropDownList", f"{W}comboBox")),
        "automatic list label": sum(bool(re.search("[A-Za-z]{3}", label)) for label in labels),
        "hidden passage": len(hidden),
        "code paragraph": code,
    }
    return untranslated(kinds)
