import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from expansion.core import rankers
from expansion.core.analysis import Analysis
from expansion.management import jsonl
from translation import documents
from translation.core import selectors, style
from translation.core.engines import managed
from translation.core.engines.base import EngineError
from translation.core.options import Options
from translation.engines import registry
from translation.pipeline import admission, translating
from translation.pipeline.as_json import translation_json


class Command(BaseCommand):
    help = "Translate English text so that its abbreviations keep their meaning."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
        parser.add_argument("--to", default="ar", dest="language", help="default: ar")
        parser.add_argument("--engine", default="", help="default: the language's own")
        parser.add_argument("--ranker", default="default", help=", ".join(rankers.NAMES))
        parser.add_argument("--selector", default="default", help=", ".join(selectors.NAMES))
        parser.add_argument("--style", default="", help=", ".join(style.NAMES))
        parser.add_argument(
            "--glossary", default="", help="a client's or a field's; for both, 'Client|Field'"
        )
        parser.add_argument("--confidential", action="store_true", help="refuse a remote engine")
        parser.add_argument(
            "--comments", action="store_true", help="send a file's comments to a remote engine too"
        )
        parser.add_argument("--output", type=Path, metavar="FILE", help="in the format of FILE")
        parser.add_argument("--jsonl", action="store_true", help="a JSON line in, a line out")

    def handle(self, *args: Any, files: list[str], **given: Any) -> None:
        try:
            options = admission.settle(Options(**{name: given[name] for name in vars(Options())}))
            for note in registry.notes(options.engine, options.language):
                self.stderr.write(note, style_func=str)
            managed.on_wait.set(lambda why: self.stderr.write(why, str) if why else None)
            if given["output"]:
                if len(files) != 1 or given["jsonl"]:
                    raise CommandError("--output takes one FILE to translate, and no --jsonl.")
                translate_file(Path(files[0]), given["output"], options)
            elif given["jsonl"]:
                answer_lines(files, options)
            else:
                translations = []
                for name in files or ["-"]:
                    translations += translating.run([source_of(name, options)], options)
                    self.stdout.write(translations[-1].text())
                report(translations)
        except (admission.Refused, EngineError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from error


def read(path: Path) -> documents.Document:
    with path.open("rb") as file:
        return admission.read_document(file.read(documents.MAX_BYTES + 1), path.name)


def source_of(name: str, options: Options) -> Analysis | documents.Document:
    path = Path(name)
    is_document = path.suffix.lower() in set(documents.EXTENSIONS) - {".txt"}
    return read(path) if is_document else analyse(next(jsonl.texts([name])), "", options)


def report(translations: list[translating.Translated]) -> None:
    """Say what stayed English. If the engine failed at any of it, so does the command."""
    if withheld := sum(translated.withheld for translated in translations):
        note = f"{withheld} sentence(s) in comments were not sent. --comments sends them."
        print(note, file=sys.stderr)
    if complaint := translating.complaint(translations):
        raise CommandError(f"{complaint} Run the command again, or name another --engine.")


def translate_file(source: Path, target: Path, options: Options) -> None:
    document = read(source)
    suffix = Path(document.output_name(options.language)).suffix
    if target.suffix.lower() == ".pdf" or (suffix == ".docx") != (target.suffix.lower() == ".docx"):
        raise CommandError(f"{source.name} comes back as {suffix}, so end --output with that.")
    if target.resolve() == source.resolve():
        raise CommandError("--output is the original itself. Choose another name.")
    if not os.access(target.parent, os.W_OK):
        raise CommandError(f"There is no folder {target.parent} that you can write in.")
    with tqdm(unit=" sentences", disable=None, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        [translated] = translating.run([document], options, advance)
    target.write_bytes(translated.file(document, options.language))
    for note in document.left:
        print(note, file=sys.stderr)
    report([translated])


def analyse(text: str, context: str, options: Options) -> Analysis:
    admission.check_content(text)
    return translating.analyse(text, options, context=context)


def answer_lines(files: list[str], options: Options) -> None:
    """A corpus has the odd empty or foreign line, which comes back as it is and fails nothing."""
    translated = skipped = malformed = sentences = failed = 0
    for batch in jsonl.batches(files):
        analyses, answers = {}, {}
        for number, line in enumerate(batch):
            try:
                request = jsonl.parse(jsonl.TextRequest, line)
                analyses[number] = analyse(request.text, request.context or "", options)
            except admission.Refused as error:
                skipped += 1
                answers[number] = _refusal(error, request.text)
            except ValueError as error:
                malformed += bool(line.strip())
                answers[number] = _refusal(error, "")
        translations = translating.run(list(analyses.values()), options, all_methods=True)
        translated += len(translations)
        sentences += sum(len(each.results) for each in translations)
        failed += sum(len(each.failures) for each in translations)
        answers.update(zip(analyses, map(translation_json, translations), strict=True))
        for number in sorted(answers):
            jsonl.write(answers[number])
    if failed:
        raise CommandError(f'{translating.shortfall(failed, sentences)} Each "error" says why.')
    message = f'{skipped + malformed} line(s) were not translated; each one\'s "error" says why.'
    if malformed or (skipped and not translated):
        raise CommandError(message)
    if skipped:
        print(message, file=sys.stderr)


def _refusal(error: ValueError, text: str) -> dict[str, Any]:
    return {"error": str(error), "translation": text, "sentences": []}
