"""Counts which words are verbs and adjectives, for the grammar around a term.

    python -m translation.training.word_classes --english FILES --arabic FILES

A word's class shows in the word before it: a verb follows "they" or قد, and an Arabic adjective
follows another word that has the article.
"""

import argparse
import lzma
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from translation.core.lm import read_text
from translation.core.word_classes import FOLDER

_BEFORE_A_VERB = "he|she|it|they|we|who|which|will|would|can|could|must|should"
_BEFORE_A_NOUN = "the|a|an|its|their|his|our|of"
_ENGLISH = re.compile(rf"\b(?:({_BEFORE_A_VERB})|{_BEFORE_A_NOUN}) (?=([a-z]{{2,}})[ ,.])")
_ARABIC = re.compile("[ء-ي]+|[^ ]")
_MARKS = re.compile("[\u064b-\u0652ـ]")
_DEFINITE = re.compile("[وف]?(?:[بك]?ال|لل)..")
_BEFORE_A_PAST = ("قد", "وقد", "لقد", "فقد", "التي", "كما", "حيث")


def english(lines: Iterable[str]) -> Iterator[str]:
    """Each word that can be a verb, with the tenths of its uses in which it is one."""
    verbs, others = Counter[str](), Counter[str]()
    for line in lines:
        for after_subject, word in _ENGLISH.findall(line):
            (verbs if after_subject else others)[word] += 1
    for word, count in sorted(verbs.items()):
        if count >= 3 and (tenths := round(10 * count / (count + others[word]))):
            yield f"{word}\t{tenths}"


def arabic(lines: Iterable[str]) -> Iterator[str]:
    """Each word that takes the article, with its class; each masculine verb, with its feminine."""
    counts, after_definite, after_particle = Counter[str](), Counter[str](), Counter[str]()
    for line in lines:
        for before, word in pairwise([".", *_ARABIC.findall(_MARKS.sub("", line))]):
            counts[word] += 1
            if _DEFINITE.match(before):
                after_definite[word] += 1
            elif before in _BEFORE_A_PAST:
                after_particle[word] += 1
    masculine = {}
    # The commonest comes last and wins: the masculine of قالت is قال, not the dual قالا.
    for word, count in reversed(counts.most_common()):
        if count < 2 or len(word) < 2:
            continue
        if word.startswith("ال") and len(word) > 3:
            share = after_definite[word] / count
            kind = "adjective" if share > 0.5 else "noun" if share < 0.2 else "either"
            yield f"{word[2:]}\t{kind if count >= 5 else 'either'}"
        past = re.sub("[اى]$", "", word) + "ت"
        if word.startswith("ي") and counts[f"ت{word[1:]}"] and not counts[f"ال{word}"]:
            masculine[f"ت{word[1:]}"] = word
        elif after_particle[past] and counts[past] >= 3 and not counts[f"ال{past}"]:
            masculine[past] = word
    yield from (f"{word}\t{feminine}" for feminine, word in masculine.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--english", type=Path, nargs="+", required=True)
    parser.add_argument("--arabic", type=Path, nargs="+", required=True)
    options = parser.parse_args()
    for code, rows in (
        ("en", english(read_text(options.english))),
        ("ar", arabic(read_text(options.arabic))),
    ):
        (FOLDER / f"{code}.tsv.xz").write_bytes(lzma.compress("\n".join(sorted(rows)).encode()))


if __name__ == "__main__":
    main()
