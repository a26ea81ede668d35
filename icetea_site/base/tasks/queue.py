"""Waking the workers. A message names no task: the worker finds the next in the database."""

import logging
import threading
from typing import Any

import django_rq
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from redis import RedisError
from rq import Queue

from icetea_site.base.tasks.base import Task, take_back
from icetea_site.base.tasks.runner import run_waiting

logger = logging.getLogger(__name__)

#: More than a site has workers, and few enough that they never pile up.
MOST_MESSAGES = 64
#: Wakes the thread that stands in for a worker when there is no Redis.
arrived = threading.Event()


def submit(*tasks: Task) -> None:
    """Have these saved, queued tasks run, once the current transaction commits."""
    transaction.on_commit(lambda: wake(len(tasks)))


def restart(tasks: QuerySet[Any]) -> None:
    """Have these tasks run again, whatever their state."""
    count = take_back(tasks, Task.Status.QUEUED, error="", crashes=0, ended=None)
    transaction.on_commit(lambda: wake(count))


def cancel(tasks: QuerySet[Any]) -> None:
    take_back(tasks.filter(status__in=Task.ACTIVE), Task.Status.CANCELLED, ended=timezone.now())


def messages() -> Queue:
    return django_rq.get_queue("tasks")


def wake(workers: int) -> None:
    if not settings.REDIS_URL:
        arrived.set()
        return
    try:
        queue = messages()
        for _ in range(min(workers, MOST_MESSAGES - len(queue))):
            queue.enqueue(run_waiting, job_timeout=-1, result_ttl=0, failure_ttl=3600)
    except RedisError as error:
        logger.warning("Redis is away (%s); tasks wait in the database.", type(error).__name__)
