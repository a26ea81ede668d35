"""Peak memory and speed of mining, on ever larger parts of a corpus.

python -m benchmarks.mining DATA/english/enwiki_core.jsonl.xz
"""

import argparse
import json
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from expansion.core import mining
from expansion.core.corpus import read_documents


def write_part(paths: list[Path], megabytes: int, part: Path) -> None:
    with part.open("wb") as file:
        for document in read_documents(paths):
            file.write(json.dumps(asdict(document)).encode() + b"\n")
            if file.tell() >= megabytes * 1e6:
                return


def measure(part: Path) -> tuple[int, float, float]:
    """Expansions found, CPU seconds and peak megabytes. It needs a process of its own."""
    started = time.process_time()
    with closing(mining.State(part.with_suffix(".sqlite3"))) as state:
        mining.collect_definitions([part], state)
        meanings = list(mining.merge(state.wordings(), [], mining.THRESHOLD))
        mining.collect_uses(meanings, state)
        found = sum(1 for _ in mining.entries(meanings, state, contexts=20))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return found, time.process_time() - started, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--megabytes", nargs="+", type=int, default=[4, 12, 36])
    arguments = parser.parse_args()
    print("| Corpus, MB | Expansions | MB a CPU second | Peak memory, MB | State on disk, MB |")
    print("|---|---|---|---|---|")
    for megabytes in arguments.megabytes:
        with (
            tempfile.TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, max_tasks_per_child=1) as pool,
        ):
            part = Path(folder) / "part.jsonl"
            pool.submit(write_part, arguments.paths, megabytes, part).result()
            found, seconds, peak = pool.submit(measure, part).result()
            size, state = (p.stat().st_size / 1e6 for p in (part, part.with_suffix(".sqlite3")))
            print(f"| {size:.0f} | {found:,} | {size / seconds:.1f} | {peak:.0f} | {state:.0f} |")


if __name__ == "__main__":
    main()
