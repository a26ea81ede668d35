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
