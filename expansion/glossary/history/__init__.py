"""Every change to the glossary, with its author and time, and how to undo it."""

from expansion.glossary.history.record import Recorder, erase, in_turns, name_of, recording
from expansion.glossary.history.undo import (
    CannotUndo,
    check_part,
    parts,
    undo,
    undo_part,
    undoing_of,
)
from expansion.glossary.history.verdicts import WITHDREW, removed_contexts, ruled_out

__all__ = [
    "WITHDREW",
    "CannotUndo",
    "Recorder",
    "check_part",
    "erase",
    "in_turns",
    "name_of",
    "parts",
    "recording",
    "removed_contexts",
    "ruled_out",
    "undo",
    "undo_part",
    "undoing_of",
]
