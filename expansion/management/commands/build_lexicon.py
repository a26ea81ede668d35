from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.core.corpus import CorpusError, read_documents
from expansion.core.text import lexicon


class Command(BaseCommand):
    help = "Rebuild the bundled counts of English words by letter case."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="English corpora")
        parser.add_argument("--output", type=Path, default=lexicon.PATH)

    def handle(self, *args: Any, **options: Any) -> None:
        texts = (document.text for document in read_documents(options["paths"]))
        try:
            count = lexicon.write_lexicon(texts, options["output"])
        except (CorpusError, OSError) as error:
            raise CommandError(f"{error}. Correct that and run the command again.") from error
        self.stdout.write(f"Wrote {count:,} words to {options['output']}.")
