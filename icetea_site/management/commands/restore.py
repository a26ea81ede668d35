from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from icetea_site.ops import backups


class Command(BaseCommand):
    help = "Fill an empty database, SQLite or PostgreSQL, from a backup. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="discard what is there now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            warning = backups.restore(file, replace=replace)
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}.") from error
        except backups.BackupError as error:
            raise CommandError(error) from error
        if warning:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(f"Restored {file}. `doctor` says which engines need their key or files.")
