"""Every change to the glossary, with its author and time, and the way back."""

from expansion.glossary.history.record import Recorder, erase, name_of, recording, removed_meanings
from expansion.glossary.history.undo import CannotUndo, undo

__all__ = ["CannotUndo", "Recorder", "erase", "name_of", "recording", "removed_meanings", "undo"]
