import logging
import time
from typing import Any

import django_rq
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from redis import RedisError

from icetea_site.tasks.worker import Worker
from translation import service

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run one worker alone, for the Redis in REDIS_URL. `serve` does this for you."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, `serve` does the work.")
        service.warm()
        while True:
            try:
                worker = django_rq.get_worker(*settings.RQ_QUEUES, worker_class=Worker)
                worker.work(logging_level="WARNING")
                return
            except RedisError as error:
                logger.warning("Waiting for Redis (%s).", type(error).__name__)
                time.sleep(2)
