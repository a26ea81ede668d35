from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from expansion import jsonl
from expansion.core import rankers
from expansion.core.analysis import Analysis
from expansion.service import expander
from translation import intake, registry, service
from translation.answers import translation_json
from translation.core import selectors, style
from translation.core.engines.base import EngineError
from translation.options import Options


class Command(BaseCommand):
    help = "Translate English text so that its abbreviations keep their meaning."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
        parser.add_argument("--to", default="ar", metavar="LANGUAGE", help="default: ar")
        parser.add_argument("--engine", default="", help="default: the language's own")
        parser.add_argument("--ranker", default="default", help=", ".join(rankers.NAMES))
        parser.add_argument("--selector", default="default", help=", ".join(selectors.NAMES))
        parser.add_argument("--style", default="", help=", ".join(style.NAMES))
        parser.add_argument("--jsonl", action="store_true", help="a JSON line in, a line out")

    def handle(self, *args: Any, files: list[str], **given: Any) -> None:
        try:
            options = intake.settle(
                Options(
                    given["to"], given["engine"], given["ranker"], given["selector"], given["style"]
                )
            )
            for note in registry.notes(options.engine, options.language):
                self.stderr.write(note, style_func=str)
            if given["jsonl"]:
                answer_lines(files, options)
                return
            for text in jsonl.texts(files):
                [translated] = service.translate([analyse(text, "", options)], options)
                self.stdout.write(translated.text)
        except (intake.Refused, EngineError) as error:
            raise CommandError(error) from error


def analyse(text: str, context: str, options: Options) -> Analysis:
    intake.check_content(text)
    return expander().expand(text, context=context, ranker=options.ranker)


def answer_lines(files: list[str], options: Options) -> None:
    refused = 0
    for batch in jsonl.batches(files):
        analyses, answers = {}, {}
        for number, line in enumerate(batch):
            try:
                request = jsonl.parse(jsonl.TextRequest, line)
                analyses[number] = analyse(request.text, request.context or "", options)
            except ValueError as error:
                refused += bool(line.strip())
                answers[number] = {"error": str(error), "translation": "", "sentences": []}
        translations = service.translate(list(analyses.values()), options)
        answers.update(zip(analyses, map(translation_json, translations), strict=True))
        for number in sorted(answers):
            jsonl.write(answers[number])
    if refused:
        raise CommandError(f'{refused} line(s) were refused; each answer\'s "error" says why.')
