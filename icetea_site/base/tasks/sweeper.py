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
from icetea_site.base.tasks.runner import run_task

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
    tasks = waiting()
    if tasks and settings.REDIS_URL:
        # A task that a worker has just taken is announced twice; only one claim succeeds.
        announced = {message for q in queue.queues() for message in q.get_job_ids()}
        queue.announce(task for task in tasks if queue.message_id(task) not in announced)


def run_waiting() -> None:
    """Do a worker's job in this thread, until no task waits."""
    while tasks := waiting():
        run_task(tasks[0]._meta.label, str(tasks[0].pk))


def start() -> None:
    """Sweep for as long as this process lives and, without Redis, run the tasks too."""
    interval = settings.TASK_LEASE / 6

    def pause() -> None:
        queue.arrived.wait(interval)
        queue.arrived.clear()

    keep_doing(sweep, lambda: time.sleep(interval))
    if not settings.REDIS_URL:
        keep_doing(run_waiting, pause)


def keep_doing(action: Callable[[], None], pause: Callable[[], None]) -> None:
    def loop() -> None:
        while True:
            try:
                close_old_connections()
                action()
            except (DatabaseError, RedisError) as error:
                logger.warning("%s will try again after %s.", action.__name__, type(error).__name__)
            pause()

    threading.Thread(target=loop, name=action.__name__, daemon=True).start()
