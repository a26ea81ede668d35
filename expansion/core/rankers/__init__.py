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
    "default": "Default: context, meaning and popularity",
    "retrieval": "Retrieval, as in the ICE-TEA paper",
    "acrodef": "AcroDef: cubic MI, three most frequent words",
    "acrodef-backoff": "AcroDef with back-off: word by word where pages are few",
    "acrodef-dice": "AcroDef: Dice, three most frequent words",
    "acrodef-mi": "AcroDef: MI, three most frequent words",
    "acrodef-mi3-3-names": "AcroDef: cubic MI, three proper names",
    "acrodef-mi3-3-rare": "AcroDef: cubic MI, three rarest words",
    "acrodef-mi3-3-terms": "AcroDef: cubic MI, three nearest terms",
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
