"""The training data, weighted and labelled as the recipe says."""

import logging
import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path

from translation.training.readers import (
    PAIR_FORMATS,
    TEXT_FORMATS,
    Pair,
    file_format,
    read_pairs,
    read_sentences,
)
from translation.training.recipe import Recipe, Source, TrainingError
from translation.training.spelling import is_arabic, restorer

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus:
    pairs: Sequence[Pair]
    source: Source
    #: The languages that it teaches to translate into.
    targets: tuple[str, ...] = ("ar", "en")


@dataclass(frozen=True)
class Text:
    """Sentences in one language, to be translated back."""

    sentences: Sequence[str]
    source: Source
    language: str


def load(
    paths: Sequence[Path], recipe: Recipe, held_out: Sequence[Pair] = ()
) -> tuple[list[Corpus], list[Text]]:
    """What the files hold, except for the sentences of `held_out`."""
    barred = frozenset(side for pair in held_out for side in pair)
    files = [file for path in paths for file in _files(path)]
    with ProcessPoolExecutor(min(len(files), multiprocessing.cpu_count())) as pool:
        loaded = list(pool.map(_read, files, map(recipe.source, files), repeat(barred)))
    corpora = [item for item in loaded if isinstance(item, Corpus)]
    texts = [item for item in loaded if isinstance(item, Text)]
    if not any(corpus.pairs for corpus in corpora):
        raise TrainingError(
            "Give at least one TMX or TSV file of pairs, other than those of --dev."
        )
    if texts and any(corpus.source.restore for corpus in corpora):
        restore = restorer(sentence for text in texts for sentence in text.sentences[::3])
        corpora = [_restored(c, restore) if c.source.restore else c for c in corpora]
    return corpora, texts


def _files(path: Path) -> list[Path]:
    formats = PAIR_FORMATS + TEXT_FORMATS
    if not path.exists():
        raise TrainingError(f"{path} does not exist.")
    listed = sorted(path.iterdir()) if path.is_dir() else [path]
    files = [file for file in listed if file_format(file) in formats]
    if not files:
        raise TrainingError(f"{path} has nothing to train on. Give {', '.join(formats)} files.")
    if others := [file.name for file in listed if file not in files]:
        log.warning("Not read, as only %s files are: %s", ", ".join(formats), ", ".join(others))
    return files


def _read(path: Path, source: Source, barred: frozenset[str]) -> Corpus | Text:
    if file_format(path) in PAIR_FORMATS:
        pairs = [pair for pair in read_pairs(path) if barred.isdisjoint(pair)]
        if source.kind == "names":
            pairs = [(english.title(), arabic) for english, arabic in pairs]
        return Corpus(pairs, source)
    sentences = [line for line in read_sentences(path, source.lead) if line not in barred]
    if not sentences:
        raise TrainingError(f"{path} holds no English or Arabic sentence.")
    arabic = sum(map(is_arabic, sentences))
    return Text(sentences, source, "ar" if 2 * arabic > len(sentences) else "en")


def _restored(corpus: Corpus, restore: Callable[[str], str]) -> Corpus:
    if corpus.source.kind == "terms":
        pairs = [(restore(english.lower()), arabic) for english, arabic in corpus.pairs]
    else:
        pairs = [(restore(english), restore(arabic)) for english, arabic in corpus.pairs]
        pairs = [(english[0].upper() + english[1:], arabic) for english, arabic in pairs]
    return replace(corpus, pairs=pairs)
