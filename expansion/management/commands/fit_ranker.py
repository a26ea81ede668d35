import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from more_itertools import chunked

from expansion.core import starter
from expansion.core.corpus import CorpusError, held_out, read_documents
from expansion.core.embeddings import encoder
from expansion.core.evaluation.cases import for_tuning, read_cases
from expansion.core.evaluation.mentions import read_labelled, undefined_cases
from expansion.core.fitting import vectors
from expansion.core.fitting.fit import fit_weights, tuning_problems
from expansion.core.fitting.masked import masked_sentences
from expansion.core.index.vocabulary import DATA
from expansion.core.rankers.default import weights
from icetea_site.base.text import read_text

#: So many lines of a parallel file count as one document, which gives each expansion one example.
LINES_IN_A_DOCUMENT = 60


class Command(BaseCommand):
    help = "Rebuild the default ranker's bundled data: its word vectors, encoder or weights."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("part", choices=("vectors", "encoder", "weights"))
        add("corpora", nargs="+", type=Path, metavar="PATH", help="English documents")
        add("--parallel", nargs="+", type=Path, default=[], help="encoder: English, then a tab")
        add("--minutes", type=float, default=34, help="encoder: how long to train (default: 34)")
        add("--work", type=Path, metavar="FOLDER", help="encoder: keeps checkpoints, to resume")
        add("--everyday", type=Path, metavar="FILE", help="weights: short sentences")
        add("--cases", nargs="+", type=Path, default=[], help="weights: cases with candidates")
        add("--mentions", type=Path, metavar="FILE", help="weights: labelled running text")
        add("--data", type=Path, metavar="FOLDER", help="the texts that --mentions points into")
        add("--output", type=Path, default=DATA, metavar="FOLDER", help="default: the bundled data")

    def handle(self, *args: Any, part: str, output: Path, **options: Any) -> None:
        self.options = options
        build = {"vectors": self._vectors, "encoder": self._encoder, "weights": self._weights}
        try:
            output.mkdir(parents=True, exist_ok=True)
            build[part](output)
        except (ValueError, CorpusError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote the {part} to {output}.")

    def _texts(self) -> Iterator[str]:
        return (d.text for d in read_documents(self.options["corpora"]) if not held_out(d.title))

    def _vectors(self, output: Path) -> None:
        vectors.build(self._texts(), vectors.download(), output)

    def _encoder(self, output: Path) -> None:
        try:
            from expansion.core.fitting.encoder import Trainer, examples
        except ImportError as error:
            raise CommandError("This needs the packages in requirements-models.txt.") from error
        work: Path = self.options["work"] or settings.HOME / "encoder-training"
        work.mkdir(parents=True, exist_ok=True)
        known = [entry.expansion for entry in starter.read()]
        kept = work / "sentences.json"
        if not kept.exists():
            pages = (
                "\n".join(line.partition("\t")[0] for line in lines)
                for path in self.options["parallel"]
                for lines in chunked(read_text(path).split("\n"), LINES_IN_A_DOCUMENT)
            )
            found = masked_sentences(chain(self._texts(), pages), known, Random(0))
            if not found:
                raise CommandError("The documents spell out none of the starter's expansions.")
            kept.write_text(json.dumps(list(found.items())))
        sentences = {tuple(name): uses for name, uses in json.loads(kept.read_text())}
        material = examples(sentences, known)
        self.stderr.write(f"{len(material)} examples of {len(sentences)} expansions")
        trainer = Trainer(work / "checkpoint.pt")
        trainer.train(material, 60 * self.options["minutes"], self.stderr.write)
        trainer.export(output)

    def _weights(self, output: Path) -> None:
        options = self.options
        if not options["everyday"]:
            raise CommandError("Fitting the weights needs --everyday.")
        if (model := encoder.bundled()) is None:
            raise CommandError("The bundled encoder cannot be loaded. Build it first.")
        labelled = options["mentions"] and read_labelled(options["mentions"], options["data"])
        problems = tuning_problems(
            list(starter.read()),
            [d for d in read_documents(options["corpora"]) if for_tuning(d.title)],
            read_cases(options["everyday"]),
            undefined_cases(labelled or ()),
            [read_cases(path) for path in options["cases"]],
        )
        for name, found in problems.items():
            self.stderr.write(f"{name}: {len(found)} cases")
        fitted = fit_weights([p for found in problems.values() for p in found], model)
        (output / weights.PATH.name).write_text(json.dumps(fitted, indent=1) + "\n")
