"""What a translator waits for beside long work, against the same request on an idle site.

python -m benchmarks.waiting ENGLISH    (a sentence a line)
"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from more_itertools import chunked
from tabulate import tabulate

from benchmarks.running import Site, distinct, serving

ROWS, CHARACTERS = 20_000, 1_200_000
START = """
import time
from expansion.glossary import chores
rows = (f"Q{{n}}Z,quiet zone {{n}},منطقة {{n}},Town\\n" for n in range({rows}))
table = ("abbreviation,expansion,ar,glossary\\n" + "".join(rows)).encode()
chore = chores.start({arguments})
while chore.active:
    time.sleep(1)
    chore.refresh_from_db(fields=["status", "error"])
assert not chore.error, chore.error
"""
CHORES = {
    "import": '"import", "", None, table, file="a.csv", encoding="", glossary="", digest=""',
    "XLSX export": '"export", "", None, format="xlsx", glossary="Town", status="live"',
    "undo": '"undo", "", None, changes=[Change.objects.latest("id").pk]',
}
numbers = count(10**4)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def short_text() -> str:
    return f"The UN met {next(numbers)} times."


def curating(site: Site) -> None:
    idle = statistics.median(seconds(lambda: site.submit(short_text())) for _ in range(9))
    rows = []
    for name, arguments in CHORES.items():
        began, waits = time.perf_counter(), []
        with ThreadPoolExecutor(1) as pool:
            task = pool.submit(site.python, START.format(rows=ROWS, arguments=arguments))
            while not task.done():
                waits.append(seconds(lambda: site.submit(short_text())))
                time.sleep(0.5)
            task.result()
        rows.append((name, time.perf_counter() - began, statistics.median(waits), max(waits)))
    print(f"Submitting a job on the idle site: {idle:.2f} s. During a task of {ROWS:,} rows:")
    print(tabulate(rows, ["task", "its seconds", "median", "longest"], floatfmt=".2f"))


def long_document(site: Site, lines: Sequence[str]) -> None:
    idle = seconds(lambda: site.wait(site.submit(short_text()), 0.05))
    sentences = distinct(lines, CHARACTERS * len(lines) // sum(map(len, lines)), 10**5)
    text = "\n\n".join(map(" ".join, chunked(["The QZR met.", *sentences], 4)))[:CHARACTERS]
    job = site.upload("long.txt", text.encode())
    address = f"/api/v1/jobs/{job}"
    reading = seconds(lambda: _until(lambda: site.api.get(address).json()["total"]))
    busy = seconds(lambda: site.wait(site.submit(short_text()), 0.05))
    print(f"A short job, start to end: {idle:.1f} s alone, {busy:.1f} s beside the long one.")
    site.api.post(f"{address}/cancel").raise_for_status()
    for short in ("QZR", "US", "MP"):
        choice = {"abbreviation": short, "expansion": "quiet zone register"}
        began = time.perf_counter()
        site.api.post(f"{address}/corrections", json=choice).raise_for_status()
        took = time.perf_counter() - began
        print(
            f"Changing {short} in {len(text):,} characters: {took:.2f} s; reading: {reading:.0f} s."
        )


def _until(done: Callable[[], object]) -> None:
    while not done():
        time.sleep(0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path)
    lines = parser.parse_args().english.read_text(encoding="utf-8").splitlines()
    with serving(workers=1) as site:
        long_document(site, lines)
        curating(site)


if __name__ == "__main__":
    main()
