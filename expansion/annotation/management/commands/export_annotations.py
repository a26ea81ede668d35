from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.annotation import export


class Command(BaseCommand):
    help = "Write the settled answers as JSON Lines, which evaluate_expansion --cases reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: standard output")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None:
            for line in export.lines():
                self.stdout.write(line)
            return
        try:
            with file.open("w", encoding="utf-8", newline="\n") as output:
                output.writelines(export.lines())
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
