from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from expansion.core.corpus import CorpusError, read_documents
from expansion.core.evaluation import tables
from expansion.core.evaluation.acrodef import error_table, error_table_on_pages
from expansion.core.evaluation.cases import (
    Case,
    article_cases,
    for_reporting,
    read_cases,
    read_dictionary,
    read_undefined,
)
from expansion.core.evaluation.mentions import detection_table, read_labelled, undefined_cases
from expansion.core.rankers.acrodef.context import KINDS
from expansion.glossary import expanding
from expansion.glossary.store import DatabaseGlossary
from expansion.management.commands.mine import positive

RANKERS = ("random", "frequent", "retrieval", "acrodef", "default")
INPUTS = {
    "articles": "corpora, for the paper's protocol: one bracketed abbreviation of each article",
    "cases": 'JSON Lines of "abbreviation", "expansion", "text" and optionally "start"; '
    'candidates come from a row\'s "candidates" or a dictionary.json beside the file',
    "undefined": 'JSON Lines of "text" and "undefined": [[abbreviation, expansion]], as in AcX',
    "mentions": 'JSON Lines of "text" and "mentions": [[start, end, meaning]], for how many are '
    "found and how far confidence can be trusted; the meaning may be left out",
    "definitions": 'JSON Lines of "text" and "pairs": [[short form, long form]]',
    "acrodef": "for AcroDef's errors by measure and context size: cases with candidates, or a "
    ".json dictionary of expansions, whose cases are made from held-out pages of --corpus",
}


class Command(BaseCommand):
    help = "Measure how well abbreviations are found and expanded, with this site's glossary."

    def add_arguments(self, parser: CommandParser) -> None:
        for name, meaning in INPUTS.items():
            parser.add_argument(
                f"--{name}", nargs="+", action="extend", type=Path, metavar="PATH", help=meaning
            )
        add = parser.add_argument
        add("--ranker", nargs="+", action="extend", help=f"default: {' '.join(RANKERS)}")
        add("--limit", type=positive, help="use this many cases of each input, the same each time")
        add("--held-out", action="store_true", help="only articles that bundled data has not seen")
        add("--removal", action="store_true", help="also take the right expansion away from cases")
        add("--data", type=Path, metavar="FOLDER", help="the texts that --mentions points into")
        add("--corpus", nargs="+", type=Path, metavar="PATH", help="the documents for --acrodef")
        add("--rotate", action="store_true", help="--acrodef: hold out each quarter in turn")
        add("--context", choices=KINDS, default="frequent", help="the kind for --acrodef")

    def handle(self, *args: Any, **options: Any) -> None:
        if not any(options[name] for name in INPUTS):
            raise CommandError(f"Give at least one of --{', --'.join(INPUTS)}.")
        if options["acrodef"] and not options["corpus"]:
            raise CommandError("--acrodef counts pages in documents: name them with --corpus.")
        self.options = options
        self.rankers = options["ranker"] or RANKERS
        try:
            for name in self.rankers:
                expanding.expander().expand("", ranker=name)
            for title, found in self._sections():
                self.stdout.write("\n\n".join([f"== {title}", *map(tables.layout, found)]) + "\n\n")
        except (ValueError, CorpusError) as error:
            raise CommandError(str(error)) from error

    def _sections(self) -> Iterator[tuple[str, list[tables.Table]]]:
        options = self.options
        if options["articles"]:
            yield "Articles, by the paper's protocol", self._accuracy(self._article_cases())
        for path in options["cases"] or ():
            yield str(path), self._accuracy(self._sample(read_cases(path)))
        for path in options["undefined"] or ():
            yield f"{path}, end to end", self._accuracy(self._sample(read_undefined(path)))
        for path in options["mentions"] or ():
            passages = read_labelled(path, options["data"])
            yield f"{path}, finding", [detection_table(expanding.expander(), passages)]
            if cases := self._sample(undefined_cases(passages)):
                yield f"{path}, meanings that the text does not give", self._accuracy(cases)
        for path in options["definitions"] or ():
            yield f"{path}, definitions", [tables.definitions_table(path)]
        for path in options["acrodef"] or ():
            texts = (document.text for document in read_documents(options["corpus"]))
            if path.suffix.lower() == ".json":
                dictionary = read_dictionary(path)
                table = error_table_on_pages(
                    dictionary, texts, options["context"], options["rotate"]
                )
            else:
                table = error_table(self._sample(read_cases(path)), texts, options["context"])
            title = (
                f"{path}, AcroDef: {table.cases} cases ({table.left_out} left out), "
                f"{table.pages} pages, error by chance {table.chance:.1f}%"
            )
            yield title, [table.rows()]

    def _article_cases(self) -> list[Case]:
        articles = read_documents(self.options["articles"])
        if self.options["held_out"]:
            articles = (article for article in articles if for_reporting(article.title))
        cases = list(islice(article_cases(articles), self.options["limit"]))
        if not cases:
            raise CommandError("No article there defines an abbreviation in brackets.")
        return cases

    def _sample(self, cases: list[Case]) -> list[Case]:
        limit = self.options["limit"]
        return Random(0).sample(cases, limit) if limit and limit < len(cases) else cases

    def _accuracy(self, cases: list[Case]) -> list[tables.Table]:
        arguments = DatabaseGlossary(), settings.HOME, cases, self.rankers, self._progress
        found = tables.ranker_tables(*arguments)
        return [*found, tables.removal_table(*arguments)] if self.options["removal"] else found

    def _progress(self, cases: Sequence[Case], step: str) -> Iterable[Case]:
        quiet = not self.options["verbosity"] or None
        yield from tqdm(cases, step, unit=" cases", leave=False, disable=quiet)
