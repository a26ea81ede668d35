from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from translation.core import lm
from translation.core.transliteration import names


class Command(BaseCommand):
    help = "Rebuild the model of Arabic names that ranks transliterations."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, help="rows of English, a tab, Arabic")
        parser.add_argument("--output", type=Path, default=names.PATH)

    def handle(self, *args: Any, files: list[Path], output: Path, **options: Any) -> None:
        try:
            rows = (line.rstrip("\n").split("\t") for line in lm.read_text(files))
            pairs = {(row[0].strip().upper(), row[1].strip()) for row in rows if len(row) > 1}
            if not pairs:
                raise CommandError("No row has a name in English, a tab, and the name in Arabic.")
            used = names.estimate(pairs, output)
        except (ValueError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {output} from {used:,} of {len(pairs):,} names.")
