import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from expansion.core.corpus import CorpusError, read_documents
from expansion.core.rankers.acrodef.index import PageIndex
from expansion.core.rankers.acrodef.library import FILE_NAME, Library


class Command(BaseCommand):
    help = "Add documents to those in which the AcroDef rankers count pages."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "paths",
            nargs="+",
            type=Path,
            metavar="PATH",
            help="MediaWiki XML, JSON Lines, text files or folders of them, compressed or not",
        )
        parser.add_argument(
            "--replace", action="store_true", help="drop the documents that were added before"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        quiet = not options["verbosity"] or None
        documents = tqdm(
            read_documents(options["paths"]), "Reading", unit=" documents", disable=quiet
        )
        try:
            texts = (document.text for document in documents)
            added = Library(settings.HOME).add(texts, replace=options["replace"])
        except CorpusError as error:
            raise CommandError(f"{error}. Nothing was added.") from error
        except sqlite3.DatabaseError as error:
            raise CommandError(
                f"{settings.HOME / FILE_NAME}: {error}. Nothing was added."
            ) from error
        with tqdm(desc="Indexing", total=added, unit=" pages", disable=quiet) as bar:
            PageIndex(settings.HOME).current(bar.update)
        self.stdout.write(f"New pages: {added:,}.")
