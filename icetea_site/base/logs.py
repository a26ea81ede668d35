"""Keeping users' text out of the log."""

import logging
import traceback
from typing import Any


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        """Where an exception came from, without its message, which may quote a text."""
        kind, _, frames = ei
        return f"{''.join(traceback.format_tb(frames))}{kind.__name__}"


def is_news(record: logging.LogRecord) -> bool:
    """/health answers 503 at every start, until the worker is up. Whoever asked has been told."""
    return getattr(getattr(record, "request", None), "path", "") != "/health"
