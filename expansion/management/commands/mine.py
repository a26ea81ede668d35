import os
import sqlite3
from argparse import ArgumentTypeError
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.core import mining
from expansion.core.corpus import CorpusError
from expansion.glossary import store
from expansion.management.arguments import add_corpus

RESUME = "Run the same command again to resume."


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number from 1 up, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Add the abbreviations that a corpus defines, and their contexts, to the glossary."

    def add_arguments(self, parser: CommandParser) -> None:
        add_corpus(parser)
        for name, default, meaning in (
            ("--threshold", mining.THRESHOLD, "how often a new pair must be defined"),
            ("--contexts", 20, "the most contexts to store for an expansion, up to 100"),
            ("--jobs", os.cpu_count() or 1, "how many cores to use"),
        ):
            parser.add_argument(
                name, type=positive, default=default, help=f"{meaning} (default: {default})"
            )

    def handle(self, *args: Any, **options: Any) -> None:
        jobs, quiet = options["jobs"], not options["verbosity"]
        path = settings.HOME / "mining" / "mine.sqlite3"
        try:
            with closing(mining.State(path)) as state:
                documents = mining.collect_definitions(options["paths"], state, jobs, quiet)
                known = store.DatabaseGlossary().expansions()
                meanings = list(mining.merge(state.wordings(), known, options["threshold"]))
                mining.collect_uses(meanings, state, jobs, quiet)
                added = store.add_mined(mining.entries(meanings, state, options["contexts"]))
        except CorpusError as error:
            raise CommandError(f"{error}. Correct that and run the command again.") from error
        except sqlite3.DatabaseError as error:
            raise CommandError(
                f"{path}: {error}. Free some disk space, or delete that file to start afresh."
            ) from error
        except BrokenExecutor as error:
            raise CommandError(f"A worker was stopped; try fewer --jobs. {RESUME}") from error
        except KeyboardInterrupt:
            raise CommandError(f"Interrupted. {RESUME}", returncode=130) from None
        self.stdout.write(f"New documents read: {documents:,}. New expansions: {added:,}.")
