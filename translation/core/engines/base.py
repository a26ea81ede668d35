"""What every engine offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self


class EngineError(Exception):
    """An engine could not translate. The message is fit to show to a user."""

    def __init__(
        self, message: str, *, retry: bool = False, wait: float = 0, status: int = 0
    ) -> None:
        super().__init__(message)
        self.retry = retry
        #: The HTTP status, if a server answered.
        self.status = status
        #: The seconds that the engine asked for before another try.
        self.wait = wait


@dataclass(frozen=True)
class Limits:
    """What one call may hold. `Managed` keeps to them."""

    sentences: int = 512
    characters: int = 200_000
    sentence_characters: int = 4_000


@dataclass(frozen=True)
class Gloss:
    """What an abbreviation or a phrase of the sentence means, with its term if one is known."""

    english: str
    meaning: str
    term: str = ""


@dataclass(frozen=True)
class Brief:
    """What is known about a sentence besides its words."""

    glosses: tuple[Gloss, ...] = ()
    #: The sentence before it.
    before: str = ""


class Engine(ABC):
    """A machine translation back end: English sentences in, as many sentences out."""

    name: str
    #: The codes of the languages that it translates into.
    languages: tuple[str, ...]
    #: Whether text leaves this machine.
    remote: bool = False
    #: The paper's out-of-vocabulary word; `n` counts a sentence's placeholders from 1.
    placeholder: str = "XQZ{n}"
    limits: Limits = Limits()
    #: Whether `briefed` makes a difference.
    reads_briefs: bool = False
    #: Whether it takes a placeholder's gender from its number, as `placeholders.gender` does.
    reads_gender: bool = False

    @abstractmethod
    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        """One translation for each sentence, in order. Raises `EngineError`."""

    def briefed(self, brief: Brief) -> Self:
        """The same engine, for the versions of one sentence."""
        return self
