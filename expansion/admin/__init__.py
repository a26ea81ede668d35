from expansion.admin import (
    abbreviations,
    chores,
    corpora,
    expansions,
    history,
    parts,
    term_gaps,
    term_proposals,
)

__all__ = [
    "abbreviations",
    "chores",
    "corpora",
    "expansions",
    "history",
    "parts",
    "term_gaps",
    "term_proposals",
]
