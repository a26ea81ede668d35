from translation.models.changes import Correction, Replacement
from translation.models.engines import ConfiguredEngine, EnginePiece, Installation
from translation.models.evaluations import Evaluation
from translation.models.jobs import Job, Part, Sentence, StoredAnalysis, Upload
from translation.models.memory import Memory, Remembered
from translation.models.preferences import Preferences
from translation.models.sharing import Colleague, Share

__all__ = [
    "Colleague",
    "ConfiguredEngine",
    "Correction",
    "EnginePiece",
    "Evaluation",
    "Installation",
    "Job",
    "Memory",
    "Part",
    "Preferences",
    "Remembered",
    "Replacement",
    "Sentence",
    "Share",
    "StoredAnalysis",
    "Upload",
]
