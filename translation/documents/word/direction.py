"""Telling Word the language of a translation, and that it runs from right to left."""

from collections.abc import Iterator
from copy import deepcopy

import regex
from lxml import etree

from translation.core.languages import Language
from translation.documents.safe_xml import XML_SPACE, Element
from translation.documents.word.schema import VAL, W, child, switch

#: Such as a telephone number. Its groups would come in the wrong order from right to left.
_GROUPED_NUMBER = r"\+?\b\d{1,20}(?: \d{1,20}){1,10}\b"
#: Word takes the direction of spaces and signs from their run, so they go with the Arabic unless
#: they lie between Latin words.
_LEFT_TO_RIGHT = regex.compile(
    r"(\b\d{0,20}\p{bc=L}(?:[\p{bc=L}\d]|[^\p{bc=L}\p{bc=R}\p{bc=AL}\d()\[\]،؛]{1,5}(?=[\p{bc=L}\d]))*/?"
    rf"|\p{{bc=L}}[\p{{bc=L}}\d]*|{_GROUPED_NUMBER})"
)
_MIRRORED = {"left": "right", "right": "left", "start": "end", "end": "start"}


def text_runs(
    parent: Element, text: str, properties: Element | None, language: Language
) -> Iterator[Element]:
    for n, piece in enumerate(_LEFT_TO_RIGHT.split(text) if language.rtl else [text]):
        if not piece:
            continue
        run = parent.makeelement(f"{W}r")
        if properties is not None:
            run.append(deepcopy(properties))
        if language.rtl and n % 2 == 0:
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
    if regex.search(_GROUPED_NUMBER, text):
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
