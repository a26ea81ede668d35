"""What can be wrong with a translation. `catalogue` lists it; the other modules look for it."""

from translation.core.checks.output import check_output, check_phrase, lost_numbers

__all__ = ["check_output", "check_phrase", "lost_numbers"]
