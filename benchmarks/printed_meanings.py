"""How often a wrong meaning is spelled out for the engine, and so printed as fact.

    python -m benchmarks.printed_meanings

The sentences are the everyday test set, whose abbreviations were chosen for being ambiguous, and
the 450 of `placed_mentions`. No engine is needed: ETC's source shows which meaning would be used.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

from tabulate import tabulate

from benchmarks.placed_mentions import DATA, rows
from expansion.core.expander import Expander, starter_expander
from expansion.core.variants import same_meaning
from translation.core.english import spell_out
from translation.core.units import prepare

FATES = ("Right", "Left as it is", "Wrong")


def fate(expander: Expander, sentence: str, abbreviation: str, meaning: str) -> str:
    analysis = expander.expand(sentence)
    spelled = " ".join(map(spell_out, prepare(analysis)))
    for reading in analysis.readings:
        mention, expansion = reading.mention, reading.expansion
        replaced = spelled.count(mention.text) < sentence.count(mention.text)
        if expansion and replaced and mention.abbreviation.upper() == abbreviation.upper():
            wordings = (expansion.text, *expansion.aliases)
            return "Right" if any(same_meaning(w, meaning) for w in wordings) else "Wrong"
    return "Left as it is"


def main() -> None:
    lines = (DATA / "everyday_test.jsonl").read_text("utf-8").splitlines()
    sets = {
        "Everyday, ambiguous": [
            (case["text"], case["abbreviation"], case["expansion"])
            for case in map(json.loads, lines)
        ],
        "Six fields": [
            (case["sentence"], case["abbreviation"], case["meaning"])
            for case in rows("placed_mentions.tsv")
        ],
    }
    table = []
    with tempfile.TemporaryDirectory() as home:
        expander = starter_expander(Path(home))
        for name, cases in sets.items():
            count = Counter(fate(expander, *case) for case in cases)
            table.append([name, *(f"{count[f]} ({count[f] / len(cases):.1%})" for f in FATES)])
    print(tabulate(table, ("Set", *FATES), "github"))


if __name__ == "__main__":
    main()
