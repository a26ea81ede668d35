"""Transliteration of abbreviations that it was not given.

python -m benchmarks.transliteration DATA/names/abbreviations-spelled-mined.tsv
"""

import argparse
import csv
import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from tabulate import tabulate

from translation.core.languages.base import fold
from translation.core.transliteration import spell, transliterate
from translation.core.transliteration.names import pronounce
from translation.core.transliteration.tables import PAPER

WRITTEN = Path(__file__).parents[1] / "expansion" / "data" / "written"
Answers = dict[str, set[str]]


def by_letters(write: Callable[[str], str]) -> Callable[[str], str]:
    return lambda abbreviation: re.sub("[A-Za-z]+", lambda run: write(run[0]), abbreviation)


SYSTEMS = {
    "Table 2, always spelled out": by_letters(spell),
    "Table 2, always as an acronym": by_letters(lambda word: pronounce(word, PAPER)),
    "Phonetic, always as an acronym": by_letters(pronounce),
    "ICE-TEA": transliterate,
}


def mined(path: Path) -> Answers:
    answers: Answers = defaultdict(set)
    for line in path.read_text(encoding="utf-8").splitlines():
        latin, arabic, *_ = line.split("\t")
        answers[latin].add(arabic)
    return answers


def written() -> tuple[Answers, Answers]:
    """The starter glossary's Arabic short forms: those of several words, and those of one."""
    spelled: Answers = defaultdict(set)
    words: Answers = defaultdict(set)
    for path in sorted(WRITTEN.glob("*.tsv")):
        lines = path.read_text(encoding="utf-8").splitlines()
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            if re.search("[ء-ي]", arabic := row.get("ar_short") or ""):
                # A loan word's article is a matter for the stored term.
                forms = {arabic, arabic.removeprefix("ال")}
                (spelled if " " in arabic else words)[row["abbreviation"]] |= forms
    return spelled, words


def distance(guess: str, answers: set[str]) -> int:
    """In letters, whatever the spaces and the forms of alif."""
    plain, *wanted = (fold(text.replace(" ", "")) for text in (guess, *answers))
    return min(Levenshtein.distance(plain, answer) for answer in wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mined", type=Path)
    parser.add_argument("--tuning", action="store_true", help="the other half, with its misses")
    arguments = parser.parse_args()
    names = ("Mined initialisms", "Written initialisms", "Written loan words")
    columns = {}
    for name, answers in zip(names, (mined(arguments.mined), *written()), strict=True):
        half = [a for a in answers if zlib.crc32(a.upper().encode()) % 2 != arguments.tuning]
        cells = []
        for system in SYSTEMS.values():
            distances = [distance(system(a), answers[a]) for a in half]
            right, close = (sum(d <= most for d in distances) / len(half) for most in (0, 1))
            cells.append(f"{right:.0%} / {close:.0%}")
        columns[f"{name} ({len(half)})"] = cells
        for missed in half if arguments.tuning else ():
            if distance(transliterate(missed), answers[missed]):
                print(missed, transliterate(missed), min(answers[missed]), sep="\t")
    print(tabulate({"Right / within a letter": SYSTEMS, **columns}, "keys", "github"))


if __name__ == "__main__":
    main()
