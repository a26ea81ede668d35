"""Every change to the glossary, with its author and time, and how to undo it."""

from expansion.glossary.history.record import Recorder, erase, name_of, recording
from expansion.glossary.history.undo import CannotUndo, undo
from expansion.glossary.history.verdicts import WITHDREW, removed_contexts, ruled_out

__all__ = [
    "WITHDREW",
    "CannotUndo",
    "Recorder",
    "erase",
    "name_of",
    "recording",
    "removed_contexts",
    "ruled_out",
    "undo",
]
