"""A text that somebody asked to have translated: making the job, running, editing and sharing it.

The names below are what most callers need. The modules have the rest.
"""

from translation.jobs.creating import create
from translation.jobs.editing import edit, pick
from translation.jobs.meanings import correct
from translation.jobs.owners import Owner
from translation.jobs.queueing import cancel, retry
from translation.jobs.reading import marks, translation

__all__ = ["Owner", "cancel", "correct", "create", "edit", "marks", "pick", "retry", "translation"]
