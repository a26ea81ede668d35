"""The strings of a workbook, plain or in formatted runs. A thing is a string."""

import re
from collections.abc import Sequence
from copy import deepcopy

from lxml import etree

from translation.core.languages import Language
from translation.documents import bidi
from translation.documents.office.looks import Look, Styled, with_looks
from translation.documents.office.places import Place
from translation.documents.runs import (
    BREAK,
    HARD,
    PLACEHOLDER,
    TOKEN,
    Block,
    Run,
    Target,
    as_text,
    by_tag,
    carve_all,
)
from translation.documents.safe_xml import XML_SPACE, Element, sibling_tag

#: Excel writes a carriage return as `_x000D_`, and other control characters likewise.
_THINGS = (
    (re.compile(r"(?:_x000[AD]_|[\r\n])+ *"), BREAK),
    (re.compile(r"\t|_x00[01][\dA-F]_"), HARD),
    (PLACEHOLDER, TOKEN),
)
_ESCAPE = re.compile(r"_(?=x[\dA-Fa-f]{4}_)")


def text_of(string: Element) -> str:
    return "".join(t.text or "" for t in (*string.findall("{*}t"), *string.findall("{*}r/{*}t")))


def _runs(text: str) -> Block:
    return carve_all([Run(text)], _THINGS) if text else []


def _look(properties: Element | None) -> Look:
    items = [] if properties is None else list(properties)
    key = tuple((str(item.tag), *item.values()) for item in items)
    return Look(key, properties, script=any(i.get("val", "").endswith("script") for i in items))


def string_place(strings: Sequence[Element]) -> Place:
    """For strings that are all alike. They get one translation, so that lookups still match."""
    styled: list[Styled] = [(_look(None), _runs(strings[0].findtext("{*}t", "")))]
    for run in strings[0].iterfind("{*}r"):
        styled.append((_look(run.find("{*}rPr")), _runs(run.findtext("{*}t", ""))))
    block = with_looks([item for item in styled if item[1]])

    def write(new: Target | None, language: Language) -> None:
        if new and as_text(new) != as_text(block):
            runs = bidi.isolate(new) if language.rtl else new
            for string in strings:
                _write(string, runs)

    return Place(block, write)


def _write(string: Element, runs: Block) -> None:
    escaped = (
        Run(_ESCAPE.sub("_x005F_", run.text) if run.thing is None else run.thing, run.tags[-1:])
        for run in runs
    )
    groups = [
        (tag.value.properties if tag else None, as_text(group)) for tag, group in by_tag(escaped, 0)
    ]
    if all(properties is None for properties, _ in groups):
        set_text(string, "".join(text for _, text in groups))
        return
    string[:] = []
    for properties, text in groups:
        run = etree.SubElement(string, sibling_tag(string, "r"))
        set_text(run, text)
        run[:0] = [] if properties is None else [deepcopy(properties)]


def set_text(string: Element, text: str) -> None:
    string[:] = []
    etree.SubElement(string, sibling_tag(string, "t"), {XML_SPACE: "preserve"}).text = text


def text_place(element: Element) -> Place:
    """For an element that holds nothing but text, as comments do."""

    def write(new: Target | None, language: Language) -> None:
        if new:
            element.text = as_text(bidi.marked(new) if language.rtl else new)

    return Place(_runs(element.text or ""), write)
