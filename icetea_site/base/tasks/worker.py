"""The RQ worker, and counting the workers that are alive."""

import logging
import time
import uuid
from typing import Any

import django_rq
from django.conf import settings
from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.job import Job

from icetea_site.base.tasks import queue, sweeper

logger = logging.getLogger(__name__)

#: RQ's own list keeps a killed worker for minutes, and loses a living one when Redis is wiped.
ALIVE = "icetea:workers"
SECONDS_BETWEEN_SIGNS_OF_LIFE = 3


class Worker(SimpleWorker):
    """Does not fork: a fork would load the models for each job, or hang in CTranslate2."""

    def execute_job(self, job: Job, queue: Queue) -> None:
        super().execute_job(job, queue)
        if job._result is False:
            # A task is stuck, and only the end of the process stops its thread.
            # Whatever started it starts another.
            self._stop_requested = True

    def request_stop(self, signum: Any, frame: Any) -> None:
        """Stop at once, not after the job: its finished steps are kept and the rest is queued."""
        self._stop_requested = True
        raise SystemExit


def work() -> None:
    """Until it is told to stop or a task hangs, through any outage of Redis."""
    name, redis = uuid.uuid4().hex, queue.messages().connection

    def show_life() -> None:
        redis.zadd(ALIVE, {name: redis.time()[0]})

    sweeper.keep_doing(show_life, lambda: time.sleep(SECONDS_BETWEEN_SIGNS_OF_LIFE))
    while True:
        try:
            worker = django_rq.get_worker(*settings.RQ_QUEUES, worker_class=f"{__name__}.Worker")
            worker.work(logging_level="WARNING")
            if worker._stop_requested:
                return
        except RedisError as error:
            logger.warning("Waiting for Redis (%s).", type(error).__name__)
        time.sleep(1)


def count_alive(redis: Redis) -> int:
    """Raises RedisError."""
    now: Any = redis.time()
    redis.zremrangebyscore(ALIVE, "-inf", now[0] - 4 * SECONDS_BETWEEN_SIGNS_OF_LIFE)
    count: Any = redis.zcard(ALIVE)
    return int(count)
