"""The rankers, by name."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from expansion.core.index.contexts import ContextIndex
from expansion.core.rankers.acrodef import VARIANTS, AcroDef
from expansion.core.rankers.base import Ranker
from expansion.core.rankers.baselines import MostFrequent, RandomChoice
from expansion.core.rankers.default import Default
from expansion.core.rankers.retrieval import Retrieval

#: The rankers that the page offers, with their labels.
NAMES: Mapping[str, str] = {
    "default": "Default: context and popularity",
    "retrieval": "Retrieval (the ICE-TEA paper's)",
    "acrodef": "AcroDef: cubic MI",
    "acrodef-backoff": "AcroDef with back-off",
    "acrodef-dice": "AcroDef: Dice",
    "acrodef-mi": "AcroDef: MI",
    "acrodef-mi3-3-names": "AcroDef: cubic MI, proper names",
    "acrodef-mi3-3-rare": "AcroDef: cubic MI, rarest words",
    "acrodef-mi3-3-terms": "AcroDef: cubic MI, nearest terms",
    "acrodef-basic": "Basic AcroDef: Dice, no context",
    "frequent": "Most frequent",
    "random": "Random",
}

_MAKERS: Mapping[str, Callable[[ContextIndex, Path], Ranker]] = {
    "default": Default,
    "retrieval": Retrieval,
    "frequent": MostFrequent,
    "random": RandomChoice,
    **{name: partial(AcroDef, variant=variant) for name, variant in VARIANTS.items()},
}


def make_ranker(name: str, index: ContextIndex, home: Path) -> Ranker:
    if name not in _MAKERS:
        raise ValueError(f"There is no ranker named {name!r}. Choose from: {', '.join(NAMES)}.")
    return _MAKERS[name](index, home)
