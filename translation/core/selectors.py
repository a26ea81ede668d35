"""The hybrid's rules for choosing a candidate: the paper's (section 3.5) and the default."""

from collections.abc import Sequence

from translation.core.checks.catalogue import cost
from translation.core.checks.comparison import wants_one_wording
from translation.core.checks.mentions import Finding
from translation.core.methods import Draft, Plan
from translation.core.results import Candidate, Method

NAMES = {
    "default": "Checks first, then fluency",
    "paper": "The paper's: the most fluent",
}

#: What it costs to leave LT's sentence: by mending it, and by taking another. Together with
#: fluency this stays below the cost of any fault, so it decides only between equally sound ones.
_MENDED, _ANOTHER = 0.01, 0.02
#: What a unit of log10 probability for each token costs, and the most that it can.
_FLUENCY, _MOST_FOR_FLUENCY = 0.02, 0.12
#: Another sentence is worth taking only for its terms, so it should be seen to have them.
_UNCONFIRMED = {"reworded": 0.1, "unseen": 0.3}


def paper(candidates: Sequence[Candidate]) -> Candidate:
    """The usable candidate with the highest total score; the first, without a language model."""
    usable = [c for c in candidates if not any(problem.fatal for problem in c.problems)]
    return max(usable or candidates[:1], key=lambda candidate: candidate.lm_score or 0.0)


def score(draft: Draft, lm_per_token: float | None) -> float:
    """The default selector takes the highest. A faultless LT has 0, which nothing can beat."""
    if draft.method == "LT":
        return 0.0 - _faults(draft)
    if draft.from_lt:
        return -_MENDED - _faults(draft)
    fluency = min(-_FLUENCY * (lm_per_token or 0.0), _MOST_FOR_FLUENCY)
    return -_ANOTHER - fluency - _faults(draft)


def is_settled(draft: Draft) -> bool:
    """Whether no other candidate could beat it or reveal a fault in it."""
    open_question = any(f.verdict == "unseen" or wants_one_wording(f) for f in draft.findings)
    return not open_question and not _faults(draft)


def mixed_plan(drafts: Sequence[Draft], chosen: Draft) -> Plan | None:
    """For each mention the first method that did best with it, if that could beat the choice."""
    examined = [draft for draft in drafts if draft.findings and not draft.mended]
    plan, least = [], 0.0
    for treatments in zip(*(zip(d.findings, d.plan, strict=True) for d in examined), strict=True):
        # Since the sentence changes anyway, a method that shows the term wins a tie.
        best = min(treatments, key=lambda each: (_mention_cost(*each), each[0].verdict != "right"))
        plan.append(best[1])
        least += _mention_cost(*best)
    promising = least < _faults(chosen) - 1e-9
    return (*plan,) if promising and len(set(plan)) > 1 else None


def explain(chosen: Draft, plain: Draft) -> str:
    """Why the default selector chose as it did."""
    if not chosen.usable:
        return "No candidate passed the checks, so this one needs a careful look."
    if chosen is plain and cost(*plain.problems):
        return "No other candidate does better than the plain translation."
    if chosen is plain:
        return (
            "The checks gave no reason to change the plain translation. "
            "They cannot tell whether it is correct."
        )
    gone = [problem for problem in plain.problems if problem not in chosen.problems]
    reason = f"In LT: {max(gone or plain.problems, key=cost).message}"
    if chosen.from_lt:
        reason += " This is LT's sentence with that mended."
    else:
        reason += " This one has the best overall score."
    if chosen.method == "MIX":
        steps = zip(chosen.findings, chosen.plan, strict=True)
        treated = dict.fromkeys(f"{method} for {f.slot.name}" for f, method in steps)
        reason += f" It uses {', '.join(treated)}."
    return reason


def _faults(draft: Draft) -> float:
    return cost(*draft.faults) + sum(_mention_costs(draft))


def _mention_costs(draft: Draft) -> list[float]:
    return list(map(_mention_cost, draft.findings, draft.plan))


def _mention_cost(finding: Finding, method: Method) -> float:
    spelled = method != "LT" and finding.slot.meaning and not finding.slot.shortened
    if finding.slot.may_stay and method == "ETOC" and not finding.problems:
        return _UNCONFIRMED["reworded"]  # The engine's term is less sure than the abbreviation.
    return cost(*finding.problems) + (_UNCONFIRMED.get(finding.verdict, 0.0) if spelled else 0.0)
