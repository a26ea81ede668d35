"""Translate the lines that have a mention by every method, and score each way of choosing."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import accumulate
from typing import Any, get_args

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.significance import PairedTest

from expansion.core.analysis import Reading
from expansion.core.expander import Expander
from translation.core import languages, selectors
from translation.core.checks import check_phrase
from translation.core.engines.base import Engine
from translation.core.evaluation.mentions import Fate, Judge
from translation.core.evaluation.parallel import Pair, ParallelText
from translation.core.evaluation.report import MentionCounts, Report, Row, Score
from translation.core.lm import LanguageModel
from translation.core.methods import METHODS
from translation.core.results import Candidate, Outcome
from translation.core.translator import Translator
from translation.core.units import Unit, prepare

#: Told the share of the work that is done, from 0 to 1, and what is being done.
Progress = Callable[[float, str], None]

#: A sentence by the paper's selector, whose candidates are never mended, and by the default.
Both = tuple[Outcome, Outcome]

_TABLE_4_HYBRIDS = (
    ("LT", "ETC"),
    ("LT", "ETOC"),
    ("LT", "ETC", "TT"),
    ("LT", "ETOC", "TT"),
    ("LT", "ETC", "ETOC"),
    ("LT", "ETC", "ETOC", "TT"),
)
_RESAMPLES = 1000
#: Resampling fewer lines than this gives a tiny p-value for any difference, so none is reported.
LINES_FOR_A_P_VALUE = 30
_BATCH = 16


@dataclass
class Line:
    pair: Pair
    units: list[Unit] = field(default_factory=list)
    #: With all their options, which the units have cut down.
    readings: list[Reading] = field(default_factory=list)


def evaluate(
    text: ParallelText,
    expander: Expander,
    engine: Engine,
    language: str,
    model: LanguageModel | None,
    *,
    style: str = "short",
    ranker: str = "default",
    progress: Progress = lambda done, step: None,
) -> Report:
    """Raises ValueError when no line has a mention; an EngineError passes through."""
    remembering = _Remembering(engine)
    translators = [
        [
            Translator(remembering, language, model, selector=selector, style=style, use_terms=use)
            for selector in ("paper", "default")
        ]
        for use in (True, False)
    ]
    lines: list[Line] = []
    for number, document in enumerate(text.documents):
        progress(0.1 * number / len(text.documents), "Expanding")
        lines += [line for line in read_lines(document, expander, ranker) if line.readings]
    if not lines:
        raise ValueError(
            "No line of the English text has an abbreviation, so there is nothing to compare."
        )

    outcomes: list[list[list[Both]]] = [[], []]
    for start in range(0, len(lines), _BATCH):
        progress(0.1 + 0.8 * start / len(lines), "Translating")
        batch = lines[start : start + _BATCH]
        units = [unit for line in batch for unit in line.units]
        for pair, done in zip(translators, outcomes, strict=True):
            results = zip(pair[0].translate(units), pair[1].translate(units), strict=True)
            done += [[next(results) for _ in line.units] for line in batch]

    failures = [outcome.failure for line in outcomes[0] for _, outcome in line if outcome.failure]
    sentences = sum(len(line.units) for line in lines)
    if 2 * len(failures) >= sentences:
        raise ValueError(
            f"The engine did not translate {len(failures):,} of {sentences:,} sentences, so the "
            f"scores would mean nothing. {failures[0]}"
        )

    fates = [cache(partial(_fates, make_judges(line, remembering, language))) for line in lines]
    tables = []
    for number, done in enumerate(outcomes):
        progress(0.9 + 0.05 * number, "Scoring")
        rows, signatures = _table(lines, done, fates, language)
        tables.append(rows)
    progress(1.0, "Done")
    return Report(
        language,
        engine.name,
        model.name if model else None,
        ranker,
        style,
        sum(map(len, text.documents)),
        len(lines),
        sum(len(line.readings) for line in lines),
        tables[0],
        tables[1],
        signatures[0],
        signatures[1],
        len(failures),
    )


def read_lines(document: Sequence[Pair], expander: Expander, ranker: str) -> list[Line]:
    """A document is expanded whole, so that its definitions and context count for every line."""
    analysis = expander.expand("\n\n".join(pair.source for pair in document), ranker=ranker)
    ends = list(accumulate(len(pair.source) + 2 for pair in document))
    lines = [Line(pair) for pair in document]
    for unit in prepare(analysis):
        lines[bisect_right(ends, unit.start)].units.append(unit)
    for reading in analysis.readings:
        lines[bisect_right(ends, reading.mention.start)].readings.append(reading)
    return lines


def make_judges(line: Line, engine: Engine, code: str) -> list[Judge]:
    language = languages.get(code)
    judges = []
    for reading in line.readings:
        phrase = ""
        if reading.expansion:
            [phrase] = engine.translate([reading.expansion.text], code)
            phrase = "" if check_phrase(reading.expansion.text, phrase, language) else phrase
        judges.append(Judge(reading, line.pair.reference, language, phrase))
    return judges


def _fates(judges: list[Judge], output: str) -> list[Fate]:
    return [judge.fate(output) for judge in judges]


def _join(candidates: Sequence[Candidate]) -> str:
    return " ".join(candidate.text for candidate in candidates)


def _hybrid(methods: Sequence[str], outcome: Outcome) -> Candidate:
    """The paper's rule among some methods. A sentence with no mention has only LT."""
    among = [c for c in outcome.candidates if c.method in methods]
    return selectors.paper(among or outcome.candidates)


def _systems(lines: list[Line], outcomes: list[list[Both]]) -> dict[str, list[list[Candidate]]]:
    """Each row's candidate for each sentence of each line."""
    subsets: dict[str, Sequence[str]] = {method: (method,) for method in METHODS}
    subsets |= {f"Hybrid ({', '.join(methods)})": methods for methods in _TABLE_4_HYBRIDS}
    systems = {
        name: [[_hybrid(methods, paper) for paper, _ in line] for line in outcomes]
        for name, methods in subsets.items()
    }
    systems["Default"] = [[_hybrid([o.choice], o) for _, o in line] for line in outcomes]
    chrf = CHRF()
    systems["Oracle"] = []
    for line, choices in zip(lines, zip(*[*systems.values()][:-1], strict=True), strict=True):
        distinct = {_join(choice): choice for choice in reversed(choices)}
        scores = {t: chrf.sentence_score(t, [line.pair.reference]).score for t in distinct}
        systems["Oracle"].append(distinct[max(scores, key=scores.__getitem__)])
    return systems


def _table(
    lines: list[Line],
    outcomes: list[list[Both]],
    fates: Sequence[Callable[[str], list[Fate]]],
    language: str,
) -> tuple[tuple[Row, ...], list[str]]:
    systems = _systems(lines, outcomes)
    outputs = {name: [_join(line) for line in picks] for name, picks in systems.items()}
    references = [[line.pair.reference for line in lines]]
    # Only Chinese has a tokenizer of its own that needs no further package.
    bleu = BLEU(references=references, trg_lang="zh" if language.startswith("zh") else "")
    metrics = {"BLEU": bleu, "chrF": CHRF(references=references)}
    signatures, results = PairedTest([*outputs.items()], metrics, None, "bs", _RESAMPLES)()
    bleus, chrfs = (_scores(results[metric], len(lines)) for metric in signatures)
    rows = []
    for name, bleu_score, chrf_score in zip(systems, bleus, chrfs, strict=True):
        chosen: Counter[str] = Counter(
            candidate.method
            for line, picks in zip(lines, systems[name], strict=True)
            for unit, candidate in zip(line.units, picks, strict=True)
            if unit.readings
        )
        count = Counter(
            f for judge, text in zip(fates, outputs[name], strict=True) for f in judge(text)
        )
        mentions = MentionCounts(**{fate: count[fate] for fate in get_args(Fate)})
        order: tuple[str, ...] = (*METHODS, "MIX")
        rows.append(Row(name, bleu_score, chrf_score, {m: chosen[m] for m in order}, mentions))
    return tuple(rows), [signature.format() for signature in signatures.values()]


def _scores(results: Sequence[Any], lines: int) -> list[Score]:
    plain = results[0].score
    scores = []
    for result in results:
        # The bootstrap calls two identical outputs significantly different.
        p = result.p_value and (1.0 if result.score == plain else float(result.p_value))
        p = p if lines >= LINES_FOR_A_P_VALUE else None
        scores.append(Score(float(result.score), float(result.ci), float(result.score - plain), p))
    return scores


class _Remembering(Engine):
    """The run without stored terms has nearly the same sources as the run with them."""

    def __init__(self, engine: Engine) -> None:
        self.name, self.placeholder = engine.name, engine.placeholder
        self.reads_gender = engine.reads_gender
        self._engine = engine
        self._known: dict[str, str] = {}

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        if new := [sentence for sentence in sentences if sentence not in self._known]:
            self._known.update(zip(new, self._engine.translate(new, language), strict=True))
        return [self._known[sentence] for sentence in sentences]
