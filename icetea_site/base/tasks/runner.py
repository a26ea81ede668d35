"""Running one task: claim it, keep its lease, record how it ended."""

import logging
import threading
import time
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection
from django.utils import timezone

from icetea_site.base import storage
from icetea_site.base.tasks.base import WORK, Superseded, Task, TaskError, take_back

logger = logging.getLogger(__name__)

STALLED = "The work made no progress for {seconds} seconds and was stopped."
UNEXPECTED = "Something went wrong on the server. Its log has the details."


def run_task(label: str, pk: str) -> bool:
    """The function that RQ calls. False means that the work's thread was left running."""
    close_old_connections()
    task = _claim(apps.get_model(label), pk)
    if task is None:
        return True
    # Signals cannot interrupt native code, so the work gets a thread and this one watches it.
    ending: Future[str] = Future()
    threading.Thread(target=_work, args=(task, ending), daemon=True).start()
    try:
        while not wait([ending], timeout=settings.TASK_LEASE / 4).done:
            if time.monotonic() - task.advanced > settings.TASK_TIMEOUT:
                _end(task, STALLED.format(seconds=settings.TASK_TIMEOUT))
                return False
            with suppress(DatabaseError):
                task.held().update(lease_until=timezone.now() + _lease())
    except (KeyboardInterrupt, SystemExit):
        take_back(task.held(), Task.Status.QUEUED)
        return False
    _end(task, ending.result())
    return True


def _lease() -> timedelta:
    return timedelta(seconds=settings.TASK_LEASE)


def _claim(kind: type[Task], pk: str) -> Task | None:
    waiting = kind._default_manager.filter(pk=pk, status=Task.Status.QUEUED)
    task = waiting.first()
    if task is None or not waiting.filter(attempt=task.attempt).update(
        status=Task.Status.RUNNING, lease_until=timezone.now() + _lease()
    ):
        return None
    task.advanced = time.monotonic()
    return task


def _work(task: Task, ending: Future[str]) -> None:
    """Ends with the reason for failure, which is empty after success."""
    reason = ""
    try:
        WORK[type(task)](task)
    except Superseded:
        pass
    except TaskError as error:
        reason = str(error)
    except Exception as error:
        logger.exception("%s %s failed.", task._meta.label, task.pk)
        reason = storage.explain(error) or UNEXPECTED
    finally:
        connection.close()
        ending.set_result(reason)


def _end(task: Task, reason: str) -> None:
    status = Task.Status.FAILED if reason else Task.Status.FINISHED
    take_back(task.held(), status, error=reason, ended=timezone.now())
