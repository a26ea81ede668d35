"""The share of mentions that are right and grammatical in their Arabic sentence.

    python -m benchmarks.placed_mentions [--half tuning]

No rule can tell that, so each translation has a stored verdict, which a model gave by reading it.
A translation without one is printed, and counts as wrong until it is added to the verdicts.
The meanings are given, as if a translator had chosen them.
"""

import argparse
import csv
import tempfile
from collections import defaultdict
from pathlib import Path

from tabulate import tabulate

from expansion.core.analysis import Choice
from expansion.core.expander import starter_expander
from translation.core import lm
from translation.core.engines.compact import CompactEngine
from translation.core.translator import Translator
from translation.core.units import prepare

DATA = Path(__file__).parent / "data"


def rows(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def translate(cases: list[dict[str, str]], home: Path) -> list[str]:
    expander = starter_expander(home)
    translator = Translator(CompactEngine(), "ar", lm.load("ar", home))
    texts = []
    for case in cases:
        choices = [Choice(case["abbreviation"], case["meaning"])]
        units = prepare(expander.expand(case["sentence"], choices=choices))
        texts.append(" ".join(outcome.translation for outcome in translator.translate(units)))
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--half", choices=("tuning", "reporting"), default="reporting")
    options = parser.parse_args()
    cases = [case for case in rows("placed_mentions.tsv") if case["half"] == options.half]
    verdicts = {row["translation"]: row["verdict"] for row in rows("placed_verdicts.tsv")}
    with tempfile.TemporaryDirectory() as home:
        texts = translate(cases, Path(home))
    groups = defaultdict(list)
    for case, text in zip(cases, texts, strict=True):
        if text not in verdicts:
            print(f"No verdict: {case['sentence']}\t{text}")
        for name in ("all", case["position"]):
            groups[name].append(verdicts.get(text) == "right")
    table = [(name, len(g), sum(g), f"{sum(g) / len(g):.0%}") for name, g in groups.items()]
    print(tabulate(table, ("Position", "Mentions", "Right", "Share"), "github"))


if __name__ == "__main__":
    main()
