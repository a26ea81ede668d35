from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion import exchange, service
from expansion.models import Expansion


class Command(BaseCommand):
    help = "Write the glossary to a file, in the format that its extension names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            metavar="FILE",
            help=".csv, .tsv, .xlsx or .tbx; .txt gives synonyms for Solr and Elasticsearch",
        )
        parser.add_argument("--glossary", metavar="NAME", help="only this client's or domain's")

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        rows = Expansion.objects.all()
        if name := options["glossary"]:
            if name not in (names := service.glossary_names()):
                raise CommandError(
                    f"No glossary is named {name}. There is: {', '.join(names) or 'none'}."
                )
            rows = rows.filter(glossaries__name=name)
        try:
            path.write_bytes(exchange.export(path.suffix.lower().lstrip("."), rows))
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from error
        except exchange.ExchangeError as error:
            raise CommandError(f"{path}: {error}") from error
        self.stderr.write(f"Wrote {path}.", self.style.SUCCESS)
