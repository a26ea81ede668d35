"""The real product, started as a user starts it."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def environment(home, **more):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
    return {**inherited, "ICETEA_HOME": str(home), **more}


def command(home, *arguments, stdin="", check=True, **more):
    done = subprocess.run(
        [*MANAGE, *map(str, arguments)],
        input=stdin,
        env=environment(home, **more),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0 or not check, done.stderr
    return done


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.1)
    return found


@dataclass
class Site:
    url: str
    home: Path
    process: subprocess.Popen
    log: Path
    variables: dict

    def command(self, *arguments, **options):
        return command(self.home, *arguments, **options, **self.variables)

    def python(self, code):
        """Run code against the site's database, and return what it prints."""
        return self.command("shell", "--verbosity", "0", "--command", code).stdout.strip()

    @property
    def admin_password(self):
        return re.search(r"password: (\S+)", self.log.read_text())[1]


@contextmanager
def serving(home, *arguments, **variables):
    log = home / "serve.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*MANAGE, "serve", "--port", "0", *arguments],
            env=environment(home, **variables),
            stdout=output,
            stderr=output,
        )

    def ready():
        assert process.poll() is None, log.read_text()
        return re.search(r"ready at (\S+)/", log.read_text())

    try:
        yield Site(wait_for(ready, 400)[1], home, process, log, variables)
    finally:
        process.terminate()
        process.wait(30)
