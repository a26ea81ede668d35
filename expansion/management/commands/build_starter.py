import os
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.core import starter
from expansion.core.assembly import assemble, tables
from expansion.core.assembly.refresh import refresh
from expansion.core.corpus import CorpusError
from expansion.core.glossary import Entry
from expansion.core.mining import State
from expansion.management.commands.mine import positive


class Command(BaseCommand):
    help = "Rebuild the bundled starter glossary from corpora, lists and the written entries."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("corpora", nargs="*", type=Path, metavar="CORPUS", help="none: only renew the written")
        add("--lists", type=Path, help="a folder of TSV lists")
        add("--names", type=Path, help="a TSV of English, Arabic, French, acronyms")
        add("--output", type=Path, default=starter.PATH)
        add("--jobs", type=positive, default=os.cpu_count() or 1)

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["corpora"]) != bool(options["lists"]):
            raise CommandError("Give a corpus and --lists to build it anew, or neither.")
        try:
            written = list(tables.read_written(starter.DATA / "written"))
            if options["corpora"]:
                entries = self._assemble(written, options)
            else:
                entries = refresh(starter.read(), written)
            starter.write(entries, options["output"])
        except (CorpusError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote {len(entries):,} expansions to {options['output']}.")

    def _assemble(self, written: list[Entry], options: dict[str, Any]) -> list[Entry]:
        listed = tables.read_lists(options["lists"])
        names = tables.read_names(options["lists"], options["names"])
        with closing(State(settings.HOME / "mining" / "starter.sqlite3")) as state:
            jobs, quiet = options["jobs"], not options["verbosity"]
            return assemble(options["corpora"], written, listed, names, state, jobs, quiet)
