"""The settings of a training run, read from TOML."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

DEFAULT_RECIPE = Path(__file__).with_name("recipe.toml")
DEVICES = ("cpu", "cuda")
KINDS = ("general", "software", "unpunctuated", "terms", "names", "synthetic")


class TrainingError(Exception):
    """Training cannot start. The message says what to do."""


@dataclass(frozen=True)
class Shape:
    pieces: int
    width: int
    heads: int
    hidden: int
    encoder_layers: int
    decoder_layers: int


@dataclass(frozen=True)
class Schedule:
    learning_rate: float
    dropout: float
    passes: float
    #: Rows in a batch. Each holds 160 pieces of source and 116 of target.
    rows: int
    #: The fractions of the run at which text in one language is translated back afresh.
    rounds: Sequence[float] = ()
    #: The share of sources that are cut into pieces in an unusual way.
    recut: float = 0.05
    #: The fraction of the run for which a CPU scores only a sample of the vocabulary.
    sampled: float = 0.0
    #: The fraction of the run for which back-translations are among the examples.
    synthetic: float = 1.0
    #: From scratch, a word that the weighted sentences hold fewer times than this gets a hint.
    rare: float = 0.0
    #: A sentence whose Arabic is shorter than this share of its English teaches to leave words out.
    shortest: float = 0.0
    #: One whose Arabic is shorter than this share is learned from, but does not set the style.
    terse: float = 0.0


@dataclass(frozen=True)
class Source:
    """How a file is used."""

    patterns: Sequence[str] = ()
    kind: str = "general"
    #: How often a line is drawn, relative to a line of general text.
    weight: float = 1.0
    #: Whether letter case and hamzas were lost, and are to be guessed.
    restore: bool = False
    #: How many characters to take from the start of each article.
    lead: int | None = None
    #: How many sentences of an Arabic text are translated back before the run, phrase by phrase.
    back_translated: int = 0

    def __post_init__(self) -> None:
        if self.kind not in KINDS or self.weight <= 0:
            raise ValueError(f"a source needs a weight above 0 and a kind among {KINDS}")


@dataclass(frozen=True)
class Recipe:
    #: From scratch, by device: "cpu" or "cuda".
    shape: Mapping[str, Shape]
    scratch: Mapping[str, Schedule]
    adapt: Schedule
    sources: Sequence[Source]

    def source(self, path: Path) -> Source:
        fitting = (s for s in self.sources if any(fnmatch(path.name, p) for p in s.patterns))
        return next(fitting, Source())


def read_recipe(path: Path) -> Recipe:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return Recipe(
            {device: Shape(**table["shape"][device]) for device in DEVICES},
            {device: Schedule(**table["scratch"][device]) for device in DEVICES},
            Schedule(**table["adapt"]),
            [Source(**entry) for entry in table.get("source", [])],
        )
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise TrainingError(
            f"{path} is not a recipe ({error}). Start from a copy of {DEFAULT_RECIPE}."
        ) from error
