"""A Word paragraph as runs of text under tags, and back. A thing is a list of elements."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from lxml import etree

from translation.core.languages import Language
from translation.documents import limits
from translation.documents.office.looks import NOTE_NUMBER, Look, Styled, with_looks
from translation.documents.office.word.code import Code
from translation.documents.office.word.direction import text_runs
from translation.documents.office.word.schema import VAL, W
from translation.documents.runs import BREAK, HARD, HIDDEN, TOKEN, Block, Run, Tag, by_tag, words_of
from translation.documents.safe_xml import Element, name_of, shell

_CONTAINERS = {"hyperlink", "ins", "moveTo", "smartTag", "customXml", "sdt", "dir", "bdo"}
_PROPERTIES = {"pPr", "rPr", "smartTagPr", "customXmlPr", "sdtPr", "sdtEndPr"}
#: What Word notes for itself about the English wording.
_STALE = {"proofErr", "lastRenderedPageBreak", "softHyphen"}
#: Properties that cannot be seen, and so make no stretch of their own.
_UNSEEN = {f"{W}{name}" for name in ("lang", "noProof", "bCs", "iCs", "szCs", "rtl", "kern")}
_SHOWN = {
    **dict.fromkeys(("footnoteReference", "endnoteReference", "sym", "object", "ruby"), TOKEN),
    **dict.fromkeys(("pgNum", "fldSimple", "oMath", "oMathPara"), TOKEN),
    **dict.fromkeys(("tab", "ptab"), HARD),
    **dict.fromkeys(("br", "cr"), BREAK),
}
_PICTURES = {"drawing", "pict", "AlternateContent"}
#: Fields whose result is the writer's own words.
WORDED_FIELD = re.compile(r"\s*(?:HYPERLINK|FORMTEXT|TOC)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Field:
    """What comes before a field's words, and after."""

    before: Sequence[Element]
    after: Element


def read_paragraph(paragraph: Element, code: Code) -> Block:
    return _read(_children(paragraph), code, 0)


def _children(parent: Element) -> list[Element]:
    """With each run cut so that it holds one thing, which can then move alone."""
    for run in parent.findall(f"{W}r"):
        content = [e for e in run if name_of(e) != "rPr" and name_of(e) not in _STALE]
        if len(content) > 1 and not _is_note_with_own_mark(run):
            for element in reversed(content[1:]):
                alone = shell(run)
                run.addnext(alone)
                if name_of(run[0]) == "rPr":
                    alone.append(deepcopy(run[0]))
                alone.append(element)
    return [e for e in parent if (name := name_of(e)) not in _PROPERTIES and name not in _STALE]


def _is_note_with_own_mark(run: Element) -> bool:
    return any(element.get(f"{W}customMarkFollows") for element in run)


def _read(elements: list[Element], code: Code, depth: int) -> Block:
    limits.check_depth(depth)
    fields = _find_fields(elements)
    styled: list[Styled] = []
    n = 0
    while n < len(elements):
        element, name = elements[n], name_of(elements[n])
        if n in fields:
            separator, end = fields[n]
            head, result = elements[n : separator + 1], elements[separator + 1 : end]
            instruction = "".join(e.findtext(f"{W}instrText", "") for e in head)
            if result and WORDED_FIELD.match(instruction):
                inner = _read(result, code, depth + 1)
                styled.append(
                    (None, _under(_Field(head, elements[end]), inner, elements[n : end + 1]))
                )
            else:
                # With no result it shows nothing, like an index entry, unless Word fills it in.
                shown = TOKEN if result or "PAGE" in instruction else HIDDEN
                styled.append((None, [Run(shown, thing=elements[n : end + 1])]))
            n = end
        elif name == "r":
            styled += _run(element, code)
        elif name in _CONTAINERS or WORDED_FIELD.match(element.get(f"{W}instr", "")):
            inner = _read(_children(_inside(element)), code, depth + 1)
            styled.append((None, _under(element, inner, [element])))
        else:
            styled.append((None, [Run(_SHOWN.get(name, HIDDEN), thing=[element])]))
        n += 1
    return with_looks(styled)


def _inside(container: Element) -> Element:
    content = container.find(f"{W}sdtContent")
    return container if content is None else content


def _under(value: Element | _Field, runs: Block, whole: list[Element]) -> Block:
    """Runs under a new tag; or one thing, if they have no words."""
    if not words_of(runs).strip() and len(shown := {run.text for run in runs} - {HIDDEN}) < 2:
        return [Run(shown.pop() if shown else HIDDEN, thing=whole)]
    tag = Tag(value, link=isinstance(value, _Field) or name_of(value) in ("hyperlink", "fldSimple"))
    return [replace(run, tags=(tag, *run.tags)) for run in runs]


def _find_fields(elements: list[Element]) -> dict[int, tuple[int, int]]:
    """For each field that both begins and ends here: where its code ends, and where it does."""
    fields, begun = {}, []
    for n, element in enumerate(elements):
        mark = element.find(f"{W}fldChar")
        kind = None if mark is None else mark.get(f"{W}fldCharType")
        if kind == "begin":
            begun.append([n])
        elif kind == "separate" and begun:
            begun[-1].append(n)
        elif kind == "end" and begun:
            start, separator = [*begun.pop(), n][:2]
            fields[start] = (separator, n)
    return fields


def _run(run: Element, code: Code) -> Iterator[Styled]:
    properties = run.find(f"{W}rPr")
    content = next((e for e in run if e is not properties and name_of(e) not in _STALE), None)
    if content is None:
        return
    name = name_of(content)
    if is_hidden(run):
        yield None, [Run(HIDDEN, thing=[run])]
    elif name == "t" and (code.has_run(run) or _is_note_number(content, properties)):
        yield None, [Run(TOKEN, thing=[run])]
    elif name in ("t", "noBreakHyphen"):
        text = (content.text or "") if name == "t" else "-"
        if text:
            yield _look(properties), [Run(text.replace("\n", " "))]
    elif name in _PICTURES:
        # One that floats is no part of the sentence that anchors it.
        floats = next(content.iter("{*}anchor", "{*}textbox", "{*}textpath"), None) is not None
        yield None, [Run(HIDDEN if floats else TOKEN, thing=[run])]
    else:
        yield None, [Run(_SHOWN.get(name, HIDDEN), thing=[run])]


def is_hidden(run: Element) -> bool:
    """Translators hide text to keep it out of the translation."""
    marks = run.iterfind(f"{W}rPr/{W}vanish")
    return any(m.get(VAL) not in ("0", "false") for m in marks) and bool(run.findtext(f"{W}t"))


def _is_note_number(text: Element, properties: Element | None) -> bool:
    return _height(properties) == "superscript" and bool(NOTE_NUMBER.fullmatch(text.text or ""))


def _height(properties: Element | None) -> str:
    height = None if properties is None else properties.find(f"{W}vertAlign")
    return "" if height is None else height.get(VAL, "")


def _look(properties: Element | None) -> Look:
    key = (
        (str(item.tag), *(value for name, value in item.items() if name != f"{W}hint"))
        for item in (() if properties is None else properties.iterdescendants())
        if item.tag not in _UNSEEN
    )
    seen = tuple(entry for entry in key if entry != (f"{W}rFonts",))
    return Look(seen, properties, script=_height(properties).endswith("script"))


def write_paragraph(paragraph: Element, runs: Block, language: Language) -> None:
    _empty(paragraph)
    _write(paragraph, runs, 0, None, language)


def _empty(parent: Element) -> None:
    for element in list(parent):
        if name_of(element) not in _PROPERTIES:
            parent.remove(element)


def _write(
    parent: Element, runs: Block, depth: int, properties: Element | None, language: Language
) -> None:
    for tag, group in by_tag(runs, depth):
        if tag is None:
            for run in group:
                parent.extend(run.thing or text_runs(parent, run.text, properties, language))
        elif isinstance(tag.value, Look):
            _write(parent, group, depth + 1, tag.value.properties, language)
        elif isinstance(tag.value, _Field):
            parent.extend(tag.value.before)
            _write(parent, group, depth + 1, properties, language)
            parent.append(tag.value.after)
        else:
            container = shell(tag.value)
            parent.append(container)
            container.extend(deepcopy(e) for e in tag.value if name_of(e) in _PROPERTIES)
            if name_of(container) == "sdt":
                container = etree.SubElement(container, f"{W}sdtContent")
            _write(container, group, depth + 1, properties, language)
