"""The evaluation's results as rows of text, each table with its heading first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from expansion.core.analysis import SURE
from expansion.core.evaluation import accuracy
from expansion.core.evaluation.cases import Case
from expansion.core.evaluation.definitions import score_definitions
from expansion.core.expander import Expander
from expansion.core.glossary import Glossary

BANDS = (0, 0.5, SURE, 0.95, 1)

Table = list[list[str]]
#: Wraps the cases of one step, given its name, to show how far it has come.
Progress = Callable[[Sequence[Case], str], Iterable[Case]]


def ranker_tables(
    glossary: Glossary, home: Path, cases: Sequence[Case], rankers: Sequence[str], show: Progress
) -> list[Table]:
    """The types of the cases, the paper's Table 3, and the default ranker's calibration."""
    expander = Expander(glossary, home)
    rows, calibration = [], []
    for ranker in rankers:
        outcomes = [accuracy.judge(expander, case, ranker) for case in show(cases, ranker)]
        shares = {**accuracy.table_3(outcomes), **accuracy.trust(outcomes)}
        error = f"{100 * accuracy.calibration_error(outcomes):.1f}"
        rows.append([ranker, *map(str, shares.values()), error])
        if ranker == "default":
            calibration = [calibration_table(outcomes)]
    types = Counter(outcome.type for outcome in outcomes)
    return [
        [
            ["Cases", "Type I", "Type II", "Type III"],
            [str(n) for n in (len(cases), types["I"], types["II"], types["III"])],
        ],
        [["Ranker, %", *shares, "Calibration error"], *rows],
        *calibration,
    ]


def calibration_table(outcomes: Sequence[accuracy.Outcome]) -> Table:
    """How often the answers in each band of confidence are right."""
    rows = [["Confidence", "Answers", "Mean confidence, %", "Right, %"]]
    for low, high in pairwise(BANDS):
        band = [o for o in outcomes if o.answered and low <= min(o.confidence, 0.999) < high]
        mean = f"{100 * fmean(o.confidence for o in band):.1f}" if band else "-"
        right = accuracy.Share.of(o.right for o in band)
        rows.append([f"{low} to {high}", str(len(band)), mean, str(right)])
    return [*rows, ["Unknown", str(sum(not o.answered for o in outcomes)), "-", "-"]]


def removal_table(
    glossary: Glossary, home: Path, cases: Sequence[Case], rankers: Sequence[str], show: Progress
) -> Table:
    """The share of "unknown" and doubtful answers once the right expansion is taken away."""
    rows = [["Flagged without the right expansion, %", "From the glossary", "From the candidates"]]
    for ranker in rankers:
        shares = (
            accuracy.flagged_without_answer(
                glossary, home, show(cases, f"{ranker}, removal"), ranker, closed=closed
            )
            for closed in (False, True)
        )
        rows.append([ranker, *map(str, shares)])
    return rows


def definitions_table(path: Path) -> Table:
    scores = score_definitions(path)
    figures = (f"{figure:.1f}" for figure in (scores.precision, scores.recall, scores.f1))
    return [["Pairs", "Precision", "Recall", "F1"], [str(scores.expected), *figures]]


def layout(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in table
    )
