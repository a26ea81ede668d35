from expansion.models.curation import (
    Duplicate,
    LearnedContext,
    Learning,
    Proposal,
    Sighting,
    TermGap,
    TermProposal,
    Unknown,
)
from expansion.models.glossary import (
    Abbreviation,
    Context,
    Expansion,
    Glossary,
    PlainTerm,
    StarterLedger,
    Term,
)
from expansion.models.history import Change, Edit
from expansion.models.uploads import Chore, Corpus, ImportFile

__all__ = [
    "Abbreviation",
    "Change",
    "Chore",
    "Context",
    "Corpus",
    "Duplicate",
    "Edit",
    "Expansion",
    "Glossary",
    "ImportFile",
    "LearnedContext",
    "Learning",
    "PlainTerm",
    "Proposal",
    "Sighting",
    "StarterLedger",
    "Term",
    "TermGap",
    "TermProposal",
    "Unknown",
]
