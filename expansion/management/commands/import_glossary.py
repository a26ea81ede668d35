from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.glossary import exchange


class Command(BaseCommand):
    help = "Import a glossary as approved entries: all of it or, if a row is faulty, none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            metavar="FILE",
            help="CSV, TSV, XLSX or TBX, with abbreviation, expansion and optionally ar, fr...",
        )
        parser.add_argument(
            "--glossary",
            metavar="NAME",
            default="",
            help="the client or field of rows that name none",
        )
        parser.add_argument("--dry-run", action="store_true", help="only say what would happen")
        parser.add_argument(
            "--encoding", default="", help="of a CSV or TSV file that is misread, such as cp1251"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            if path.stat().st_size > exchange.MAX_BYTES:
                raise CommandError(f"{path} is over {exchange.MAX_BYTES >> 20} MB. Split it.")
            sheet = exchange.read(path.name, path.read_bytes(), options["encoding"])
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from error
        except exchange.ExchangeError as error:
            raise CommandError(f"{path}: {error}") from error
        if options["dry_run"]:
            plan = exchange.plan(sheet, options["glossary"])
        else:
            plan = exchange.apply(sheet, path.name, None, glossary=options["glossary"])
        for note in plan.notes:
            self.stderr.write(note, self.style.WARNING)
        if plan.faults and not options["dry_run"]:
            raise CommandError(
                "\n".join([f"{path}: nothing was imported.", *map(str, plan.faults)])
            )
        for step in plan.steps:
            if step.outcome != "unchanged":
                self.stdout.write(str(step))
        self.stdout.write(f"{plan.summary}.{' Nothing was saved.' if options['dry_run'] else ''}")
        if plan.faults:
            raise CommandError(f"{path} cannot be imported. {plan.faults[0]}")
