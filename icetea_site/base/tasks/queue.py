"""Telling workers about tasks. A message that is lost is sent again by the sweeper."""

import logging
import threading
from collections.abc import Iterable
from typing import Any

import django_rq
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from redis import RedisError
from rq import Queue

from icetea_site.base.tasks.base import Task, take_back
from icetea_site.base.tasks.runner import run_task

logger = logging.getLogger(__name__)

#: Wakes the thread that stands in for a worker when there is no Redis.
arrived = threading.Event()


def submit(*tasks: Task) -> None:
    """Have these saved, queued tasks run, once the current transaction commits."""
    transaction.on_commit(lambda: announce(tasks))


def restart(tasks: QuerySet[Any]) -> None:
    """Have these tasks run again, whatever their state."""
    rows = tasks.model.objects.filter(pk__in=list(tasks.values_list("pk", flat=True)))
    take_back(rows, Task.Status.QUEUED, error="", crashes=0, ended=None)
    submit(*rows.order_by("created"))


def cancel(tasks: QuerySet[Any]) -> None:
    take_back(tasks.filter(status__in=Task.ACTIVE), Task.Status.CANCELLED, ended=timezone.now())


def queues() -> list[Queue]:
    """One for each priority, most urgent first."""
    return [django_rq.get_queue(name) for name in settings.RQ_QUEUES]


def message_id(task: Task) -> str:
    return f"{task.pk}-{task.attempt}"


def announce(tasks: Iterable[Task]) -> None:
    if not settings.REDIS_URL:
        arrived.set()
        return
    by_priority = queues()
    try:
        for task in tasks:
            by_priority[task.priority].enqueue(
                run_task,
                task._meta.label,
                str(task.pk),
                job_id=message_id(task),
                job_timeout=-1,
                result_ttl=0,
                failure_ttl=3600,
            )
    except RedisError as error:
        logger.warning("Redis is away (%s); tasks wait in the database.", type(error).__name__)
