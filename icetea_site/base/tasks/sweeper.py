"""Putting right what dead workers and a forgetful Redis leave behind."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.db.models import F
from django.utils import timezone
from redis import RedisError

from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import WORK, Task, take_back
from icetea_site.base.tasks.runner import run_waiting

logger = logging.getLogger(__name__)

MAX_CRASHES = 3
SET_ASIDE = f"The worker stopped {MAX_CRASHES} times in a row on this work, so it was set aside."


def waiting() -> list[Task]:
    """Queued tasks of every kind, in the order in which they should run."""
    tasks = (
        task
        for kind in WORK
        for task in kind._default_manager.filter(status=Task.Status.QUEUED).only(
            "priority", "created", "attempt"
        )
    )
    return sorted(tasks, key=lambda task: (task.priority, task.created))


def sweep() -> None:
    now = timezone.now()
    for kind in WORK:
        abandoned = kind._default_manager.filter(status=Task.Status.RUNNING, lease_until__lt=now)
        if abandoned.exists():
            hopeless = abandoned.filter(crashes__gte=MAX_CRASHES - 1)
            take_back(hopeless, Task.Status.FAILED, error=SET_ASIDE, ended=now)
            take_back(
                abandoned, Task.Status.QUEUED, crashes=F("crashes") + 1, priority=Task.Priority.NOW
            )
    # Redis may have lost the messages. One too many only makes a worker look, and find nothing.
    if any(kind._default_manager.filter(status=Task.Status.QUEUED).exists() for kind in WORK):
        queue.wake(1)


def start() -> None:
    """Sweep for as long as this process lives and, without Redis, run the tasks too."""
    interval = settings.TASK_LEASE / 6

    def pause() -> None:
        queue.arrived.wait(interval)
        queue.arrived.clear()

    keep_doing(sweep, lambda: time.sleep(interval))
    if not settings.REDIS_URL:
        keep_doing(run_waiting, pause)


def keep_doing(action: Callable[[], object], pause: Callable[[], None]) -> None:
    def loop() -> None:
        while True:
            try:
                close_old_connections()
                action()
            except (DatabaseError, RedisError) as error:
                logger.warning("%s will try again after %s.", action.__name__, type(error).__name__)
            pause()

    threading.Thread(target=loop, name=action.__name__, daemon=True).start()
