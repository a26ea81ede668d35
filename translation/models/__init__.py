from translation.models.jobs import Job, Part, Sentence
from translation.models.preferences import Preferences

__all__ = ["Job", "Part", "Preferences", "Sentence"]
