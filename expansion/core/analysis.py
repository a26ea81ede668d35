"""The records that describe a text. All offsets count code points."""

from dataclasses import dataclass
from typing import Literal

from expansion.core.glossary import Expansion

Basis = Literal["defined", "chosen", "inferred", "unknown"]

#: An inferred expansion with less confidence than this is shown as doubtful.
SURE = 0.8


@dataclass(frozen=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class Mention:
    """One occurrence of an abbreviation, with its plural or possessive ending: `IMF's`."""

    start: int
    end: int
    text: str
    #: Without ending or dots, and spelled as the glossary spells it: `IMF`.
    abbreviation: str
    plural: bool = False
    possessive: bool = False
    #: It is no abbreviation, but a term in full that a client's glossary has a translation for.
    spelled_out: bool = False


@dataclass(frozen=True)
class Definition:
    """A place where a text spells an abbreviation out."""

    abbreviation: str
    expansion: str
    short: Span
    long: Span
    #: Both forms and what joins them: all of `World Food Programme (WFP)`.
    whole: Span
    #: It is a row in a list of abbreviations.
    listed: bool = False


@dataclass(frozen=True)
class Option:
    """A possible expansion of a mention, as a ranker sees it."""

    expansion: Expansion
    confidence: float
    #: The words of the text that speak for it, strongest first.
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """A mention and what it is taken to mean."""

    mention: Mention
    expansion: Expansion | None
    confidence: float
    basis: Basis
    #: Every possible expansion, best first, whatever the basis.
    options: tuple[Option, ...] = ()
    #: The definition that this very mention is part of.
    definition: Definition | None = None

    @property
    def doubtful(self) -> bool:
        return self.basis == "inferred" and self.confidence < SURE


@dataclass(frozen=True)
class Choice:
    """A user's decision on what an abbreviation means. It outranks definitions and rankers."""

    abbreviation: str
    #: None says that it is no abbreviation.
    expansion: str | None
    #: The one mention that is meant; None means all that have no choice of their own.
    start: int | None = None


@dataclass(frozen=True)
class Analysis:
    text: str
    sentences: tuple[Span, ...]
    readings: tuple[Reading, ...]
    definitions: tuple[Definition, ...]
    ranker: str
    #: Mentions that the user said are no abbreviation. They have no reading.
    dismissed: tuple[Mention, ...] = ()
    #: What the user should know about this run, such as a missing model.
    notices: tuple[str, ...] = ()
    #: The rows of the text's own lists of abbreviations, which are among `definitions` too. A
    #: row's short form has no reading, and each of its forms starts a span of `sentences`.
    listed: tuple[Definition, ...] = ()
    #: Mentions such as `No.`, `govt` and `km`, which need no term and no second look. They are
    #: not among `readings`. An expansion's `domain` is the kind of form, such as "unit".
    ordinary: tuple[Reading, ...] = ()
