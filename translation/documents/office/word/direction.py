"""Telling Word the language of a translation, and that it runs from right to left."""

from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from translation.core.languages import Language
from translation.documents import bidi
from translation.documents.office.word.schema import VAL, W, child, switch
from translation.documents.safe_xml import XML_SPACE, Element

_MIRRORED = {"left": "right", "right": "left", "start": "end", "end": "start"}


def text_runs(
    parent: Element, text: str, properties: Element | None, language: Language
) -> Iterator[Element]:
    for piece, rtl in bidi.office_runs(text) if language.rtl else [(text, False)] * bool(text):
        run = parent.makeelement(f"{W}r")
        if properties is not None:
            run.append(deepcopy(properties))
        if rtl:
            own = child(run, "rPr")
            mirror_look(own)
            switch(own, "rtl")
            child(own, "lang").set(f"{W}bidi", language.code)
        elif not language.rtl and language.code != "en":
            child(child(run, "rPr"), "lang").set(VAL, language.code)
        etree.SubElement(run, f"{W}t", {XML_SPACE: "preserve"}).text = piece
        yield run


def mirror_look(properties: Element) -> None:
    """Word keeps bold, italics and size apart for Arabic and other complex scripts."""
    for name in ("b", "i", "sz"):
        if (latin := properties.find(f"{W}{name}")) is not None:
            own = child(properties, f"{name}Cs")
            own.attrib.clear()
            own.attrib.update(dict(latin.attrib))


def turn_paragraph(paragraph: Element) -> None:
    """Word then reads left and right, in alignments and indents, as start and end."""
    switch(child(paragraph, "pPr"), "bidi")


def turn_figures(paragraph: Element, text: str) -> None:
    """For a paragraph with no letters, which is not translated but lines up with the rest."""
    if bidi.fragile(text):
        alignment = child(child(paragraph, "pPr"), "jc")
        side = alignment.get(VAL, "left")
        alignment.set(VAL, _MIRRORED.get(side, side))
    else:
        turn_paragraph(paragraph)


def turn_tables_and_sections(root: Element) -> None:
    for table in list(root.iter(f"{W}tbl")):
        switch(child(table, "tblPr"), "bidiVisual")
    for section in list(root.iter(f"{W}sectPr")):
        switch(section, "bidi")
