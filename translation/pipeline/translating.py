"""The steps from a text or a document to its translation.

1. `analyse` finds the sentences, and what each abbreviation means.
2. `segments` makes each sentence a piece of work that needs nothing else.
3. `translate` gives some of those to the engine, and chooses among the candidates.
4. `assemble`, or `Document.write`, puts the translations in their sentences' places.

`run` takes these steps at once, for the commands and /translate. A job takes the same steps, but
stores what each one gives, so that workers can share step 3 and a translator can edit before 4.
"""

import logging
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice, pairwise

from django.conf import settings
from more_itertools import bucket, chunked

from expansion.core.analysis import SURE, Analysis, Choice, Reading, Span
from expansion.core.expander.choosing import overrule
from expansion.core.glossary import Expansion, Term, key
from expansion.glossary import expanding, terminology
from expansion.models import PlainTerm
from translation.core import languages, lm
from translation.core.engines.base import EngineError
from translation.core.options import Options
from translation.core.results import Outcome
from translation.core.translator import Translator
from translation.core.units import Unit, prepare
from translation.documents import Document, TranslatedSentence
from translation.engines import registry
from translation.pipeline import briefs, phrases

logger = logging.getLogger(__name__)

SENTENCES_IN_A_BATCH = 256


@dataclass(frozen=True)
class Segment:
    unit: Unit
    #: Its words that are bold, linked or otherwise marked up.
    stretches: Sequence[str] = ()
    #: It is in a reviewer's comment.
    comment: bool = False
    #: The translation that the file came with, which no engine's replaces.
    existing: str = ""
    #: It is a short form in the document's own list of abbreviations, where it stays as it is.
    listed: bool = False
    #: The sentence before it, unless either is in a comment.
    before: str = ""


@dataclass(frozen=True)
class Result:
    segment: Segment
    #: None for a sentence that the engine was not given.
    outcome: Outcome | None = None
    #: The translation of each marked stretch.
    phrases: Mapping[str, str] = field(default_factory=dict)

    @property
    def failure(self) -> str:
        return self.outcome.failure if self.outcome else ""

    def text(self, method: str = "") -> str:
        """Empty if it was not translated."""
        if self.outcome is None:
            return self.segment.unit.text if self.segment.listed else self.segment.existing
        return "" if self.failure else _by_method(self.outcome, method)


@dataclass(frozen=True)
class Translated:
    source: str
    results: Sequence[Result]

    @property
    def failures(self) -> list[str]:
        return [result.failure for result in self.results if result.failure]

    @property
    def withheld(self) -> int:
        return sum(not result.outcome and not result.text() for result in self.results)

    def text(self, method: str = "") -> str:
        """As the selector chose it, or as one method has it wherever that is usable.

        A sentence that was not translated stays English.
        """
        spans = [Span(r.segment.unit.start, r.segment.unit.end) for r in self.results]
        pieces = [r.text(method) or r.segment.unit.text for r in self.results]
        return assemble(self.source, spans, pieces)

    def file(self, document: Document, language: str) -> bytes:
        sentences = [
            TranslatedSentence(r.segment.unit.start, r.segment.unit.end, text, r.phrases)
            for r in self.results
            if (text := r.text())
        ]
        return document.write(sentences, languages.get(language))


def shortfall(untranslated: int, total: int) -> str:
    """How the page, the API and the commands all say it."""
    sentences = "sentence" if total == 1 else "sentences"
    verb = "was" if untranslated == 1 else "were"
    return f"{untranslated:,} of {total:,} {sentences} {verb} not translated."


def complaint(translations: Sequence[Translated]) -> str:
    """Empty if the engine translated all that it was given."""
    failures = [failure for translated in translations for failure in translated.failures]
    total = sum(len(translated.results) for translated in translations)
    return f"{shortfall(len(failures), total)} {failures[0]}" if failures else ""


def _by_method(outcome: Outcome, method: str) -> str:
    usable = (c for c in outcome.candidates if not any(problem.fatal for problem in c.problems))
    return next((c.text for c in usable if c.method == method), outcome.translation)


def analyse(
    source: str | Document, options: Options, *, context: str = "", quick: bool = False
) -> Analysis:
    """Its abbreviations, and the terms that it spells out. `quick` is for someone who is typing."""
    text = source.text if isinstance(source, Document) else source
    context = source.context if isinstance(source, Document) else context
    analysis = expanding.expand(
        text, options.glossaries, context=context, ranker=options.ranker, quick=quick
    )
    if isinstance(source, Document) and source.comments and not options.comments:
        analysis = _with_comments_in_doubt(analysis, source.comments)
    return terminology.with_terms(analysis, options.glossaries, options.language)


def _with_comments_in_doubt(analysis: Analysis, comments: Sequence[Span]) -> Analysis:
    """Outside the comments, what only a comment defines is a guess, and so reaches no engine."""
    comment_of = _finder(comments)
    said = bucket(analysis.definitions, lambda definition: bool(comment_of(definition.short)))
    authors = {definition.expansion.casefold() for definition in said[False]}
    remarks = {key(d.abbreviation) for d in said[True] if d.expansion.casefold() not in authors}

    def checked(reading: Reading) -> Reading:
        mention, meaning = reading.mention, reading.expansion
        if reading.basis != "defined" or not meaning or meaning.text.casefold() in authors:
            return reading
        if key(mention.abbreviation) not in remarks or comment_of(Span(mention.start, mention.end)):
            return reading
        return replace(reading, basis="inferred", confidence=SURE / 2)

    return replace(analysis, readings=tuple(map(checked, analysis.readings)))


def with_own_terms(analysis: Analysis, terms: Mapping[str, str], language: str) -> Analysis:
    """With a translator's terms, by their English, in place of any glossary's."""
    own = {PlainTerm.key_of(english): Term(full, approved=True) for english, full in terms.items()}

    @cache
    def term_for(wording: str) -> Term | None:
        return own.get(PlainTerm.key_of(wording))

    readings = tuple(
        replace(r, expansion=replace(r.expansion, terms={language: term}))
        if own and r.expansion and (term := term_for(r.expansion.text))
        else r
        for r in analysis.readings
    )
    return replace(analysis, readings=readings)


def choose(analysis: Analysis, choices: Sequence[Choice], options: Options) -> Analysis:
    """The analysis with a user's choices, which takes a moment however long the text is."""

    @cache
    def entry(abbreviation: str, wording: str) -> Expansion:
        asked = [Choice(abbreviation, wording)]
        alone = expanding.expand(abbreviation, options.glossaries, start=0, choices=asked)
        chosen = (r.expansion for r in alone.readings if r.basis == "chosen" and r.expansion)
        return next(chosen, Expansion(abbreviation, wording))

    return overrule(analysis, choices, entry)


def segments(analysis: Analysis, language: str, document: Document | None = None) -> list[Segment]:
    # A translation that the file came with is for a whole block, so that block is one sentence.
    existing = document.existing(language) if document else {}
    block_of, comment_of = _finder(existing), _finder(document.comments if document else ())
    spans = tuple(dict.fromkeys(block_of(span) or span for span in analysis.sentences))
    short_forms = {row.short.start for row in analysis.listed}
    found = [
        Segment(
            unit,
            document.stretches(span.start, span.end) if document else (),
            comment=bool(comment_of(span)),
            existing=existing.get(span, ""),
            listed=span.start in short_forms and span not in existing,
        )
        for span, unit in zip(spans, prepare(replace(analysis, sentences=spans)), strict=True)
    ]
    return found[:1] + [
        segment
        if previous.comment or segment.comment
        else replace(segment, before=previous.unit.text)
        for previous, segment in pairwise(found)
    ]


def _finder(stretches: Iterable[Span]) -> Callable[[Span], Span | None]:
    """A function that gives the stretch in which a sentence starts, if there is one."""
    ordered = sorted(stretches, key=lambda span: span.start)

    def find(sentence: Span) -> Span | None:
        before = bisect_right(ordered, sentence.start, key=lambda span: span.start)
        return ordered[before - 1] if before and sentence.start < ordered[before - 1].end else None

    return find


def translate(batch: Sequence[Segment], options: Options, *, all_methods: bool) -> list[Result]:
    """For options that `admission.settle` has passed. Raises `EngineError`.

    Without `all_methods`, other candidates than LT are made only for a sentence that needs them.
    """
    engine = registry.engine(options.engine, options.language, confidential=options.confidential)
    model = language_model(options.language)
    translator = partial(
        Translator,
        language=options.language,
        model=model,
        selector=options.selector,
        style=options.style,
    )
    withhold = engine.remote and not options.comments
    sent = {
        n: s
        for n, s in enumerate(batch)
        if not (s.existing or s.listed or (s.comment and withhold))
    }
    if engine.reads_briefs:
        outcomes = []
        for s in sent.values():
            briefed = engine.briefed(briefs.brief(s.unit, s.before, options.language))
            outcomes += translator(briefed).translate([s.unit], all_methods=all_methods)
    else:
        units = [s.unit for s in sent.values()]
        outcomes = translator(engine).translate(units, all_methods=all_methods)
    marked = phrases.translate(translator(engine), [(s.unit, s.stretches) for s in sent.values()])
    results = dict(zip(sent, map(Result, sent.values(), outcomes, marked), strict=True))
    return [results.get(n, Result(segment)) for n, segment in enumerate(batch)]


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
    *,
    all_methods: bool = False,
) -> list[Translated]:
    """Several sources share the engine's batches, which is quicker than one by one."""
    planned = [
        segments(analyse(source, options), options.language, source)
        if isinstance(source, Document)
        else segments(source, options.language)
        for source in sources
    ]
    waiting = [segment for its in planned for segment in its]
    results: list[Result] = []
    for batch in chunked(waiting, SENTENCES_IN_A_BATCH):
        results += translate(batch, options, all_methods=all_methods)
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
