"""Telling a task's thread that its work is no longer wanted. This module needs no Django."""

import threading
from contextvars import ContextVar

#: The runner gives each task's thread its own event. In any other thread nothing sets it.
requested: ContextVar[threading.Event] = ContextVar("stop_requested")


class Superseded(Exception):
    """The task was cancelled, deleted or given to another worker, so this attempt must stop."""


def pause(seconds: float = 0) -> None:
    """Sleep, but raise `Superseded` as soon as this thread's task is stopped."""
    if requested.get(threading.Event()).wait(seconds):
        raise Superseded
