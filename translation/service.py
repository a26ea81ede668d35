"""Translating on this site's glossary, engines and language models, with no job involved."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from django.conf import settings

from expansion.core.analysis import Analysis, Span
from translation import registry
from translation.core import lm
from translation.core.engines.base import EngineError
from translation.core.results import Outcome
from translation.core.translator import Translator
from translation.core.units import prepare
from translation.options import Options

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Translated:
    analysis: Analysis
    #: One for each of the analysis's sentences.
    outcomes: Sequence[Outcome]

    @property
    def text(self) -> str:
        pieces = [outcome.translation for outcome in self.outcomes]
        return assemble(self.analysis.text, self.analysis.sentences, pieces)


def language_model(language: str) -> lm.LanguageModel | None:
    return lm.load(language, settings.HOME)


def translator(options: Options) -> Translator:
    """For options that `intake.settle` has passed."""
    return Translator(
        registry.engine(options.engine, options.language),
        options.language,
        language_model(options.language),
        selector=options.selector,
        style=options.style,
    )


def translate(analyses: Sequence[Analysis], options: Options) -> list[Translated]:
    """Several texts at once, which is quicker than one by one. Raises `EngineError`."""
    units = [unit for analysis in analyses for unit in prepare(analysis)]
    outcomes = iter(translator(options).translate(units))
    return [Translated(a, list(islice(outcomes, len(a.sentences)))) for a in analyses]


def assemble(text: str, sentences: Sequence[Span], replacements: Sequence[str]) -> str:
    """The text with its sentences replaced, and the spaces and line breaks between them kept."""
    pieces, done = [], 0
    for sentence, replacement in zip(sentences, replacements, strict=True):
        pieces += [text[done : sentence.start], replacement]
        done = sentence.end
    return "".join(pieces) + text[done:]


def warm() -> None:
    """Load the first language's models, so that the first job does not wait for them."""
    for offer in registry.offers()[:1]:
        language_model(offer.language)
        try:
            registry.engine(offer.name, offer.language)
        except EngineError as error:
            logger.warning("%s", error)
