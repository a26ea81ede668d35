import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from expansion.core import starter
from expansion.core.corpus import CorpusError, held_out, read_documents
from expansion.core.embeddings import minilm
from expansion.core.evaluation.cases import for_tuning, read_cases
from expansion.core.fitting import vectors
from expansion.core.fitting.fit import fit_weights, tuning_problems
from expansion.core.index.vocabulary import DATA
from expansion.core.rankers.default import weights


class Command(BaseCommand):
    help = "Rebuild the default ranker's bundled data: its word vectors, or its weights."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("part", choices=("vectors", "weights"))
        add("corpora", nargs="+", type=Path, metavar="PATH", help="English documents")
        add("--everyday", type=Path, metavar="FILE", help="weights: short sentences")
        add("--cases", nargs="+", type=Path, default=[], help="weights: cases with candidates")
        add("--output", type=Path, default=DATA, metavar="FOLDER", help="default: the bundled data")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["part"] == "weights" and not options["everyday"]:
            raise CommandError("Fitting the weights needs --everyday.")
        minilm.fetch(settings.HOME)
        model = minilm.load(settings.HOME)
        if model is None:
            raise CommandError(f"This needs {minilm.MODEL}, which could not be fetched.")
        folder: Path = options["output"]
        documents = read_documents(options["corpora"])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if options["part"] == "vectors":
                vectors.build((d.text for d in documents if not held_out(d.title)), model, folder)
            else:
                everyday = read_cases(options["everyday"])
                benchmarks = [read_cases(path) for path in options["cases"]]
                articles = [document for document in documents if for_tuning(document.title)]
                problems = tuning_problems(list(starter.read()), articles, everyday, benchmarks)
                for name, found in problems.items():
                    self.stderr.write(f"{name}: {len(found)} cases")
                fitted = fit_weights([p for found in problems.values() for p in found], model)
                (folder / weights.PATH.name).write_text(json.dumps(fitted, indent=1) + "\n")
        except (ValueError, CorpusError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote the {options['part']} to {folder}.")
