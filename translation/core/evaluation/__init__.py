"""The paper's Table 4 and the default selector, measured on any parallel text."""

from translation.core.evaluation.parallel import ParallelText, parse_parallel
from translation.core.evaluation.report import Report, Row
from translation.core.evaluation.run import Progress, evaluate

__all__ = ["ParallelText", "Progress", "Report", "Row", "evaluate", "parse_parallel"]
