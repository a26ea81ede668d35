from expansion.models.curation import (
    Duplicate,
    LearnedContext,
    Learning,
    Proposal,
    Sighting,
    TermGap,
    Unknown,
)
from expansion.models.glossary import (
    Abbreviation,
    Context,
    Expansion,
    Glossary,
    StarterLedger,
    Term,
)
from expansion.models.history import Change, Edit
from expansion.models.uploads import Corpus, ImportFile

__all__ = [
    "Abbreviation",
    "Change",
    "Context",
    "Corpus",
    "Duplicate",
    "Edit",
    "Expansion",
    "Glossary",
    "ImportFile",
    "LearnedContext",
    "Learning",
    "Proposal",
    "Sighting",
    "StarterLedger",
    "Term",
    "TermGap",
    "Unknown",
]
