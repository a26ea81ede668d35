import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tabulate import tabulate

from translation.core import style
from translation.core.engines.base import EngineError
from translation.core.evaluation.report import MentionCounts, Report, Row
from translation.core.evaluation.run import LINES_FOR_A_P_VALUE
from translation.evaluation import evaluating

SCORES = ("BLEU", "gain", "p", "chrF", "gain", "p")
HEADERS = ("", *SCORES, *(field.name for field in fields(MentionCounts)), "chosen")


class Command(BaseCommand):
    help = "Compare the methods and the hybrids on the lines of a parallel text with a mention."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, help="English text, a sentence a line")
        parser.add_argument("reference", type=Path, help="its translation, line for line")
        parser.add_argument("--to", required=True, help="the reference's language, such as ar")
        parser.add_argument("--documents", type=Path, help="a document id for each line")
        parser.add_argument("--engine", default="", help="default: the language's own default")
        parser.add_argument("--style", default="short", choices=style.NAMES)
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        paths = options["source"], options["reference"], options["documents"]
        self.shown = -1
        try:
            text = evaluating.read((str(path), path.read_bytes()) for path in paths if path)
            report = evaluating.run(
                text, options["to"], options["engine"], options["style"], self.show_progress
            )
        except (ValueError, EngineError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot read {error.filename}: {error.strerror}.") from error
        self.stdout.write(json.dumps(asdict(report)) if options["json"] else _describe(report))

    def show_progress(self, done: float, step: str) -> None:
        if int(done * 10) > self.shown:
            self.shown = int(done * 10)
            self.stderr.write(f"{done:4.0%} {step}", style_func=str)


def _describe(report: Report) -> str:
    return "\n".join(
        [
            f"{report.lines_scored} of {report.lines} lines have {report.mentions} mentions.",
            f"Engine {report.engine}, language model {report.language_model or 'none'}, "
            f"style {report.style}. Gains and p-values are against LT.",
            *_cautions(report),
            "\nWith stored terms",
            _table(report.rows),
            "\nWithout stored terms",
            _table(report.rows_without_terms),
            f"\nBLEU {report.bleu_signature}\nchrF {report.chrf_signature}",
        ]
    )


def _cautions(report: Report) -> Iterator[str]:
    if report.lines_scored < LINES_FOR_A_P_VALUE:
        yield f"There are no p-values, which need {LINES_FOR_A_P_VALUE} lines with a mention."
    if report.untranslated:
        yield f"Sentences that the engine did not translate: {report.untranslated}."


def _table(rows: tuple[Row, ...]) -> str:
    cells = [
        [
            row.name,
            *(cell for s in (row.bleu, row.chrf) for cell in (s.value, s.gain, s.p)),
            *astuple(row.mentions),
            row.choices,
        ]
        for row in rows
    ]
    return tabulate(cells, HEADERS, floatfmt=("", *(".2f", "+.2f", ".3f") * 2))
