from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from icetea_site.base.environment import site_location
from icetea_site.ops import backups


class Command(BaseCommand):
    help = "Write all that the site holds to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            backups.write(file.absolute())
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        megabytes = file.stat().st_size / 1e6
        self.stdout.write(f"Wrote {file} ({megabytes:.1f} MB) from {site_location()}.")
