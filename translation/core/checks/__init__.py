"""What can be wrong with a translation. `catalogue` lists it; the other modules look for it."""

from translation.core.checks.edits import check_edit
from translation.core.checks.output import check_output, check_phrase
from translation.core.checks.values import lost_numbers

__all__ = ["check_edit", "check_output", "check_phrase", "lost_numbers"]
