"""Making an empty or outdated home ready for use."""

import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from expansion.core import starter
from expansion.glossary import seeding

SET_UP_LOCK = 0x1CE7EA


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def prepare_home() -> None:
    """Do whatever is still missing, which takes a moment when nothing is."""
    with FileLock(settings.HOME / "setup.lock"), _one_host_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            say(f"Setting up the database ({settings.HOME})")
            call_command("migrate", verbosity=0, skip_checks=True)
        if seeding.loaded_version() != starter.version():
            say("Loading the starter glossary")
            seeding.load(starter.read(), starter.version())


@contextmanager
def _one_host_at_a_time() -> Iterator[None]:
    shared = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if shared:
            cursor.execute("SELECT pg_advisory_lock(%s)", [SET_UP_LOCK])
        yield
        if shared:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SET_UP_LOCK])


def redis_program() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def create_first_admin() -> None:
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username="admin"):
        return
    password = secrets.token_urlsafe(12)
    User.objects.create_superuser("admin", password=password)
    say(f"The admin's login, shown only this once:  user: admin  password: {password}")
