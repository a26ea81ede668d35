"""How many of a text's abbreviations the starter glossary knows, and has an Arabic term for.

    python -m benchmarks.coverage TEXT... [--starter FILE] [--half reporting]

A TEXT has a sentence on each line; anything after a tab is ignored. With a `.docid` file beside
it, its lines are read as whole documents, and otherwise one at a time. Only counts are printed, so
that whoever writes entries never sees which abbreviations a test text lacks.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from tabulate import tabulate

from expansion.core import starter
from expansion.core.expander import Expander
from expansion.core.glossary import Entry, MemoryGlossary
from icetea_site.base.text import read_text

COLUMNS = ("No entry", "Unknown", "Arabic term")


def documents(path: Path, half: str) -> list[str]:
    lines = [line.partition("\t")[0] for line in read_text(path).splitlines()]
    if (names := path.with_suffix(".docid")).exists():
        rows = zip(read_text(names).splitlines(), lines, strict=True)
        groups = groupby(rows, lambda row: row[0].partition("\t")[0])
        lines = ["\n\n".join(line for _, line in group) for _, group in groups]
    middle = len(lines) // 2
    return {"all": lines, "drawing": lines[:middle], "reporting": lines[middle:]}[half]


def count(expander: Expander, texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for reading in (reading for text in texts for reading in expander.expand(text).readings):
        meaning = reading.expansion
        counts["Mentions"] += 1
        counts["No entry"] += meaning is None and not reading.options
        counts["Unknown"] += meaning is None
        counts["Arabic term"] += meaning is not None and "ar" in meaning.terms
    return counts


def terms_by_source(entries: Iterable[Entry]) -> list[tuple[str | int, ...]]:
    terms = [term for entry in entries if (term := entry.expansion.terms.get("ar"))]
    names = [name for name, _ in Counter(term.source for term in terms).most_common()]
    groups = {name: [term for term in terms if term.source == name] for name in names}
    return [
        (name, len(group), sum(bool(t.gender) for t in group), sum(bool(t.plural) for t in group))
        for name, group in (groups | {"All": terms}).items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", nargs="*", type=Path, metavar="TEXT")
    parser.add_argument("--starter", type=Path, default=starter.PATH)
    parser.add_argument("--half", choices=("all", "drawing", "reporting"), default="all")
    options = parser.parse_args()
    entries = list(starter.read(options.starter))
    headers = ("Arabic terms from", "Expansions", "With a gender", "With a plural")
    print(tabulate(terms_by_source(entries), headers, "github"), end="\n\n")
    table = []
    with tempfile.TemporaryDirectory() as folder:
        expander = Expander(MemoryGlossary(entries), Path(folder))
        for path in options.texts:
            counts = count(expander, documents(path, options.half))
            shares = (f"{counts[name] / max(counts['Mentions'], 1):.1%}" for name in COLUMNS)
            table.append((path.name, counts["Mentions"], *shares))
    print(tabulate(table, ("Text", "Mentions", *COLUMNS), "github"))


if __name__ == "__main__":
    main()
