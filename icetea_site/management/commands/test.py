import os
import sys
from pathlib import Path

from django.core.management import BaseCommand

CHECKOUT = Path(__file__).resolve().parents[3]


class Command(BaseCommand):
    help = "Run the tests of a checkout. All arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        if not (CHECKOUT / "tests" / "settings.py").exists():
            sys.exit("The tests come with a checkout of ICE-TEA, not with the installed package.")
        os.chdir(CHECKOUT)
        del os.environ["DJANGO_SETTINGS_MODULE"]
        # The tests start hundreds of processes, and each would compile the whole source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # Each of those has a core to itself at best, and more threads would only wait for it.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        # A process for each core, up to four. A later `-n 0` runs the tests in one.
        cores = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *cores, *argv[2:]])
