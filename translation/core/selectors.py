"""The hybrid's rules for choosing a candidate: the paper's (section 3.5) and the default."""

from collections.abc import Sequence

from translation.core.meaning import Finding
from translation.core.methods import Draft, Plan
from translation.core.results import Candidate

NAMES = {
    "default": "Checks first, then fluency",
    "paper": "The paper's rule: the highest language model score",
}

#: What a fault costs, where a wrong meaning costs 1.
_COSTS = {
    "cut_short": 0.6,
    "repeating": 0.6,
    "unknown_changed": 0.6,
    "appended": 0.5,
    "lost_number": 0.4,
    "twice": 0.3,
    "style": 0.3,
}
_VERDICT_COSTS = {"wrong": 1.0, "missing": 0.8, "latin": 0.4, "kept": 0.0}
_FATAL = 10.0
#: For each unit of log10 probability a token.
_FLUENCY = 0.2


def paper(candidates: Sequence[Candidate]) -> Candidate:
    """The most fluent candidate by its total score; the first, without a language model."""
    usable = [c for c in candidates if not any(problem.fatal for problem in c.problems)]
    return max(usable or candidates[:1], key=lambda candidate: candidate.lm_score or 0.0)


def score(draft: Draft, lm_per_token: float | None) -> float:
    """The default selector's measure: fluency, less the expected cost of what is wrong."""
    faults = sum(_FATAL if p.fatal else _COSTS.get(p.code, 0.0) for p in draft.faults)
    return _FLUENCY * (lm_per_token or 0.0) - faults - sum(map(cost, draft.findings))


def cost(finding: Finding) -> float:
    """A mention's expected cost, given that its expansion may itself be mistaken."""
    reading = finding.target.slot.reading
    confidence = reading.confidence if reading.doubtful else 1.0
    faults = sum(_FATAL if p.fatal else _COSTS.get(p.code, 0.0) for p in finding.problems)
    if reading.expansion is None:
        return faults
    if finding.verdict == "right":
        return faults + 1 - confidence
    if finding.verdict in ("wrong", "missing"):
        return faults + confidence * _VERDICT_COSTS[finding.verdict]
    return faults + _VERDICT_COSTS[finding.verdict]


def default(drafts: Sequence[Draft], scores: Sequence[float]) -> Draft:
    """LT, unless another candidate has fewer faults: fluency alone never replaces it."""
    plain = drafts[0]
    better = [
        (value, -i, draft)
        for i, (draft, value) in enumerate(zip(drafts, scores, strict=True))
        if draft is plain or (draft.usable and score(draft, None) > score(plain, None))
    ]
    return max(better, key=lambda entry: entry[:2])[2]


def mixed_plan(drafts: Sequence[Draft]) -> Plan | None:
    """For each mention, the least intrusive method that got it right, if these differ."""
    examined = [draft for draft in drafts if draft.findings and draft.method != "TT"]
    plan = tuple(
        min(zip(findings, examined, strict=True), key=lambda pair: cost(pair[0]))[1].method
        for findings in zip(*(draft.findings for draft in examined), strict=True)
    )
    return plan if len(set(plan)) > 1 else None


def explain(chosen: Draft, plain: Draft) -> str:
    """Why the default selector chose as it did."""
    if not chosen.usable:
        return "No candidate passed the checks, so the plain translation is shown."
    if chosen is plain and plain.problems:
        return "No other candidate does better than the plain translation."
    if chosen is plain:
        return "The plain translation passed every check, so it was kept."
    mended = [problem for problem in plain.problems if problem not in chosen.problems]
    fault = max(mended, key=lambda p: (p.fatal, p.code not in _COSTS), default=None)
    why = f"LT has a fault that this one lacks: {fault.message}" if fault else "It is the safest."
    if chosen.method != "MIX":
        return why
    steps = zip(chosen.findings, chosen.plan, strict=True)
    treated = dict.fromkeys(f"{method} for {f.target.slot.name}" for f, method in steps)
    return f"It uses {', '.join(treated)}. {why}"
