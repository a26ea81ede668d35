import sqlite3
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from expansion.core.corpus import CorpusError, read_documents
from expansion.core.rankers.acrodef.library import Library
from expansion.management.arguments import add_corpus


class Command(BaseCommand):
    help = "Add documents to those in which the AcroDef rankers count pages."

    def add_arguments(self, parser: CommandParser) -> None:
        add_corpus(parser)
        parser.add_argument(
            "--replace", action="store_true", help="drop the documents that were added before"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        quiet = not options["verbosity"] or None
        documents = tqdm(
            read_documents(options["paths"]), "Indexing", unit=" documents", disable=quiet
        )
        library = Library(settings.HOME)
        try:
            texts = (document.text for document in documents)
            added = library.add(texts, replace=options["replace"])
        except CorpusError as error:
            raise CommandError(f"{error}. Nothing was added.") from error
        except sqlite3.DatabaseError as error:
            raise CommandError(f"{library.path}: {error}. Nothing was added.") from error
        self.stdout.write(f"New pages: {added:,}.")
