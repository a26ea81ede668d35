import os
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from icetea_site.base.tasks import worker
from translation.pipeline import translating


class Command(BaseCommand):
    help = "Run one worker alone, for the Redis in REDIS_URL. `serve` does this for you."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, `serve` does the work.")
        # People wait on highlighting keystroke by keystroke, so the web process goes first.
        # Before the engine loads: on Linux, threads that already run keep their priority.
        os.nice(5)
        translating.warm()
        with suppress(SystemExit):
            worker.work()
        # An ordinary exit would wait for an engine that is busy, or hung, in native code.
        os._exit(0)
