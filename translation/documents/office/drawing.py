"""The paragraphs of slides, shapes, charts and SmartArt (DrawingML). A thing is an element."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy

from babel.core import get_global
from lxml import etree

from translation.core.languages import Language
from translation.documents import bidi
from translation.documents.office.looks import NOTE_NUMBER, Look, Styled, with_looks
from translation.documents.office.package import Package
from translation.documents.office.places import Place, attribute
from translation.documents.runs import (
    BREAK,
    HARD,
    TOKEN,
    Block,
    Run,
    Target,
    carve,
    count,
    has_letters,
    words_of,
)
from translation.documents.safe_xml import Element, name_of, sibling_tag

#: Attributes that cannot be seen, and so make no stretch of their own.
_UNSEEN = {"lang", "altLang", "dirty", "err", "noProof", "smtClean", "smtId", "bmk", "kern"}
_MIRRORED = {"l": "r", "r": "l"}
_TAB = re.compile(r"\t\s*")
#: Gives a paragraph's alignment where it states none itself.
Inherited = Callable[[Element], str]


def places(root: Element, inherited: Inherited = lambda paragraph: "l") -> Iterator[Place]:
    """A part's paragraphs, and the descriptions of its pictures."""
    for element in root.iter("{*}p", "{*}cNvPr"):
        if name_of(element) == "p":
            yield paragraph_place(element, inherited)
        else:
            yield from (attribute(element, n) for n in ("title", "descr") if element.get(n))


def embedded(package: Package, name: str) -> Iterator[Place]:
    """The titles of a part's charts, and its SmartArt, which is stored as data and as drawn."""
    for kind in ("chart", "diagramData", "diagramDrawing"):
        for part in package.related(name, kind).values():
            yield from places(package.part(part), lambda paragraph: "")


def charts_left(package: Package) -> list[str]:
    charts = len(package.names("drawingml.chart")) + len(package.names("chartex"))
    note = f"Not translated: the labels that come from the data of {count(charts, 'chart')}."
    return [note] if charts else []


def turn_tables(root: Element) -> None:
    for table in root.iter("{*}tbl"):
        if table.find("{*}tblPr") is None:
            table.insert(0, table.makeelement(sibling_tag(table, "tblPr")))
        table[0].set("rtl", "1")


def paragraph_place(paragraph: Element, inherited: Inherited) -> Place:
    runs = with_looks([item for element in _content(paragraph) for item in _styled(element)])

    def write(new: Target | None, language: Language) -> None:
        if new:
            _write(paragraph, bidi.isolate(new) if language.rtl else new, language)
        if language.rtl and runs and (new or not has_letters(runs)):
            # Figures line up with the rest, and a telephone number keeps its own direction.
            _turn(paragraph, inherited, bool(new) or not bidi.fragile(words_of(runs)))

    return Place(runs, write)


def _content(paragraph: Element) -> list[Element]:
    return [e for e in paragraph if name_of(e) not in ("pPr", "endParaRPr", "")]


def _styled(element: Element) -> Iterator[Styled]:
    if name_of(element) != "r":
        yield None, [Run(BREAK if name_of(element) == "br" else TOKEN, thing=element)]
        return
    look, text = _look(element.find("{*}rPr")), element.findtext("{*}t", "")
    lowered = element.find("{*}rPr[@baseline]") is not None and "-" in element[0].get(
        "baseline", ""
    )
    if look.script and not lowered and NOTE_NUMBER.fullmatch(text):
        yield None, [Run(TOKEN, thing=element)]
    elif text:
        yield look, list(carve(Run(text.replace("\n", " ")), _TAB, HARD))


def _look(properties: Element | None) -> Look:
    if properties is None:
        return Look((), None)
    own = (item for item in sorted(properties.items()) if item[0] not in _UNSEEN)
    inner = ((str(e.tag), *e.values()) for e in properties.iterdescendants())
    link = properties.find("{*}hlinkClick") is not None
    return Look(
        (*own, *inner), properties, link, properties.get("baseline", "0") not in ("0", "0%")
    )


def _write(paragraph: Element, runs: Block, language: Language) -> None:
    content: list[Element] = []
    for run in runs:
        if isinstance(run.thing, Element):
            content.append(run.thing)
            continue
        text = run.text if run.thing is None else run.thing
        for piece, rtl in bidi.office_runs(text) if language.rtl else [(text, False)] * bool(text):
            element = paragraph.makeelement(sibling_tag(paragraph, "r"))
            source = run.tags[-1].value.properties if run.tags else None
            own = (
                paragraph.makeelement(sibling_tag(paragraph, "rPr"))
                if source is None
                else deepcopy(source)
            )
            own.attrib.pop("err", None)
            # PowerPoint takes a run's direction from its language.
            if language.code != "en":
                own.set("lang", _with_region(language.code) if rtl == language.rtl else "en-US")
            element.append(own)
            etree.SubElement(element, sibling_tag(paragraph, "t")).text = piece
            content.append(element)
    first, last = (paragraph.findall(f"{{*}}{name}") for name in ("pPr", "endParaRPr"))
    paragraph[:] = [*first, *content, *last]


def _with_region(code: str) -> str:
    likely = str(get_global("likely_subtags").get(code, ""))
    return f"{code}-{likely.rpartition('_')[2]}" if likely else code


def _turn(paragraph: Element, inherited: Inherited, direction: bool) -> None:
    """Unlike Word's, these alignments mean the left and right of the page in either direction."""
    properties = paragraph.find("{*}pPr")
    if properties is None:
        properties = paragraph.makeelement(sibling_tag(paragraph, "pPr"))
        paragraph.insert(0, properties)
    if properties.get("rtl") in ("1", "true"):
        return
    if (side := properties.get("algn") or inherited(paragraph)) in _MIRRORED:
        properties.set("algn", _MIRRORED[side])
    if direction:
        properties.set("rtl", "1")
