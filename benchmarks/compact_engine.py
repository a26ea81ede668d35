"""The compact engine's scores, what survives it, and its speed.

python -m benchmarks.compact_engine DATA/translation/ntrex128 [--names DATA/names/FILE]

A set is two line-aligned files, SET.en and SET.ar.
"""

import argparse
import json
import re
import time
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

import sacrebleu

from translation.core.engines.compact import BUNDLED, PLACEHOLDERS, CompactEngine
from translation.training.readers import read_pairs
from translation.training.spelling import fold

#: Capitalised words inside a sentence, or the word after "the": where an abbreviation could be.
PHRASE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*\b|(?<=\bthe )[a-z]{4,}\b")
NUMBER = re.compile(r"\d[\d,.]*\d")
LONG = 40


def share(results: Sequence[bool]) -> str:
    return f"{100 * sum(results) / max(len(results), 1):.1f}% of {len(results)}"


def survival(
    engine: CompactEngine, english: Sequence[str], marks: Callable[[], list[str]], least: int
) -> str:
    """Sentences in which each of the marks, put in the place of a phrase, comes out once."""
    cases = []
    for sentence in english:
        places = list(zip(PHRASE.finditer(sentence), marks(), strict=False))
        if len(places) >= least:
            for place, mark in reversed(places):
                sentence = sentence[: place.start()] + mark + sentence[place.end() :]
            cases.append((sentence, [mark for _, mark in places]))
    outputs = engine.translate([sentence for sentence, _ in cases], "ar")
    return share(
        [
            all(re.findall("[A-Z0-9]+", output).count(mark) == 1 for mark in used)
            for (_, used), output in zip(cases, outputs, strict=True)
        ]
    )


def numbers(text: str) -> set[str]:
    return {re.sub("[,.]", "", number) for number in NUMBER.findall(text)}


def has_name(output: str, latin: str, arabic: str) -> bool:
    """Copied, or spelt nearly as the translator did, perhaps behind a prefix."""
    words = re.findall(r"\w+", fold(output))
    return latin in output or any(
        SequenceMatcher(None, word[start:], fold(arabic)).ratio() >= 0.75
        for word in words
        for start in (0, 1)
    )


def name_survival(rows: Sequence[tuple[str, str, str]], names: Path) -> str:
    """Of the listed names that the reference spells as listed, those found in the output."""
    spelling = {latin.title(): arabic for latin, arabic in read_pairs(names)}
    return share(
        [
            has_name(output, name, spelling[name])
            for source, reference, output in rows
            for name in sorted(set(re.findall(r"(?<= )[A-Z][a-z]{3,}", source)) & spelling.keys())
            if spelling[name] in reference
        ]
    )


def scores(rows: Sequence[tuple[str, str, str]]) -> dict[str, float]:
    _, references, outputs = zip(*rows, strict=True)
    return {
        "sentences": len(rows),
        "BLEU": round(sacrebleu.corpus_bleu(outputs, [references]).score, 1),
        "chrF": round(sacrebleu.corpus_chrf(outputs, [references]).score, 1),
        "length ratio": round(sum(map(len, outputs)) / sum(map(len, references)), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path)
    parser.add_argument("--engine", type=Path, default=BUNDLED, help="the model's folder")
    parser.add_argument("--names", type=Path, help="a TSV of names in Latin and Arabic letters")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--probes", type=int, default=500, help="sentences to put marks into")
    options = parser.parse_args()
    english, arabic = (
        Path(f"{options.set}.{language}").read_text(encoding="utf-8").splitlines()
        for language in ("en", "ar")
    )
    engine = CompactEngine(options.engine, threads=options.threads)
    wall, cpu = time.perf_counter(), time.process_time()
    outputs = engine.translate(english, "ar")
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    rows = list(zip(english, arabic, outputs, strict=True))
    draw = Random(0)
    probes = draw.sample(english, min(options.probes, len(english)))

    def code() -> list[str]:
        return ["".join(draw.choices("BCDFGHJKLMNPQRSTVWXZ", k=draw.choice((3, 4))))]

    report = {
        "all": scores(rows),
        f"{LONG} words or more": scores([row for row in rows if len(row[0].split()) >= LONG]),
        "sentences a second": round(len(rows) / wall),
        "sentences a second of one core's time": round(len(rows) / cpu),
        "numbers that the reference keeps": share(
            [n in numbers(out) for en, ar, out in rows for n in numbers(en) & numbers(ar)]
        ),
        "names": name_survival(rows, options.names) if options.names else None,
        "one placeholder": survival(engine, probes, lambda: ["XQZ1"], 1),
        "two to six placeholders": survival(
            engine, probes, lambda: draw.sample(PLACEHOLDERS, 6), 2
        ),
        "an unknown abbreviation": survival(engine, probes, code, 1),
    }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
