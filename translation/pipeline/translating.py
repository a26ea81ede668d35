"""The steps from a text or a document to its translation.

1. `analyse` finds the sentences, and what each abbreviation means.
2. `segments` makes each sentence a piece of work that needs nothing else.
3. `translate` gives some of those to the engine, and chooses among the candidates.
4. `assemble`, or `Document.write`, puts the translations in their sentences' places.

`run` takes these steps at once, for the commands and /translate. A job takes the same steps, but
stores what each one gives, so that workers can share step 3 and a translator can edit before 4.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from django.conf import settings
from more_itertools import chunked

from expansion.core.analysis import Analysis, Choice, Span
from expansion.glossary.expanding import expander
from translation.core import languages, lm
from translation.core.engines.base import EngineError
from translation.core.options import Options
from translation.core.results import Outcome
from translation.core.translator import Translator
from translation.core.units import Unit, prepare
from translation.documents import Document, TranslatedSentence
from translation.engines import registry
from translation.pipeline import phrases

logger = logging.getLogger(__name__)

SENTENCES_IN_A_BATCH = 256


@dataclass(frozen=True)
class Segment:
    unit: Unit
    #: Its words that are bold, linked or otherwise marked up.
    stretches: Sequence[str] = ()


@dataclass(frozen=True)
class Result:
    unit: Unit
    outcome: Outcome
    #: The translation of each marked stretch.
    phrases: dict[str, str]


@dataclass(frozen=True)
class Translated:
    source: str
    results: Sequence[Result]

    def text(self, method: str = "") -> str:
        """As the selector chose it, or as one method has it wherever that is usable."""
        spans = [Span(result.unit.start, result.unit.end) for result in self.results]
        return assemble(self.source, spans, [_by_method(r.outcome, method) for r in self.results])

    def file(self, document: Document, language: str) -> bytes:
        sentences = [
            TranslatedSentence(r.unit.start, r.unit.end, r.outcome.translation, r.phrases)
            for r in self.results
        ]
        return document.write(sentences, languages.get(language))


def _by_method(outcome: Outcome, method: str) -> str:
    usable = (c for c in outcome.candidates if not any(problem.fatal for problem in c.problems))
    return next((c.text for c in usable if c.method == method), outcome.translation)


def analyse(
    text: str, options: Options, *, context: str = "", choices: Sequence[Choice] = ()
) -> Analysis:
    return expander().expand(
        text, context=context, choices=choices, ranker=options.ranker, prefer=options.glossary
    )


def segments(analysis: Analysis, document: Document | None = None) -> list[Segment]:
    return [
        Segment(unit, document.stretches(unit.start, unit.end) if document else ())
        for unit in prepare(analysis)
    ]


def translate(batch: Sequence[Segment], options: Options) -> list[Result]:
    """For options that `admission.settle` has passed. Raises `EngineError`."""
    translator = Translator(
        registry.engine(options.engine, options.language, confidential=options.confidential),
        options.language,
        language_model(options.language),
        selector=options.selector,
        style=options.style,
    )
    units = [segment.unit for segment in batch]
    outcomes = translator.translate(units)
    marked = phrases.translate(translator, [(s.unit, s.stretches) for s in batch])
    return list(map(Result, units, outcomes, marked))


def assemble(text: str, sentences: Sequence[Span], replacements: Sequence[str]) -> str:
    """The text with its sentences replaced, and the spaces and line breaks between them kept."""
    pieces, done = [], 0
    for sentence, replacement in zip(sentences, replacements, strict=True):
        pieces += [text[done : sentence.start], replacement]
        done = sentence.end
    return "".join(pieces) + text[done:]


def run(
    sources: Sequence[Analysis | Document],
    options: Options,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Translated]:
    """Several sources share the engine's batches, which is quicker than one by one."""
    planned = [
        segments(analyse(s.text, options), s) if isinstance(s, Document) else segments(s)
        for s in sources
    ]
    waiting = [segment for its in planned for segment in its]
    results: list[Result] = []
    for batch in chunked(waiting, SENTENCES_IN_A_BATCH):
        results += translate(batch, options)
        progress(len(results), len(waiting))
    left = iter(results)
    return [
        Translated(source.text, list(islice(left, len(its))))
        for source, its in zip(sources, planned, strict=True)
    ]


def language_model(language: str) -> lm.LanguageModel | None:
    return lm.load(language, settings.HOME)


def warm() -> None:
    """Load the first language's models, so that the first job does not wait for them."""
    for offer in registry.offers()[:1]:
        language_model(offer.language)
        try:
            registry.engine(offer.name, offer.language)
        except EngineError as error:
            logger.warning("%s", error)
