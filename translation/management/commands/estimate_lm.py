from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from translation.core import lm


class Command(BaseCommand):
    help = "Estimate the language model that scores translations into a language, from text in it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", help="a code such as ar, fr or de")
        parser.add_argument(
            "files",
            nargs="+",
            type=Path,
            help="UTF-8 text, a sentence or a paragraph a line; may be .xz, .gz or .bz2",
        )
        parser.add_argument("--order", type=int, default=3, choices=range(2, 7), help="default: 3")
        parser.add_argument(
            "--min-count",
            type=int,
            nargs="+",
            default=[1],
            metavar="N",
            help="how often a word, a pair, a triple... must occur to be kept (default: 1)",
        )
        parser.add_argument(
            "--output",
            type=Path,
            help="write this ARPA file (.xz compresses it) and do not install the model",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            own = lm.own_path(options["language"], settings.HOME)
            path = options["output"] or own
            self.stderr.write("Counting. A million words take about 20 seconds.", style_func=str)
            lm.estimate(
                lm.read_text(options["files"]), path, options["order"], options["min_count"]
            )
        except (ValueError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")
        if path == own:
            self.stdout.write("New translations use it. Delete the file to stop using it.")
