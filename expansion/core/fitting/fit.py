"""Fits the default ranker's weights."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from expansion.core.corpus import Document
from expansion.core.embeddings.encoder import Encoder
from expansion.core.evaluation.cases import Case, article_cases
from expansion.core.expander.request import parse
from expansion.core.fitting import tuning
from expansion.core.fitting.regression import Example, fit
from expansion.core.glossary import Entry, Expansion, Glossary, MemoryGlossary, key
from expansion.core.index.contexts import profile
from expansion.core.rankers.default import shortlist
from expansion.core.rankers.default.candidates import Candidate, Topic
from expansion.core.rankers.default.contest import Contest
from expansion.core.rankers.default.passage import around, pooled
from expansion.core.rankers.default.weights import Weights, case_name
from expansion.core.variants import rewords

#: Each problem is repeated without its right answer, at this weight, to teach the ranker doubt.
WITHOUT_ANSWER = {False: 0.08, True: 0.1}
#: The encoder learned its names from the same kind of text as the tuning cases, so their fit trusts
#: it too much for candidates from other fields. These weights are halved there.
OVERTRUSTED = ("encoder: name", "encoder: description")

_profile = cache(profile)


@dataclass(frozen=True)
class Problem:
    contest: Contest
    #: The index of the right candidate, or the number of candidates if none is right.
    right: int
    weight: float

    def without_answer(self) -> "Problem | None":
        others = [c for n, c in enumerate(self.contest.candidates) if n != self.right]
        if not others or len(others) == len(self.contest.candidates):
            return None
        weight = self.weight * WITHOUT_ANSWER[self.contest.question.closed]
        return Problem(replace(self.contest, candidates=others), len(others), weight)


def problem(
    glossary: Glossary, case: Case, weight: float, corrections: Sequence[Case] = ()
) -> Problem | None:
    """A case as the ranker meets it, or None if it would never be asked."""
    try:
        request = parse(glossary, case.text, start=case.start, candidates=case.candidates)
    except ValueError:
        return None
    if not request.questions or request.questions[0].defined:
        return None
    question, topic = request.questions[0], Topic(request.document)
    candidates = []
    expansions = shortlist(question, request.document)
    for other in corrections:
        if not question.closed and not any(map(other.is_answered_by, expansions)):
            expansions.append(Expansion(other.abbreviation, other.expansion))
    for expansion in expansions:
        contexts = list(glossary.contexts([expansion.id or 0]).get(expansion.id or 0, ()))
        if added := [other.text for other in corrections if other.is_answered_by(expansion)]:
            contexts += added
            expansion = replace(expansion, id=expansion.id or 0)
        candidates.append(Candidate(expansion, _profile(expansion, tuple(contexts)), topic))
    passage = pooled([around(request.document, mention) for mention in question.mentions])
    rights = (n for n, c in enumerate(candidates) if _is_right(case, c.expansion))
    return Problem(Contest(question, passage, candidates), next(rights, len(candidates)), weight)


def _is_right(case: Case, answer: Expansion) -> bool:
    """A label in other words must not teach the ranker to doubt a right answer."""
    reworded = not case.candidates and rewords(answer.abbreviation, case.expansion, answer.text)
    return reworded or case.is_answered_by(answer)


def _with_rivals(cases: Sequence[Case]) -> list[Case]:
    """The cases, with the expansions that their abbreviation has in any of them as candidates."""
    rivals = defaultdict(set)
    for case in cases:
        rivals[case.abbreviation].add(case.expansion)
    return [replace(case, candidates=tuple(sorted(rivals[case.abbreviation]))) for case in cases]


def _among_known(case: Case, glossary: Glossary) -> Case:
    """The case with candidates: its answer, and the best-known other expansions."""
    name = key(case.abbreviation)
    others = [e for e in glossary.lookup([name]).get(name, ()) if not case.is_answered_by(e)]
    rivals = sorted(others, key=lambda e: -e.times_defined)[:3]
    return replace(case, candidates=(*(e.text for e in rivals), case.expansion))


def _without_candidates(cases: Iterable[Case]) -> list[Case]:
    return [replace(case, candidates=()) for case in cases]


def tuning_problems(
    entries: Sequence[Entry],
    articles: Sequence[Document],
    everyday: Sequence[Case],
    running: Sequence[Case],
    benchmarks: Sequence[Sequence[Case]],
) -> Mapping[str, list[Problem]]:
    """Each kind of problem that the ranker should be good at, weighted by how much it matters."""
    random = Random(0)
    glossary = MemoryGlossary(entries)
    uses = tuning.uses(articles, entries)
    given = [
        tuning.trimmed(case)
        for cases in benchmarks
        for case in tuning.balanced(cases, 12, 2500, random)
        if len(case.candidates) > 1 and case.expansion in case.candidates
    ]
    sample = tuning.balanced(given, 12, 700, random)
    whole = list(article_cases(articles[:700]))
    plain = {
        "everyday": (everyday, 2.0),
        "running text": (running, 5.0),
        "natural": (tuning.balanced(tuning.natural(uses, random), 20, 1200, random), 1.0),
        "articles": (whole, 0.6),
        "benchmarks": (_without_candidates(sample[:300]), 0.2),
        "everyday, candidates": (_with_rivals(everyday), 0.5),
        "articles, candidates": ([_among_known(case, glossary) for case in whole[:200]], 1.0),
        "shortened": (tuning.balanced(tuning.shortened(uses), 25, 4000, random), 1.0),
        "benchmarks, candidates": (sample, 0.3),
    }
    found = {
        name: [problem(glossary, case, weight) for case in cases]
        for name, (cases, weight) in plain.items()
    }
    corrected = {
        "corrected": _without_candidates([*given, *everyday]),
        "corrected, candidates": [*given, *_with_rivals(everyday)],
    }
    for name, cases in corrected.items():
        pairs = list(tuning.corrections(cases, random))
        pairs = random.sample(pairs, min(len(pairs), 400))
        found[name] = [problem(glossary, case, 0.4, others) for case, others in pairs]
    return {name: list(filter(None, problems)) for name, problems in found.items()}


def fit_weights(problems: Sequence[Problem], model: Encoder) -> dict[str, dict[str, float]]:
    problems = [*problems, *filter(None, (p.without_answer() for p in problems))]
    fitted: dict[str, dict[str, float]] = {}
    for closed in (False, True):
        own = [p for p in problems if p.contest.question.closed == closed]
        glance = fit([Example(p.contest.glance_rows, p.right, p.weight) for p in own])
        light = fit([Example(p.contest.rows, p.right, p.weight) for p in own])
        rows = (p.contest.rows_read(model, Weights(light)) for p in own)
        full = fit([Example(found, p.right, p.weight) for found, p in zip(rows, own, strict=True)])
        if closed:
            full |= {name: w / 2 for name, w in full.items() if name.startswith(OVERTRUSTED)}
        fitted[case_name(closed, "glance")] = glance
        fitted[case_name(closed, "contexts")] = light
        fitted[case_name(closed, "encoder")] = full
    return fitted
