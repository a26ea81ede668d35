"""Looking up a page of sentences among 100,000, beside rapidfuzz comparing them all.

python -m benchmarks.translation_memory ENGLISH    (a sentence a line, at least 1,000)

The stored sentences join the halves of two lines. Half of those asked for have two words changed.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

import django
from rapidfuzz import fuzz, process

STORED, PAGE, PAGES = 100_000, 100, 5


def measure(lines: list[list[str]]) -> None:
    from django.core.management import call_command
    from django.utils import timezone

    from translation.jobs import Owner
    from translation.memory import finding, index, tmx

    chance = random.Random(1)

    def sentence() -> list[str]:
        one, other = chance.sample(lines, 2)
        return one[: len(one) // 2] + other[len(other) // 2 :]

    def changed(words: list[str]) -> str:
        places = chance.sample(range(len(words)), 2)
        return " ".join(
            chance.choice(sentence()) if n in places else w for n, w in enumerate(words)
        )

    call_command("migrate", verbosity=0)
    owner, stored = Owner(visitor="benchmark"), [" ".join(sentence()) for _ in range(STORED)]
    memory = owner.memory(None)
    memory.entries.bulk_create(
        tmx.entry(tmx.Pair("ar", source, f"جملة {n}", None), memory)
        for n, source in enumerate(stored)
    )
    began = time.process_time()
    index.catch_up(memory.pk, timezone.now())
    print(f"Indexing took {time.process_time() - began:.0f} s.")
    index.snapshot(memory.pk)
    ours, theirs, found, there = [], [], 0, 0
    for _ in range(PAGES):
        asked = [changed(source.split()) for source in chance.sample(stored, PAGE // 2)]
        asked += [" ".join(sentence()) for _ in range(PAGE // 2)]
        began = time.process_time()
        matches = finding.Shelf(owner.memories(), None, "ar").close(asked)
        ours.append(time.process_time() - began)
        began = time.process_time()
        scores = process.cdist(asked, stored, scorer=fuzz.ratio, score_cutoff=finding.CLOSE)
        theirs.append(time.process_time() - began)
        for its, best in zip(matches[: PAGE // 2], scores.max(axis=1), strict=False):
            there += bool(best)
            found += bool(its) and its[0].percent >= min(int(best), 99)
    page, peer = statistics.median(ours), statistics.median(theirs)
    print(
        f"A page: {page:.3f} s of CPU. Comparing all: {peer:.2f} s, {peer / page:.0f} times that."
    )
    print(f"Of {there} changed sentences that have a close match, the best was found for {found}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path)
    lines = map(str.split, parser.parse_args().english.read_text(encoding="utf-8").splitlines())
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ICETEA_HOME=home, DJANGO_SETTINGS_MODULE="icetea_site.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        measure([words for words in lines if len(words) >= 6])


if __name__ == "__main__":
    main()
