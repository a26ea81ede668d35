"""XLSX. Only strings change: numbers and formulas stay, and so does the text that formulas need."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy

from lxml import etree
from openpyxl.utils import get_column_letter, range_boundaries

from translation.core.languages import Language
from translation.documents import bidi, limits
from translation.documents.limits import DocumentError
from translation.documents.office import drawing
from translation.documents.office.package import WORKBOOK, Package
from translation.documents.office.places import Place, parsed, untranslated
from translation.documents.office.strings import set_text, string_place, text_of, text_place
from translation.documents.runs import Parsed, listing
from translation.documents.safe_xml import Element, name_of, sibling_tag

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMULAS = ("{*}f", "{*}formula", "{*}formula1", "{*}definedName", "{*}calculatedColumnFormula")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_COLUMN = re.compile(r"\[@?((?:[^\[\]']|'.){1,300}+)\]")
_FORMULA = re.compile(r"[=+@-]")
_MIRRORED = {"left": "right", "right": "left"}


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self.package = package = Package(data, WORKBOOK)
        self.main = package.main()
        self.root = package.part(self.main)
        sheets = package.listed(self.main, self.root.iter("{*}sheet"))
        self.sheets = list(sheets.values())
        self.titles = [sheet.get("name", "") for sheet in sheets]
        self.visible = [n for e, n in sheets.items() if e.get("state", "visible") == "visible"]
        self._shared = [
            string
            for root in self.related(self.main, "sharedStrings")
            for string in root.iterfind("{*}si")
        ]

    def related(self, name: str, kind: str) -> list[Element]:
        return list(map(self.package.part, self.package.related(name, kind).values()))

    def elements(self, *tags: str) -> Iterator[Element]:
        return (element for name in self.sheets for element in self.package.part(name).iter(*tags))

    def cells(self, name: str) -> Iterator[tuple[Element, Element]]:
        """A sheet's cells that hold typed text, each with its string."""
        for cell in self.package.part(name).iterfind("{*}sheetData/{*}row/{*}c[@t]"):
            kind = cell.get("t")
            if kind == "str" and cell.find("{*}f") is None:
                _make_inline(cell, cell.findtext("{*}v", ""))
            if kind == "s" and (index := cell.findtext("{*}v", "").strip()):
                if not index.isdecimal() or len(index) > 9 or int(index) >= len(self._shared):
                    raise DocumentError(WORKBOOK.damaged)
                yield cell, self._shared[int(index)]
            elif (string := cell.find("{*}is")) is not None:
                yield cell, string


def _make_inline(cell: Element, text: str) -> None:
    cell.set("t", "inlineStr")
    cell[:] = [cell.makeelement(sibling_tag(cell, "is"))]
    set_text(cell[0], text)


def parse(data: bytes) -> Parsed:
    book = _Workbook(data)
    package, needed = book.package, _needed(book)
    alike: dict[bytes, list[Element]] = defaultdict(list)
    shown: dict[bytes, None] = {}
    kept: dict[str, None] = {}
    for name in (*book.visible, *(name for name in book.sheets if name not in book.visible)):
        for string in dict.fromkeys(string for _, string in book.cells(name)):
            text = text_of(string)
            key = text.encode() if string.find("{*}r") is None else b"\0" + etree.tostring(string)
            alike[key].append(string)
            if name in book.visible and text.strip().casefold() in needed:
                kept[text.strip()] = None
            elif name in book.visible:
                shown[key] = None
    limits.check(len(shown), limits.MAX_PIECES, "paragraphs and cells")
    places = [string_place(list(dict.fromkeys(alike[key]))) for key in shown]
    comments: list[Place] = []
    pictures = 0
    for name in book.visible:
        for part in package.related(name, "drawing").values():
            places += [*drawing.places(package.part(part)), *drawing.embedded(package, part)]
            pictures += len(package.part(part).findall(".//{*}pic"))
        for root in book.related(name, "comments"):
            comments += (string_place([text]) for text in root.iter("{*}text"))
        for root in book.related(name, "threadedComment"):
            comments += map(text_place, root.iter("{*}text"))

    def finish(language: Language) -> None:
        for name in book.sheets:
            _rename_columns(book, name)
            if language.rtl:
                _turn(package.part(name))
        for styles in book.related(book.main, "styles"):
            _restyle(book, styles, language)
            for alignment in styles.iter("{*}alignment") if language.rtl else ():
                if side := _MIRRORED.get(alignment.get("horizontal", "")):
                    alignment.set("horizontal", side)

    return parsed(package, places, comments, _left(book, list(kept), pictures), finish)


def _needed(book: _Workbook) -> set[str]:
    """Text that a formula, a drop-down list, a filter or a pivot table looks for, in lower case.

    `COUNTIF(B:B, "Yes")` would count nothing once the cells said `Oui`.
    """
    tables = [table for name in book.sheets for table in book.related(name, "table")]
    roots = [book.root, *map(book.package.part, book.sheets), *tables]
    found = {e.get("val", "") for root in roots for e in root.iter("{*}filter", "{*}customFilter")}
    for root in book.package.parts("pivotCacheDefinition"):
        found |= {field.get("name", "") for field in root.iter("{*}cacheField")}
    for formula in {e.text or "" for root in roots for e in root.iter(*_FORMULAS)}:
        for quoted in _QUOTED.findall(formula):
            text = quoted.replace('""', '"')
            found |= {text.strip("<>=*"), *(text.split(",") if formula[0] == '"' else ())}
        found |= {re.sub("'(.)", r"\1", column) for column in _COLUMN.findall(formula)}
    return {text.strip().casefold() for text in found if any(map(str.isalpha, text))}


def _worded(texts: Iterable[str | None]) -> int:
    return sum(bool(re.search("[A-Za-z]{2}", text or "")) for text in texts)


def _left(book: _Workbook, kept: list[str], pictures: int) -> list[str]:
    quoted = (" ".join(_QUOTED.findall(f.text or "")) for f in book.elements("{*}f"))
    rules = book.elements("{*}dataValidation")
    margins = ("".join(map(str, e.itertext())) for e in book.elements("{*}headerFooter"))
    left = [f"Left as the names of sheets, which formulas use: {listing(book.titles)}"]
    if kept:
        left.append(f"Left because a formula, list or filter looks for them: {listing(kept)}")
    kinds = {
        "hidden sheet": len(book.sheets) - len(book.visible),
        "formula": _worded(quoted),
        "validation rule": _worded(
            " ".join(
                [
                    e.get("prompt", ""),
                    e.get("error", ""),
                    *_QUOTED.findall(e.findtext("{*}formula1", "")),
                ]
            )
            for e in rules
        ),
        "printed header or footer": _worded(re.sub('&"[^"]*"|&.', "", text) for text in margins),
        "pivot table": len(book.package.names("pivotTable")),
        "picture": pictures,
    }
    return left + untranslated(kinds) + drawing.charts_left(book.package)


def _rename_columns(book: _Workbook, name: str) -> None:
    """Excel calls a file damaged unless a table's column names are unique and match their cells."""
    tables = book.related(name, "table")
    cells = {cell.get("r"): (cell, string) for cell, string in book.cells(name)} if tables else {}
    for table in tables:
        try:
            left, top, _, bottom = range_boundaries(table.get("ref", ""))
            columns = table.iterfind("{*}tableColumns/{*}tableColumn")
            lettered = [(get_column_letter(n), e) for n, e in enumerate(columns, left or 1)]
        except ValueError:
            continue
        seen: Counter[str] = Counter()
        for letter, column in lettered:
            if column.get("totalsRowLabel") and (total := cells.get(f"{letter}{bottom}")):
                column.set("totalsRowLabel", text_of(total[1]))
            if table.get("headerRowCount") == "0" or not (header := cells.get(f"{letter}{top}")):
                continue
            text = text_of(header[1])
            seen[text.casefold()] += 1
            if (times := seen[text.casefold()]) > 1:
                _make_inline(header[0], text := f"{text} ({times})")
            column.set("name", text.replace("\n", "_x000a_"))


def _turn(sheet: Element) -> None:
    if name_of(sheet) != "worksheet":
        return
    views = sheet.find("{*}sheetViews")
    if views is None:
        views = sheet.makeelement(sibling_tag(sheet, "sheetViews"))
        sheet.insert(sum(name_of(e) in ("sheetPr", "dimension") for e in sheet), views)
    if not len(views):
        etree.SubElement(views, sibling_tag(sheet, "sheetView"), workbookViewId="0")
    for view in views.iterfind("{*}sheetView"):
        view.set("rightToLeft", "1")


def _restyle(book: _Workbook, styles: Element, language: Language) -> None:
    """Right-to-left text gets that reading order, and text that begins like a formula gets
    Excel's hidden apostrophe, so that it stays text when somebody edits it."""
    formats = styles.find("{*}cellXfs")
    if formats is None:
        return
    originals = {str(number): own for number, own in enumerate(formats)}
    added: dict[tuple[str, bool, bool], str] = {}
    for name in book.sheets:
        for cell, string in book.cells(name):
            index, text = cell.get("s", "0"), text_of(string)
            guarded, turned = bool(_FORMULA.match(text)), language.rtl and bidi.has_rtl(text)
            if index not in originals or not (guarded or turned):
                continue
            if (key := (index, guarded, turned)) not in added:
                added[key] = str(len(originals) + len(added))
                formats.append(_variant(originals[index], guarded, turned))
                formats.set("count", str(len(originals) + len(added)))
            cell.set("s", added[key])


def _variant(original: Element, guarded: bool, turned: bool) -> Element:
    style = deepcopy(original)
    if guarded:
        style.set("quotePrefix", "1")
    if turned:
        if style.find("{*}alignment") is None:
            style.insert(0, style.makeelement(sibling_tag(style, "alignment")))
        style[0].set("readingOrder", "2")
        style.set("applyAlignment", "1")
    return style
