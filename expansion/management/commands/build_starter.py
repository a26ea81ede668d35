import os
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.core import starter
from expansion.core.assembly import assemble, tables
from expansion.core.assembly.fields import in_fields
from expansion.core.assembly.junk import without_junk
from expansion.core.assembly.refresh import refresh, with_listed
from expansion.core.assembly.terms import with_terms
from expansion.core.corpus import CorpusError
from expansion.core.glossary import Entry
from expansion.core.mining import State
from expansion.management.commands.mine import positive


class Command(BaseCommand):
    help = "Rebuild the bundled starter glossary from corpora, lists and the written entries."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("corpora", nargs="*", type=Path, metavar="CORPUS", help="none: keep what was mined")
        add("--lists", type=Path, help="a folder of TSV lists")
        add("--names", type=Path, help="a TSV of English, Arabic, French, acronyms")
        add("--output", type=Path, default=starter.PATH)
        add("--jobs", type=positive, default=os.cpu_count() or 1)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["corpora"] and not options["lists"]:
            raise CommandError("To build it anew from a corpus, give --lists too.")
        try:
            written = list(tables.read_written(starter.DATA / "written"))
            terms = tables.read_terms(starter.DATA / "terms")
            listed = tables.read_lists(options["lists"]) if options["lists"] else []
            if options["corpora"]:
                entries = self._assemble(written, listed, options)
            else:
                entries = list(starter.read())
            entries = refresh(with_listed(entries, listed), written)
            entries = in_fields(with_terms(without_junk(entries), terms))
            starter.write(entries, options["output"])
        except (CorpusError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote {len(entries):,} expansions to {options['output']}.")

    def _assemble(
        self, written: list[Entry], listed: list[Entry], options: dict[str, Any]
    ) -> list[Entry]:
        names = tables.read_names(options["lists"], options["names"])
        with closing(State(settings.HOME / "mining" / "starter.sqlite3")) as state:
            jobs, quiet = options["jobs"], not options["verbosity"]
            return assemble(options["corpora"], written, listed, names, state, jobs, quiet)
