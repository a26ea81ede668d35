from translation.models.engines import ConfiguredEngine
from translation.models.evaluations import Evaluation
from translation.models.jobs import Job, Part, Sentence, Upload
from translation.models.preferences import Preferences

__all__ = ["ConfiguredEngine", "Evaluation", "Job", "Part", "Preferences", "Sentence", "Upload"]
