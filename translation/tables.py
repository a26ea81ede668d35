"""A job's abbreviation table as a file."""

from dataclasses import replace

from translation.models import Job


def csv(job: Job) -> bytes:
    raise NotImplementedError


def tbx(job: Job) -> bytes:
    raise NotImplementedError
