"""Speed and F1 of the definition finder beside `abbreviations` and `pyab3p`.

python benchmarks/definitions.py DATA/english/enwiki_core.jsonl.xz --gold DATA/definitions/*
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pyab3p
from abbreviations import schwartz_hearst

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from expansion.core.corpus import read_documents
from expansion.core.evaluation.definitions import Pair, score_definitions, written_pairs

Finder = Callable[[str], Iterable[Pair]]


def finders() -> dict[str, Finder]:
    ab3p = pyab3p.Ab3p()
    extract = schwartz_hearst.extract_abbreviation_definition_pairs
    return {
        "ICE-TEA": written_pairs,
        "abbreviations": lambda text: extract(doc_text=text).items(),
        "pyab3p": lambda text: [(a.short_form, a.long_form) for a in ab3p.get_abbrs(text)],
    }


@contextmanager
def silence() -> Iterator[None]:
    """Ab3P's C++ prints a whole text for each sentence that it cannot place."""
    saved = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)


def speeds(named: dict[str, Finder], corpus: Path, megabytes: float) -> dict[str, float]:
    """MB for each second of CPU. They take turns on each batch, so noise falls on all alike."""
    seconds = dict.fromkeys(named, 0.0)
    size = 0.0
    for find in named.values():
        find("The United Nations is the UN. Each finder loads its data once (Hz).")
    texts = (document.text for document in read_documents([corpus]))
    while size < megabytes and (batch := list(islice(texts, 50))):
        for name, find in named.items():
            began = time.process_time()
            for text in batch:
                find(text)
            seconds[name] += time.process_time() - began
        size += sum(len(text.encode()) for text in batch) / 1e6
    return {name: size / spent for name, spent in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--megabytes", type=float, default=10)
    parser.add_argument("--gold", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    named = finders()
    with silence():
        rates = speeds(named, options.corpus, options.megabytes)
    for name, rate in rates.items():
        print(f"{name:14}{rate:6.1f} MB/s   ICE-TEA is {rates['ICE-TEA'] / rate:.2f} times as fast")
    for path in options.gold:
        for name, find in named.items():
            with silence():
                s = score_definitions(path, find)
            print(f"{path.name:28}{name:14} P {s.precision:.1f}  R {s.recall:.1f}  F1 {s.f1:.1f}")


if __name__ == "__main__":
    main()
