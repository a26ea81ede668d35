"""What the benchmarks of a running site share."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import psutil

ICETEA = [sys.executable, "-m", "icetea_site"]


@dataclass(frozen=True)
class Site:
    api: httpx.Client
    process: psutil.Process

    def python(self, code: str) -> None:
        """Run code on the site's database, as `shell` does."""
        command = [*ICETEA, "shell", "--verbosity=0", "-c", code]
        subprocess.run(command, env=self.process.environ(), check=True)

    def submit(self, text: str) -> str:
        return str(
            self.api.post("/api/v1/jobs", json={"text": text}).raise_for_status().json()["id"]
        )

    def upload(self, name: str, data: bytes) -> str:
        answer = self.api.post("/api/v1/files", files={"file": (name, data)})
        return str(answer.raise_for_status().json()["id"])

    def wait(self, job: str, pause: float = 0.5) -> None:
        while (state := self.api.get(f"/api/v1/jobs/{job}").json())["status"] != "finished":
            if state["status"] not in ("queued", "running"):
                raise RuntimeError(state["error"])
            time.sleep(pause)

    def megabytes(self, role: str) -> int:
        """The resident memory of the first "web" or "worker" process."""
        child = next(child for child in self.process.children() if role in child.cmdline())
        return round(int(child.memory_info().rss) / 1e6)


@contextmanager
def serving(workers: int) -> Iterator[Site]:
    """`serve` on a new home, with single-thread workers that have their models loaded."""
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "ICETEA_HOME": home, "ICETEA_THREADS": "1"}
        environment["ICETEA_DOWNLOADS"] = "0"
        for own in ("DATABASE_URL", "REDIS_URL", "ICETEA_HOST", "ICETEA_URL"):
            environment.pop(own, None)
        command = [*ICETEA, "serve", "--port", "0", "--workers", str(workers)]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as serve:
            assert serve.stderr
            try:
                url = next(
                    m[1] for line in serve.stderr if (m := re.search(r"at (http\S+)/", line))
                )
                with httpx.Client(base_url=url, timeout=300) as api:
                    site = Site(api, psutil.Process(serve.pid))
                    site.wait(site.submit(" ".join(f"The UN met {n} times." for n in range(300))))
                    yield site
            finally:
                serve.terminate()
                shutil.copyfileobj(serve.stderr, sys.stderr)


def distinct(lines: Sequence[str], count: int, first: int) -> list[str]:
    """Sentences that the engine's cache has not seen, however often the lines come round.

    `first` needs five digits, or the numbers would count as a list's and never reach the engine.
    """
    return [f"({n}) {lines[n % len(lines)]}" for n in range(first, first + count)]
