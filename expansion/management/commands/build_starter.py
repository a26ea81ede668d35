import os
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.core import starter
from expansion.core.assembly import assemble, tables
from expansion.core.corpus import CorpusError
from expansion.core.mining import State
from expansion.management.commands.mine import positive


class Command(BaseCommand):
    help = "Rebuild the bundled starter glossary from corpora, lists and the written entries."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
        parser.add_argument("--lists", type=Path, required=True, help="a folder of TSV lists")
        parser.add_argument("--names", type=Path, help="a TSV of English, Arabic, French, acronyms")
        parser.add_argument("--output", type=Path, default=starter.PATH)
        parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            written = list(tables.read_written(starter.DATA / "written"))
            listed = tables.read_lists(options["lists"])
            names = tables.read_names(options["lists"], options["names"])
            with closing(State(settings.HOME / "mining" / "starter.sqlite3")) as state:
                jobs, quiet = options["jobs"], not options["verbosity"]
                entries = assemble(options["corpora"], written, listed, names, state, jobs, quiet)
            starter.write(entries, options["output"])
        except (CorpusError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote {len(entries):,} expansions to {options['output']}.")
