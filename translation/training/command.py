"""The training command's arguments and steps, for `train_engine` and `python -m`."""

import logging
import shutil
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from translation.core.engines.compact import BUNDLED, VOCABULARY_FILE
from translation.core.engines.hints import Hints
from translation.core.engines.senses import Senses
from translation.training.back_translation import back_translate, read_back_translated
from translation.training.corpora import load
from translation.training.dictionary import Dictionary
from translation.training.readers import read_pairs
from translation.training.recipe import DEFAULT_RECIPE, TrainingError, read_recipe
from translation.training.vocabulary import learn_vocabulary

HELP = "Adapt the compact engine to your own translations, or train a new one."
INTERRUPTED = "Interrupted. Run the same command again to go on from the last checkpoint."
CHECKPOINT_FILE = "checkpoint.pt"
BACK_TRANSLATED_FILE = "back-translated.json"

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        type=Path,
        help="TMX or TSV pairs, .txt or .jsonl text in one language, or folders of them",
    )
    add("--output", required=True, type=Path, help="the new engine's folder; a run in it resumes")
    add("--scratch", action="store_true", help="start from nothing, not from the bundled engine")
    add("--further", action="store_true", help="train as --scratch does, from the bundled weights")
    add("--minutes", type=float, default=60, help="the longest time to train for (default: 60)")
    add("--dev", type=Path, help="TMX or TSV pairs to report chrF on; they are not trained on")
    add("--recipe", type=Path, default=DEFAULT_RECIPE, help="a changed copy of recipe.toml")


def train_engine(
    sources: Sequence[Path],
    output: Path,
    *,
    scratch: bool = False,
    further: bool = False,
    minutes: float = 60,
    dev: Path | None = None,
    recipe: Path = DEFAULT_RECIPE,
) -> None:
    """Leaves in `output` an engine that `CompactEngine` opens. Raises `TrainingError`."""
    if not minutes > 0:
        raise TrainingError("--minutes must be above 0.")
    if scratch and further:
        raise TrainingError("Give --scratch or --further, not both.")
    if not find_spec("torch"):
        raise TrainingError("Training needs torch. Install it with `pip install torch`.")
    checkpoint, vocabulary_file = output / CHECKPOINT_FILE, output / VOCABULARY_FILE
    if (output / "model.bin").exists() and not checkpoint.exists():
        raise TrainingError(f"{output} already holds an engine. Give another --output.")
    settings = read_recipe(recipe)
    held_out = read_pairs(dev) if dev else []
    corpora, texts = load(sources, settings, held_out)
    log.info("Read %d pairs", sum(len(corpus.pairs) for corpus in corpora))
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TrainingError(f"{output} cannot be made a folder: {error.strerror}.") from error

    # These import torch, which is optional, and slow to load.
    from translation.training import weights
    from translation.training.model import Transformer
    from translation.training.run import DEVICE, Run

    shape, whole = settings.shape[DEVICE], scratch or further
    schedule = settings.scratch[DEVICE] if whole else settings.adapt
    if not checkpoint.exists():
        if scratch:
            learn_vocabulary(corpora, texts, shape.pieces, vocabulary_file)
        else:
            shutil.copyfile(BUNDLED / VOCABULARY_FILE, vocabulary_file)
        _write_dictionary(Dictionary(corpora, texts), schedule.rare if whole else None, output)
        back_translate(corpora, texts if whole else [], output / BACK_TRANSLATED_FILE)
    corpora += read_back_translated(output / BACK_TRANSLATED_FILE)
    vocabulary = SentencePieceProcessor(model_file=str(vocabulary_file))
    if scratch:
        model = Transformer(replace(shape, pieces=len(vocabulary)), schedule.dropout)
    else:
        model = weights.load(BUNDLED, schedule.dropout)
    hints = Hints.read(output)
    run = Run(
        corpora,
        texts,
        held_out,
        vocabulary,
        schedule,
        minutes,
        checkpoint,
        hints=hints,
        scratch=whole,
    )
    weights.export(run.train(model), vocabulary, output)
    checkpoint.unlink()
    (output / BACK_TRANSLATED_FILE).unlink(missing_ok=True)


def _write_dictionary(dictionary: Dictionary, rare: float | None, output: Path) -> None:
    """Without `rare`, the bundled hints stay, and the senses are added to the bundled ones."""
    if rare is None:
        hints, senses = Hints.read(BUNDLED), Senses.read(BUNDLED) | dictionary.senses()
    else:
        hints, senses = dictionary.hints(rare) if rare else Hints(), dictionary.senses()
    hints.write(output)
    senses.write(output)
