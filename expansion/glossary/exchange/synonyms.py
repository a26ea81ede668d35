"""A synonyms file in Solr's format, which Elasticsearch reads too: the paper's query expansion."""

import re
from collections.abc import Iterable

from expansion.glossary.exchange.columns import Cells, split

_SPECIAL = re.compile(r"[\\,=]|^#")


def write(rows: Iterable[Cells]) -> bytes:
    """A line for each meaning, so that two meanings of one abbreviation are not made synonyms."""
    out = []
    for row in (row for row in rows if "abbreviation" in row):
        wordings = (row["abbreviation"], row["expansion"], *split(row.get("aliases", "")))
        # Lucene refuses a whole file in which one wording has no word.
        usable = [w for w in dict.fromkeys(wordings) if any(map(str.isalnum, w))]
        if len(usable) > 1:
            out.append(", ".join(_SPECIAL.sub(r"\\\g<0>", w) for w in usable) + "\n")
    return "".join(dict.fromkeys(out)).encode()
