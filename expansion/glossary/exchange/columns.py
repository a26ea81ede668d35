"""The row of text cells that every format is read into and written from."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from babel import Locale

from expansion.core.glossary import Expansion, Term

#: A row's filled cells, by column: `expansion`, `ar_full`, `ar_gender`.
Cells = dict[str, str]

REQUIRED = ("abbreviation", "expansion")
ENTRY = (
    *("aliases", "description", "domain", "glossaries", "shared"),
    *("status", "popularity", "takes_the", "source"),
)
#: Read, but not written: an expansion has any number of them.
CONTEXT = "context"
TERM = ("full", "short", "plural", "gender", "short_gender", "variants", "forbidden", "status")
LISTS = frozenset({"aliases", "glossaries", "variants", "forbidden"})

_OTHER_NAMES = {
    "abbreviation": "abbreviations|abbr|abbrev|acronym|acronyms|short form|الاختصار|sigle",
    "expansion": "expansions|long form|full form|full name|meaning|stands for",
    "aliases": "alias",
    "description": "definition|explanation",
    "domain": "subject|subject field",
    "glossaries": "glossary|client|customer",
    "context": "example",
}
#: In a table of plain terms, these head the English.
_ENGLISH = frozenset({"term", "terms", "source term"})
_NAMES = {name.replace("_", " "): name for name in (*REQUIRED, *ENTRY, CONTEXT)} | {
    other: name for name, others in _OTHER_NAMES.items() for other in others.split("|")
}
#: These are also language codes (Indonesian, Norwegian), but as headings they mean a row's number.
_NO_LANGUAGE = frozenset({"id", "no"})
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]"
)


class ExchangeError(Exception):
    """A file cannot be read or written. The message names the cause."""


@dataclass(frozen=True)
class Row:
    #: Where a person finds it: "row 7".
    place: str
    cells: Cells
    #: Why it stops the import, or why it is left out.
    fault: str = ""
    skip: str = ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    #: The encoding, when the file does not state one and is not Unicode.
    guessed: str = ""


def clean(text: str) -> str:
    """Normalise a cell, so that invisible differences do not count as changes."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def join(items: Iterable[str]) -> str:
    return " | ".join(split("|".join(map(clean, items))))


def split(cell: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, cell.split("|")))))


def term_column(name: str) -> tuple[str, str] | None:
    """The language and the part of the term, for a column that holds one."""
    language, _, part = name.partition("_")
    return (language, part) if part in TERM else None


def part(name: str) -> str:
    return name.partition("_")[2] if term_column(name) else name


def languages(row: Cells) -> list[str]:
    return list(dict.fromkeys(column[0] for column in map(term_column, row) if column))


def names(codes: Iterable[str]) -> list[str]:
    codes = list(codes)
    details = (f"{code}_{part}" for code in codes for part in TERM[1:])
    return [*REQUIRED, *(f"{code}_full" for code in codes), *ENTRY, *details]


def heading(name: str) -> str:
    """What a file calls a column: `ar` for `ar_full`."""
    code = name.removesuffix("_full")
    return code if code != name and column_for(code) == name else name


@cache
def _language_codes() -> Mapping[str, str]:
    known = [code for code in map(str, Locale("en").languages) if len(code) == 2]
    codes = {code: code for code in known if code not in _NO_LANGUAGE}
    for reader in ("en", "ar", "fr"):
        named = Locale(reader).languages
        codes |= {_words(named[code]): code for code in known if code in named}
    return codes | {"عربي": "ar", "francais": "fr"}


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", clean(text).casefold()))


def column_for(title: str) -> str | None:
    """The column that a heading means, as in `Acronym`, `AR`, `ar-SA`, `Arabic short`."""
    if regional := re.fullmatch(r"\s*([a-z]{2})[-_][a-z]{2}\s*", title, re.IGNORECASE):
        title = regional[1]
    words = _words(title)
    if words in _NAMES:
        return _NAMES[words]
    if words in _ENGLISH:
        return "en_full"
    codes = _language_codes()
    for ending in ("", "term", "translation", "short_gender", *TERM):
        language = words.removesuffix(f" {ending}".replace("_", " "))
        is_code = language != words and ending in TERM and re.fullmatch("[a-z]{2,3}", language)
        if code := codes.get(language) or (is_code and language):
            return f"{code}_{ending if ending in TERM else 'full'}"
    return _NAMES.get(_words(re.sub(r"\(.*\)", "", title))) or _bracketed(title)


def _bracketed(title: str) -> str | None:
    """The language in `Term (Arabic)` or `Arabic (ar)`."""
    match = re.fullmatch(r"([^()]+)\(([^()]+)\)\s*", title)
    if match and _words(match[1]) in ("term", "translation", *_language_codes()):
        return column_for(match[2]) or column_for(match[1])
    return None


def cells(expansion: Expansion) -> Cells:
    row = {
        "abbreviation": clean(expansion.abbreviation),
        "expansion": clean(expansion.text),
        "aliases": join(expansion.aliases),
        "description": clean(expansion.description),
        "domain": clean(expansion.domain),
        "glossaries": join(sorted(expansion.glossaries)),
        "popularity": str(expansion.popularity) if expansion.id else "",
        "takes_the": {True: "yes", False: "no", None: ""}[expansion.takes_the],
        "source": clean(expansion.source),
    }
    return {name: value for name, value in row.items() if value} | term_cells(expansion.terms)


def term_cells(terms: Mapping[str, Term]) -> Cells:
    row = {}
    for code, term in terms.items():
        for name in TERM[:-1]:
            value = getattr(term, name)
            row[f"{code}_{name}"] = join(value) if name in LISTS else clean(value)
        row[f"{code}_status"] = "approved" if term.approved else "unreviewed"
    return {name: value for name, value in row.items() if value}


def of_language(row: Cells, code: str) -> Cells:
    return {name: text for name, text in row.items() if (term_column(name) or "-")[0] == code}


def of_entry(row: Cells) -> Cells:
    """The cells that are no part of a term."""
    return {name: text for name, text in row.items() if not term_column(name)}
