from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.glossary import exchange, expanding


class Command(BaseCommand):
    help = "Write the glossary to a file, in the format that its extension names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            metavar="FILE",
            help=".csv, .tsv, .xlsx or .tbx; .txt gives synonyms for Solr and Elasticsearch",
        )
        parser.add_argument(
            "--glossary", metavar="NAME", default="", help="only this client's or field's"
        )
        parser.add_argument(
            "--status",
            choices=exchange.STATUSES,
            default=exchange.LIVE,
            help="default: live, which is the approved and the unreviewed",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            name = "".join(expanding.named([*filter(None, [options["glossary"]])]))
            format = path.suffix.lower().lstrip(".")
            path.write_bytes(exchange.export(format, name, options["status"]))
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from error
        except ValueError as error:
            raise CommandError(error) from error
        except exchange.ExchangeError as error:
            raise CommandError(f"{path}: {error}") from error
        self.stderr.write(f"Wrote {path}.", self.style.SUCCESS)
