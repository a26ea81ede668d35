"""How often bold, italics and links land on exactly the right Arabic words.

python -m benchmarks.markup FOLDER [--set dev]    (FOLDER keeps the glossary's index)
"""

import argparse
import json
import re
from collections.abc import Mapping
from pathlib import Path

from tabulate import tabulate

from expansion.core.expander import starter_expander
from translation import documents
from translation.core import languages, lm
from translation.core.engines.compact import CompactEngine
from translation.core.translator import Translator
from translation.core.units import prepare
from translation.pipeline import phrases

DATA = Path(__file__).parent / "data" / "markup.jsonl"
_TAG = re.compile("<[^>]+>")


def marked_words(html: str) -> list[tuple[str, set[int]]]:
    """Each tag with the numbers of its words. Punctuation does not count."""

    def count(end: int) -> int:
        return len(re.findall(r"[\w\u064b-\u0652]+", _TAG.sub("", html[:end])))

    tags = re.finditer(r"<([abi])>.*?</\1>", html)
    return [(tag[1], set(range(count(tag.start()), count(tag.end())))) for tag in tags]


def placed(row: Mapping[str, str], own: Mapping[str, str]) -> str:
    document = documents.read(row["english"].encode(), "a.html")
    arabic = _TAG.sub("", row["arabic"])
    sentence = documents.TranslatedSentence(0, len(document.text), arabic, own)
    return document.write([sentence], languages.get("ar")).decode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", choices=("dev", "test"), default="test")
    parser.add_argument("--misses", action="store_true", help="print each sentence with a miss")
    options = parser.parse_args()
    lines = DATA.read_text(encoding="utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["set"] == options.set]
    expander = starter_expander(options.folder)
    translator = Translator(CompactEngine(), "ar", lm.load("ar", options.folder))
    wanted = []
    for row in rows:
        document = documents.read(row["english"].encode(), "a.html")
        unit = prepare(expander.expand(document.text))[0]
        wanted.append((unit, document.stretches(unit.start, unit.end)))
    table = []
    for name, evidence in (
        ("by position alone", [dict[str, str]()] * len(rows)),
        ("ICE-TEA", phrases.translate(translator, wanted)),
    ):
        exact = overlapping = total = 0
        for row, own in zip(rows, evidence, strict=True):
            gold, got = marked_words(row["arabic"]), marked_words(result := placed(row, own))
            total += len(gold)
            exact += sum(tag in got for tag in gold)
            overlapping += sum(any(a == b and x & y for b, y in got) for a, x in gold)
            if options.misses and own and any(tag not in got for tag in gold):
                print(row["english"], row["arabic"], result, own, sep="\n", end="\n\n")
        table.append((name, total, 100 * exact / total, 100 * overlapping / total))
    print(tabulate(table, ["", "tags", "exact %", "overlapping %"], floatfmt=".1f"))


if __name__ == "__main__":
    main()
