"""The hybrid's rules for choosing a candidate: the paper's (section 3.5) and the default."""

from collections.abc import Callable, Sequence

from translation.core.checks.catalogue import (
    FATAL,
    LEFT_IN_ENGLISH,
    NO_MEANING,
    OTHER_MEANING,
    UNKNOWN_CHANGED,
    cost,
)
from translation.core.checks.mentions import Finding
from translation.core.methods import Draft, Plan
from translation.core.results import Candidate, Method

NAMES = {
    "default": "Checks first, then fluency",
    "paper": "The paper's rule: the highest language model score",
}

#: What a unit of log10 probability for each token is worth.
_FLUENCY = 0.2
#: What it is worth that the rest of LT's sentence stays word for word.
_LEAST_CHANGE = 0.1


def paper(candidates: Sequence[Candidate]) -> Candidate:
    """The usable candidate with the highest total score; the first, without a language model."""
    usable = [c for c in candidates if not any(problem.fatal for problem in c.problems)]
    return max(usable or candidates[:1], key=lambda candidate: candidate.lm_score or 0.0)


def default(drafts: Sequence[Draft], fluency: Callable[[str], float | None]) -> Draft:
    """LT, the first, unless others have less wrong with them: fluency alone never replaces it."""
    plain = drafts[0]
    pool = [d for d in drafts if d.usable] or [d for d in drafts if cost(*d.faults) < FATAL]
    better = [draft for draft in pool if expected_cost(draft) < expected_cost(plain) - 1e-9]
    return max(better or [plain], key=lambda draft: score(draft, fluency(draft.text)))


def score(draft: Draft, lm_per_token: float | None) -> float:
    return _FLUENCY * (lm_per_token or 0.0) + _LEAST_CHANGE * draft.mended - expected_cost(draft)


def expected_cost(draft: Draft) -> float:
    return cost(*draft.faults) + sum(_mention_costs(draft))


def _mention_costs(draft: Draft) -> list[float]:
    return list(map(_mention_cost, draft.findings, draft.plan))


def _mention_cost(finding: Finding, method: Method) -> float:
    """A doubtful expansion may itself be wrong, so it is weak evidence against the engine."""
    slot, total = finding.slot, cost(*finding.problems)
    doubt = 1 - slot.reading.confidence if slot.reading.doubtful else 0.0
    if finding.verdict == "right":
        # An engine that came to the same meaning by itself has settled the doubt.
        return total if method == "LT" else total + doubt
    if finding.verdict == "latin" and slot.latin and doubt:
        # Among Latin letters, the abbreviation does less harm than a guess.
        return total - LEFT_IN_ENGLISH.cost
    if finding.verdict == "wrong" and method == "LT":
        return total - doubt * OTHER_MEANING.cost
    if finding.verdict == "missing" and method == "LT":
        # If the expansion is wrong, the mention is as good as unknown, and should have stayed.
        return total - doubt * (NO_MEANING.cost - (0 if slot.latin else UNKNOWN_CHANGED.cost))
    return total


def mixed_plan(drafts: Sequence[Draft], chosen: Draft) -> Plan | None:
    """For each mention the first method that did best with it, if that could beat the choice."""
    examined = [draft for draft in drafts if draft.findings]
    best = [
        min(zip(costs, range(len(examined)), strict=True))
        for costs in zip(*map(_mention_costs, examined), strict=True)
    ]
    plan = tuple(examined[index].plan[slot] for slot, (_, index) in enumerate(best))
    promising = sum(least for least, _ in best) < expected_cost(chosen) - 1e-9
    return plan if promising and len(set(plan)) > 1 else None


def explain(chosen: Draft, plain: Draft) -> str:
    """Why the default selector chose as it did."""
    if not chosen.usable:
        return "No candidate passed the checks, so this one needs a careful look."
    if chosen is plain and plain.problems:
        return "No other candidate does better than the plain translation."
    if chosen is plain:
        return "The plain translation passed every check, so it was kept."
    gone = [problem for problem in plain.problems if problem not in chosen.problems]
    fault = max(gone, key=cost, default=None)
    reason = f"In LT: {fault.message}" if fault else "The meaning that LT gives is doubtful."
    if chosen.mended:
        reason += " This is LT's sentence with that mended."
    elif chosen.problems:
        reason += " This one has the least wrong with it."
    else:
        reason += " This one passed every check."
    if chosen.method == "MIX":
        steps = zip(chosen.findings, chosen.plan, strict=True)
        treated = dict.fromkeys(f"{method} for {f.slot.name}" for f, method in steps)
        reason += f" It uses {', '.join(treated)}."
    return reason
