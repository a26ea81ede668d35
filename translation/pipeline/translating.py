"""Translating on this site's glossary, engines and language models, with no job involved."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from django.conf import settings
from more_itertools import chunked

from expansion.core.analysis import Analysis, Choice, Span
from expansion.glossary.expanding import expander
from translation import documents
from translation.core import languages, lm
from translation.core.engines.base import EngineError
from translation.core.options import Options
from translation.core.results import Outcome
from translation.core.translator import Translator
from translation.core.units import prepare
from translation.engines import registry
from translation.pipeline import phrases

logger = logging.getLogger(__name__)

SENTENCES_IN_A_BATCH = 64


@dataclass(frozen=True)
class Translated:
    analysis: Analysis
    #: One for each of the analysis's sentences.
    outcomes: Sequence[Outcome]

    @property
    def text(self) -> str:
        pieces = [outcome.translation for outcome in self.outcomes]
        return assemble(self.analysis.text, self.analysis.sentences, pieces)

    @property
    def alternatives(self) -> list[str]:
        """The text as each single method has it, where that is usable and differs."""
        texts: dict[str, None] = {}
        for method in ("LT", "ETC", "ETOC", "TT"):
            pieces = [_by_method(outcome, method) for outcome in self.outcomes]
            texts[assemble(self.analysis.text, self.analysis.sentences, pieces)] = None
        return [text for text in texts if text != self.text]


def _by_method(outcome: Outcome, method: str) -> str:
    for candidate in outcome.candidates:
        if candidate.method == method and not any(p.fatal for p in candidate.problems):
            return candidate.text
    return outcome.translation


def analyse(
    text: str, options: Options, *, context: str = "", choices: Sequence[Choice] = ()
) -> Analysis:
    return expander().expand(
        text, context=context, choices=choices, ranker=options.ranker, prefer=options.glossary
    )


def language_model(language: str) -> lm.LanguageModel | None:
    return lm.load(language, settings.HOME)


def translator(options: Options) -> Translator:
    """For options that `intake.settle` has passed."""
    return Translator(
        registry.engine(options.engine, options.language, confidential=options.confidential),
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


def translate_document(
    document: documents.Document,
    options: Options,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> bytes:
    chosen, units = translator(options), prepare(analyse(document.text, options))
    sentences: list[documents.TranslatedSentence] = []
    for batch in chunked(units, SENTENCES_IN_A_BATCH):
        outcomes = chosen.translate(batch)
        marked = phrases.translate(chosen, [(u, document.stretches(u.start, u.end)) for u in batch])
        sentences += (
            documents.TranslatedSentence(unit.start, unit.end, outcome.translation, its_phrases)
            for unit, outcome, its_phrases in zip(batch, outcomes, marked, strict=True)
        )
        progress(len(sentences), len(units))
    return document.write(sentences, languages.get(options.language))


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
