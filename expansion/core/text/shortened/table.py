"""The table of shortened words, units and formulas. Its card is `data/words/README.md`."""

import csv
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PATH = Path(__file__).parents[3] / "data" / "words" / "shortened.tsv"
#: Kinds whose letter case carries meaning: `Mg` is not `mg`.
_EXACT_CASE = ("unit", "formula")


@dataclass(frozen=True)
class Sense:
    """One row: what a form means in certain places."""

    #: The row's first form, without its final dot.
    abbreviation: str
    meaning: str
    #: The meaning after a number other than 1, if that differs.
    plural: str
    kind: str
    #: The names of the conditions in `places.py` that must all hold.
    where: tuple[str, ...]
    #: "spell" and "keep" are ordinary: the engine gets the meaning, or the form as it is.
    #: "term" is sure but translated by the glossary's term, and "ask" is shown as doubtful.
    handling: str


def plain(written: str) -> str:
    """`CO₂` as `CO2`, with one kind of apostrophe, degree sign and micro sign."""
    if written.isascii():
        return written
    written = written.replace("’", "'").replace("º", "°").replace("° ", "°")
    return unicodedata.normalize("NFKC", written)


@cache
def senses() -> Mapping[str, Sequence[Sense]]:
    """The senses of each form, in the table's order. A dotted form is listed with its dot."""
    found = defaultdict(list)
    with PATH.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            forms, where = row.pop("forms").split(), tuple(row.pop("where").split())
            sense = Sense(forms[0].removesuffix("."), where=where, **row)
            for form in dict.fromkeys(v for each in forms for v in _variants(each, sense)):
                found[form].append(sense)
    return dict(found)


def _variants(form: str, sense: Sense) -> list[str]:
    """A form as it stands at the start of a sentence, and a reference in a heading: `ART. 6`."""
    if sense.kind in _EXACT_CASE or len(form.strip(".")) < 2 or "after-number" in sense.where:
        return [form]
    in_heading = [form.upper()] if "before-label" in sense.where else []
    return [form, form[0].upper() + form[1:], *in_heading]


@cache
def kept_as_written() -> frozenset[str]:
    """The meanings whose short form engines translate better: `Dr.` is no physician."""
    rows = (sense for listed in senses().values() for sense in listed)
    return frozenset(sense.meaning for sense in rows if sense.handling == "keep")
