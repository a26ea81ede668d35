"""Read the tables that go into the starter glossary: written entries, public lists and names."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from expansion.core.assembly.junk import is_sound, spells
from expansion.core.corpus import CorpusError
from expansion.core.glossary import UNCOMMON, Entry, Expansion, Term
from expansion.core.text.words import content_words
from expansion.core.variants import has_initials, signature
from icetea_site.base.text import read_text

WRITTEN = "model-written"

_LIST_COLUMNS = ("abbreviation", "expansion", "description", "domain", "source")
_WRITTEN_COLUMNS = (
    *("abbreviation", "expansion", "aliases", "the", "domain", "popularity", "description"),
    *("context", "ar", "ar_short", "ar_gender", "ar_plural", "ar_variants", "fr", "fr_short"),
    *("fr_gender", "fr_short_gender", "fr_plural", "fr_variants"),
)
_TERM_COLUMNS = ("expansion", "ar", "ar_gender", "ar_plural", "source")
_ASIDE = re.compile(r"\s*[(\[][^)\]]*[)\]]")
_FRENCH_ROW = re.compile(r"English: [^,]+, (.+)")


@dataclass(frozen=True)
class _List:
    name: str
    domain: str = ""
    #: A general list is taken whole. A specialist one gives only what the corpus also uses.
    general: bool = False
    #: Its keepers list only what their field really uses, so a row needs no corpus behind it.
    in_use: bool = False


#: By the start of the `source` column, best first.
_LISTS = {
    "UN System Chart": _List("UN System Chart", "un-humanitarian", in_use=True),
    "WFP": _List("WFP editorial guide", "un-humanitarian", in_use=True),
    "FIBO": _List("FIBO", "business", in_use=True),
    "CIA World Factbook": _List("CIA World Factbook", "un-humanitarian", general=True),
    "Open English WordNet": _List("Open English WordNet", general=True),
    "unitedstates/acronym": _List("unitedstates/acronym", general=True),
    "NetBSD": _List("NetBSD wtf", general=True),
    "Wikipedia, List": _List("Wikipedia list of acronyms", general=True),
    "Wikipedia medical": _List("Wikipedia medical list", "health", general=True),
    "LexPredict": _List("LexPredict", "business", in_use=True),
    "CDS": _List("Canadian Digital Service"),
    "ROR": _List("ROR"),
    "GSA": _List("GSA"),
    "IRS": _List("IRS", "business"),
    "NASA": _List("NASA"),
    "Berman": _List("clinical-abbreviations", "health"),
    "Stetson": _List("clinical-abbreviations", "health"),
    "Vanderbilt": _List("clinical-abbreviations", "health"),
}
GENERAL_LISTS = frozenset(known.name for known in _LISTS.values() if known.general)
LISTS_IN_USE = frozenset(known.name for known in _LISTS.values() if known.in_use)


def read_written(folder: Path) -> Iterator[Entry]:
    """The model-written entries, each with its typical words as a context."""
    for row in _rows(_tables(folder), _WRITTEN_COLUMNS):
        terms = {
            language: Term(
                row[language],
                short=row[f"{language}_short"],
                plural=row[f"{language}_plural"],
                gender=row[f"{language}_gender"],
                short_gender=row.get(f"{language}_short_gender", ""),
                variants=_several(row[f"{language}_variants"]),
                source=WRITTEN,
            )
            for language in ("ar", "fr")
            if row[language]
        }
        expansion = Expansion(
            row["abbreviation"],
            row["expansion"],
            aliases=_several(row["aliases"]),
            description=row["description"],
            domain=row["domain"],
            source=WRITTEN,
            popularity=int(row["popularity"]),
            takes_the=row["the"] == "y",
            terms=terms,
        )
        yield Entry(expansion, (row["context"],))


def read_lists(folder: Path) -> list[Entry]:
    """The plausible rows of the public lists, the best lists first.

    A description is the list's own prose, so only its words are kept, as a context.
    """
    order = list(_LISTS)
    ranked = []
    for row in _rows(_tables(folder), _LIST_COLUMNS):
        start = next((start for start in order if row["source"].startswith(start)), "")
        origin = _LISTS.get(start, _List(row["source"]))
        short = row["abbreviation"].replace(".", "")
        text = _ASIDE.sub("", row["expansion"]).removeprefix("The ").strip(" .")
        if origin.in_use and text.isupper():
            text = text.lower()
        # Clinical notes write "ra" for RA.
        if short.islower() and has_initials(short, text):
            short = short.upper()
        if row["source"].endswith("(fr)") or not is_sound(short, text):
            continue
        # CHF and CERN stand for names in other languages; elsewhere a mismatch is a broken row.
        foreign = "ISO 4217" in row["description"] or origin.domain == "un-humanitarian"
        if foreign or spells(short, text):
            popularity = UNCOMMON if origin.in_use else 0
            expansion = Expansion(
                short, text, domain=origin.domain, source=origin.name, popularity=popularity
            )
            bag = " ".join(sorted(content_words(row["description"])))
            notes = (bag,) if bag and "=" not in row["description"] else ()
            ranked.append((order.index(start) if start else len(order), Entry(expansion, notes)))
    return [entry for _, entry in sorted(ranked, key=lambda item: item[0])]


def read_names(lists: Path, names: Path | None) -> dict[str, dict[str, Term]]:
    """Organisations' own Arabic and French names, by the signature of the English one."""
    found: dict[str, dict[str, Term]] = {}
    for row in _rows(_tables(lists), _LIST_COLUMNS):
        if row["source"].endswith("(fr)") and (english := _FRENCH_ROW.match(row["description"])):
            term = Term(row["expansion"], short=row["abbreviation"], source=_LISTS["CDS"].name)
            found[signature(english[1])] = {"fr": term}
    if names:
        for row in _rows([names], ("en", "ar", "fr", "acronyms"), header=False):
            terms = {code: Term(row[code], source="ROR") for code in ("ar", "fr") if row[code]}
            found[signature(row["en"])] = terms | found.get(signature(row["en"]), {})
    return found


def read_terms(folder: Path) -> dict[str, Term]:
    """Arabic terms, by the signature of the English wording."""
    return {
        signature(row["expansion"]): Term(
            row["ar"], gender=row["ar_gender"], plural=row["ar_plural"], source=row["source"]
        )
        for row in _rows(_tables(folder), _TERM_COLUMNS)
    }


def _tables(folder: Path) -> list[Path]:
    if tables := sorted([*folder.glob("*.tsv"), *folder.glob("*.tsv.xz")]):
        return tables
    raise CorpusError(f"{folder}: there is no .tsv or .tsv.xz file in it")


def _rows(
    paths: Iterable[Path], columns: Sequence[str], header: bool = True
) -> Iterator[dict[str, str]]:
    for path in paths:
        lines = io.StringIO(read_text(path, CorpusError), newline=None)
        rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        if header and next(rows, None) != list(columns):
            raise CorpusError(f"{path}: the columns must be {', '.join(columns)}")
        for row in filter(None, rows):
            if len(row) != len(columns):
                raise CorpusError(f"{path}: line {rows.line_num} needs {len(columns)} cells")
            yield dict(zip(columns, map(str.strip, row), strict=True))


def _several(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|"))))
