"""A running site: two workers against one, 50 users at once, and typing under load.

python -m benchmarks.service ENGLISH    (a sentence a line)
"""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from more_itertools import chunked

from benchmarks.running import Site, distinct, serving

LONG_JOB = 800
USERS = 50


def seconds_for_a_long_job(site: Site, lines: Sequence[str]) -> float:
    """From the moment that it is split into parts, with its abbreviations in the index."""
    lines = lines[:200]
    site.wait(site.upload("warm.txt", "\n\n".join(lines).encode()))
    job = site.upload("long.txt", "\n\n".join(distinct(lines, LONG_JOB, 2 * 10**4)).encode())
    while not site.api.get(f"/api/v1/jobs/{job}").json()["total"]:
        time.sleep(0.2)
    began = time.perf_counter()
    site.wait(job, pause=1)
    return time.perf_counter() - began


@contextmanager
def browser(site: Site) -> Iterator[httpx.Client]:
    with httpx.Client(base_url=site.api.base_url, timeout=300) as client:
        client.get("/").raise_for_status()
        client.headers["X-CSRFToken"] = client.cookies["icetea_csrf"]
        yield client


def highlighting_ms(site: Site, lines: Sequence[str], first: int) -> float:
    """The median for a text of about 500 words that changes at its end."""
    text, times = " ".join(lines[:24]), []
    with browser(site) as client:
        for key in range(first, first + 30):
            began = time.perf_counter()
            client.post("/editor/highlight/", data={"text": f"{text} {key}"}).raise_for_status()
            times.append(1000 * (time.perf_counter() - began))
            time.sleep(0.2)
    return statistics.median(times)


def visit(site: Site, text: str) -> bool:
    """Whether a user can type, translate, follow the progress and download without an error."""
    try:
        with browser(site) as client:
            client.post("/editor/highlight/", data={"text": text}).raise_for_status()
            page = client.post("/", data={"text": text}, follow_redirects=True).raise_for_status()
            address = page.url.path
            while 'data-status="finished"' not in page.text:
                if 'data-status="failed"' in page.text:
                    return False
                time.sleep(0.6)
                page = client.get(f"{address}progress/").raise_for_status()
            client.get(f"{address}download/translation/").raise_for_status()
    except httpx.HTTPError:
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", type=Path)
    options = parser.parse_args()
    lines = options.english.read_text(encoding="utf-8").splitlines()
    with serving(workers=1) as site:
        one = seconds_for_a_long_job(site, lines)
    with serving(workers=2) as site:
        two = seconds_for_a_long_job(site, lines)
        print(f"{LONG_JOB} sentences: one worker {one:.1f} s, two {two:.1f} s ({one / two:.2f}x)")

        texts = [" ".join(five) for five in chunked(distinct(lines, 5 * USERS, 10**4), 5)]
        with ThreadPoolExecutor(USERS) as users:
            errors = list(users.map(lambda text: visit(site, text), texts)).count(False)
        print(f"{USERS} users at once: {errors} met an error")

        idle = highlighting_ms(site, lines, 0)
        load = [site.submit(" ".join(distinct(lines, 500, n * 10**5))) for n in range(1, 9)]
        busy = highlighting_ms(site, lines, 100)
        if all(site.api.get(f"/api/v1/jobs/{j}").json()["status"] == "finished" for j in load):
            raise RuntimeError("The workers ran out of work before the measurement ended.")
        for job in load:
            site.api.delete(f"/api/v1/jobs/{job}")
        print(f"Highlighting: idle {idle:.0f} ms, workers busy {busy:.0f} ms ({busy / idle:.2f}x)")


if __name__ == "__main__":
    main()
