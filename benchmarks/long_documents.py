"""Time and memory for a DOCX of 10 pages and one of 100, from upload to download.

python -m benchmarks.long_documents ENGLISH    (a sentence a line)
"""

import argparse
import io
import time
from collections.abc import Sequence
from pathlib import Path

import docx
from more_itertools import chunked
from tabulate import tabulate

from benchmarks.running import distinct, serving

#: About 500 words of news.
SENTENCES_ON_A_PAGE = 24


def document(sentences: Sequence[str]) -> bytes:
    made, data = docx.Document(), io.BytesIO()
    for paragraph in chunked(sentences, 4):
        made.add_paragraph(" ".join(paragraph))
    made.save(data)
    return data.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path)
    lines = parser.parse_args().english.read_text(encoding="utf-8").splitlines()
    # The long document is the short one ten times over, so that only the length differs.
    lines = lines[: 10 * SENTENCES_ON_A_PAGE]
    rows: list[tuple[float, ...]] = []
    with serving(workers=1) as site:
        site.wait(site.upload("warm.docx", document(lines)))
        for pages in (10, 100):
            data = document(distinct(lines, pages * SENTENCES_ON_A_PAGE, first=pages * 10**4))
            began = time.perf_counter()
            site.wait(job := site.upload("long.docx", data), pause=0.25)
            site.api.get(f"/api/v1/jobs/{job}/download").raise_for_status()
            seconds = time.perf_counter() - began
            rows.append((pages, seconds, site.megabytes("worker"), site.megabytes("web")))
    print(tabulate(rows, ["pages", "seconds", "worker MB", "web MB"], floatfmt=".1f"))
    print(f"Ten times the pages took {rows[1][1] / rows[0][1]:.1f} times as long.")


if __name__ == "__main__":
    main()
