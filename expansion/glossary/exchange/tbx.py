"""TermBase eXchange. The 2008 form is written, which all tools read; that and TBX 3 are read."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree

from expansion.core.lettering import looks_short
from expansion.glossary.exchange.columns import (
    Cells,
    ExchangeError,
    Row,
    Sheet,
    clean,
    join,
    languages,
    split,
)

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
#: Each column's element and data category.
_ENTRY = {
    "description": ("descrip", "definition"),
    "domain": ("descrip", "subjectField"),
    "source": ("admin", "source"),
    "status": ("admin", "x-status"),
    "shared": ("admin", "x-shared"),
    "popularity": ("admin", "x-popularity"),
    "takes_the": ("admin", "x-takesThe"),
}
_GENDERS = {"m": "masculine", "f": "feminine"}
_SHORT_TYPES = {"abbreviation", "acronym", "initialism", "shortform", "abbreviatedform"}
#: The data categories in which tools say whether a term may be used, and the values that say no.
_STATUSES = ("administrativestatus", "usagestatus", "normativeauthorization", "status", "usage")
_FORBIDDEN = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden", "donotuse")
MULTITERM = (
    "This is MultiTerm's own XML. In MultiTerm, open Termbase Management, choose Export, and use "
    "the TBX export definition. Then import that file."
)
_BOTH_FORMS = re.compile(r"(.+) \((\S+)\)|(\S+) \((.+)\)")


def write(rows: Iterable[Cells]) -> bytes:
    out = io.BytesIO()
    header = etree.fromstring(
        "<martifHeader><fileDesc><sourceDesc><p>ICE-TEA</p></sourceDesc></fileDesc></martifHeader>"
    )
    with etree.xmlfile(out, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("martif", {"type": "TBX", "xml:lang": "en"}):
            xml.write("\n", header, pretty_print=True)
            with xml.element("text"), xml.element("body"):
                for number, row in enumerate(rows, 1):
                    xml.write(_entry(number, row), pretty_print=True)
    return out.getvalue()


def _entry(number: int, row: Cells) -> Any:
    entry = etree.Element("termEntry", id=f"e{number}")
    for name, (tag, category) in _ENTRY.items():
        _note(entry, tag, category, row.get(name))
    for name in split(row.get("glossaries", "")):
        _note(entry, "admin", "customerSubset", name)
    english = etree.SubElement(entry, "langSet", {_LANG: "en"})
    _term(english, row["expansion"], "fullForm")
    _term(english, row.get("abbreviation"), "abbreviation")
    for alias in split(row.get("aliases", "")):
        _term(english, alias, "variant")
    for code in languages(row):
        cell = {name.partition("_")[2]: v for name, v in row.items() if name.startswith(f"{code}_")}
        section = etree.SubElement(entry, "langSet", {_LANG: code})
        _note(section, "admin", "x-status", cell.get("status"))
        _term(section, cell.get("full"), "fullForm", cell.get("gender", ""), "preferredTerm")
        _term(section, cell.get("short"), "shortForm", cell.get("short_gender", ""))
        _term(section, cell.get("plural"), "fullForm", "p")
        for variant in split(cell.get("variants", "")):
            _term(section, variant, "variant", status="admittedTerm")
        for forbidden in split(cell.get("forbidden", "")):
            _term(section, forbidden, "variant", status="deprecatedTerm")
    return entry


def _note(parent: Any, tag: str, category: str, text: str | None) -> None:
    if text:
        etree.SubElement(parent, tag, type=category).text = text


def _term(section: Any, text: str | None, kind: str, gender: str = "", status: str = "") -> None:
    if text:
        group = etree.SubElement(section, "tig")
        etree.SubElement(group, "term").text = text
        _note(group, "termNote", "termType", kind)
        _note(group, "termNote", "grammaticalGender", _GENDERS.get(gender[:1]))
        _note(group, "termNote", "grammaticalNumber", "plural" if gender.endswith("p") else None)
        _note(group, "termNote", "administrativeStatus", status and f"{status}-admn-sts")


@dataclass(frozen=True)
class _Term:
    text: str
    kind: str
    status: str
    gender: str
    plural: bool

    @property
    def deprecated(self) -> bool:
        return any(word in self.status for word in (*_FORBIDDEN, "rejected", "prohibited"))


def read(content: bytes) -> Sheet:
    rows: list[Row] = []
    entries = etree.iterparse(
        io.BytesIO(content.lstrip() if content.lstrip()[:2] == b"<?" else content),
        tag=("{*}termEntry", "{*}conceptEntry", "conceptGrp"),
        resolve_entities=False,
        remove_comments=True,
        no_network=True,
    )
    try:
        for number, (_, entry) in enumerate(entries, 1):
            if entry.tag == "conceptGrp":
                raise ExchangeError(MULTITERM)
            rows.extend(_rows(f"entry {number}", entry))
            entry.clear()
    except etree.XMLSyntaxError as error:
        raise ExchangeError(f"This is not well-formed XML: {error.msg}.") from error
    if not rows:
        raise ExchangeError("The file has no TBX entry (termEntry or conceptEntry).")
    return Sheet(rows)


def _text(element: Any) -> str:
    return clean("".join(element.itertext()))


def _notes(element: Any, *outside: str) -> dict[str, list[str]]:
    """The data categories under an element, written as attributes or (TBX 3) as elements."""
    found: dict[str, list[str]] = defaultdict(list)
    for child in element.iterchildren(etree.Element):
        tag = etree.QName(child).localname
        if tag.endswith("Grp") or tag in ("langSet", "langSec", "tig", "ntig", "termSec"):
            if tag not in outside:
                for category, values in _notes(child, *outside).items():
                    found[category] += values
        elif text := _text(child):
            found[child.get("type", tag)].append(text)
    return found


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def _terms(section: Any) -> Iterator[_Term]:
    for group in section.iter("{*}tig", "{*}ntig", "{*}termSec"):
        notes = {category: values[0] for category, values in _notes(group).items()}
        if "term" in notes:
            status = " ".join(
                _letters(name if _letters(value) in ("true", "yes") else value)
                for name, value in notes.items()
                if _letters(name.removeprefix("x-")) in (*_STATUSES, *_FORBIDDEN)
            )
            plural = notes.get("grammaticalNumber") == "plural"
            gender = notes.get("grammaticalGender", "")[:1].lower()
            gender = gender + "p" * plural if gender in _GENDERS else ""
            yield _Term(notes["term"], _letters(notes.get("termType", "")), status, gender, plural)


def _rows(place: str, entry: Any) -> Iterator[Row]:
    if next(entry.iter(etree.Entity), None) is not None:
        yield Row(place, {}, fault="It uses an XML entity. Write the characters themselves.")
        return
    notes = _notes(entry, "langSet", "langSec")
    terms: dict[str, list[_Term]] = defaultdict(list)
    cells: Cells = {}
    for section in entry.iter("{*}langSet", "{*}langSec"):
        code = re.split("[-_]", section.get(_LANG) or section.get("lang", ""))[0].strip().lower()
        terms[code] += _terms(section)
        own = _notes(section)
        if code == "en":
            notes = {name: own[name] for name in ("definition", "subjectField", "context")} | notes
        elif status := own["x-status"]:
            cells[f"{code}_status"] = status[0]
    for name, (_, category) in {**_ENTRY, "context": ("", "context")}.items():
        cells[name] = next(iter(notes.get(category, ())), "")
    cells["glossaries"] = join(notes.get("customerSubset", ()))
    english = [term for term in terms.pop("en", ()) if not term.deprecated]
    for code, its_terms in terms.items():
        cells |= {f"{code}_{part}": text for part, text in _translation(its_terms).items()}

    shorts, longs = _english(english)
    cells |= {"expansion": next(iter(longs), ""), "aliases": join(longs[1:])}
    cells = {name: text for name, text in cells.items() if text}
    if not longs:
        lacks = "full form, and a definition is no expansion" if shorts else "term that may be used"
        yield Row(
            place,
            {"abbreviation": join(shorts)} if shorts else {},
            skip=f"It has no English {lacks}.",
        )
    elif shorts:
        yield from (Row(place, {"abbreviation": short, **cells}) for short in shorts)
    elif languages(cells):
        yield from (Row(place, cells | {"expansion": long}) for long in longs)
    else:
        yield Row(place, cells, skip="It has no abbreviation and no translation.")


def _english(terms: Sequence[_Term]) -> tuple[list[str], list[str]]:
    """The abbreviations and the full forms. If the file does not mark them, guess by shape."""
    shorts = [term.text for term in terms if term.kind in _SHORT_TYPES]
    rest = [term for term in terms if term.kind not in _SHORT_TYPES]
    rest.sort(key=lambda term: ("preferred" not in term.status, term.kind != "fullform"))
    if not shorts:
        shorts = [term.text for term in rest if not term.kind and looks_short(term.text)]
        rest = [term for term in rest if term.text not in shorts]
    longs = [term.text for term in rest]
    if not shorts and longs and (both := _BOTH_FORMS.fullmatch(longs[0])):
        short, long = sorted(filter(None, both.groups()), key=len)
        if looks_short(short):
            return [short], [long, *longs[1:]]
    return shorts, longs


def _translation(terms: Sequence[_Term]) -> Cells:
    def is_short(term: _Term) -> bool:
        return term.kind in _SHORT_TYPES or (not term.kind and looks_short(term.text))

    usable = [term for term in terms if not term.deprecated]
    forbidden = {"forbidden": join(term.text for term in terms if term.deprecated)}
    if not usable:
        return forbidden
    full, *rest = sorted(usable, key=lambda t: (is_short(t), "preferred" not in t.status))
    short = next(filter(is_short, rest), None)
    plural = next((term for term in rest if term.plural and term is not short), None)
    return {
        "full": full.text,
        "gender": full.gender,
        "short": short.text if short else "",
        "short_gender": short.gender if short else "",
        "plural": plural.text if plural else "",
        "variants": join(term.text for term in rest if term is not short and term is not plural),
        **forbidden,
    }
