import json
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from more_itertools import chunked

from expansion.core import starter
from expansion.core.corpus import CorpusError, held_out, read_documents
from expansion.core.embeddings import minilm
from expansion.core.evaluation.cases import for_tuning, read_cases
from expansion.core.fitting import vectors
from expansion.core.fitting.fit import fit_weights, tuning_problems
from expansion.core.fitting.masked import masked_sentences
from expansion.core.index.vocabulary import DATA
from expansion.core.rankers.default import weights
from icetea_site.base.text import read_text


class Command(BaseCommand):
    help = "Rebuild the default ranker's bundled data: its word vectors, or its weights."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("part", choices=("vectors", "encoder", "weights"))
        add("corpora", nargs="+", type=Path, metavar="PATH", help="English documents")
        add("--everyday", type=Path, metavar="FILE", help="weights: short sentences")
        add("--cases", nargs="+", type=Path, default=[], help="weights: cases with candidates")
        add("--parallel", nargs="+", type=Path, default=[], help="encoder: English, then a tab")
        add("--minutes", type=float, default=40, help="encoder: how long to train (default: 40)")
        add("--work", type=Path, metavar="FOLDER", help="encoder: where to keep checkpoints")
        add("--output", type=Path, default=DATA, metavar="FOLDER", help="default: the bundled data")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["part"] == "encoder":
            return self._encoder(options)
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

    def _encoder(self, options: dict[str, Any]) -> None:
        from expansion.core.fitting import encoder

        work: Path = options["work"] or settings.HOME / "encoder-training"
        work.mkdir(parents=True, exist_ok=True)
        known = [entry.expansion for entry in starter.read()]
        kept = work / "sentences.json"
        if not kept.exists():
            articles = (d.text for d in read_documents(options["corpora"]) if not held_out(d.title))
            pages = (
                "\n".join(line.partition("\t")[0] for line in lines)
                for path in options["parallel"]
                for lines in chunked(read_text(path).split("\n"), 60)
            )
            found = masked_sentences(chain(articles, pages), known, Random(0))
            kept.write_text(json.dumps(list(found.items())))
        sentences = {tuple(name): found for name, found in json.loads(kept.read_text())}
        examples = encoder.examples(sentences, known)
        self.stderr.write(f"{len(examples)} examples of {len(sentences)} expansions")
        trainer = encoder.Trainer(work / "checkpoint.pt")
        trainer.train(examples, 60 * options["minutes"], self.stderr.write)
        options["output"].mkdir(parents=True, exist_ok=True)
        trainer.export(options["output"])
