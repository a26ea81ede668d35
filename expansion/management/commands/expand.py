from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from expansion.core import rankers
from expansion.core.analysis import Reading
from expansion.core.as_json import analysis_json
from expansion.glossary.expanding import expander
from expansion.management import jsonl


class Command(BaseCommand):
    help = "Say what each abbreviation in a text means."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
        parser.add_argument("--ranker", default="default", help=", ".join(rankers.NAMES))
        parser.add_argument("--jsonl", action="store_true", help="a JSON line in, a line out")

    def handle(self, *args: Any, files: list[str], ranker: str, **options: Any) -> None:
        try:
            notices = expander().expand("", ranker=ranker).notices
        except ValueError as error:
            raise CommandError(error) from error
        for notice in notices:
            self.stderr.write(notice)
        if options["jsonl"]:
            answer_lines(files, ranker)
            return
        for text in jsonl.texts(files):
            if not text.strip():
                raise CommandError("There is nothing to expand: the text is empty.")
            analysis = expander().expand(text, ranker=ranker)
            readings = sorted(analysis.readings + analysis.ordinary, key=lambda r: r.mention.start)
            lines = [f"{row.abbreviation:<10} {row.expansion} (listed)" for row in analysis.listed]
            self.stdout.write("\n".join([*lines, *map(describe, readings)]) or "No abbreviations.")


def answer_lines(files: list[str], ranker: str) -> None:
    refused = 0
    for line in (line for batch in jsonl.batches(files) for line in batch):
        try:
            request = jsonl.parse(jsonl.ExpandRequest, line)
            analysis = expander().expand(
                request.text,
                context=request.context or "",
                ranker=ranker,
                start=request.start,
                candidates=request.candidates or (),
            )
            jsonl.write(analysis_json(analysis))
        except ValueError as error:
            refused += bool(line.strip())
            jsonl.write({"error": str(error), "mentions": [], "definitions": []})
    if refused:
        raise CommandError(f'{refused} line(s) were refused; each answer\'s "error" says why.')


def describe(reading: Reading) -> str:
    if reading.expansion is None:
        return f"{reading.mention.text:<10} unknown"
    basis: str = reading.basis
    if basis == "inferred":
        basis = f"{'doubtful' if reading.doubtful else basis}, {reading.confidence:.0%}"
    return f"{reading.mention.text:<10} {reading.expansion.text} ({basis})"
