"""Trying each part of an installation, and saying how to mend the ones that fail."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.db import DatabaseError, connection
from redis import Redis, RedisError

from expansion.core.glossary import key
from expansion.glossary.expanding import expander
from expansion.models import Expansion
from icetea_site.base.tasks.worker import count_alive
from icetea_site.ops import setup
from translation.core import checks, languages
from translation.core.engines.base import EngineError
from translation.engines import registry
from translation.pipeline import translating

MIN_FREE_BYTES = 500 * 10**6
SENTENCE = "The children are playing in the garden."


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "FAILED"]
    part: str
    message: str
    remedy: str = ""


def examine() -> Iterator[Finding]:
    yield _disk()
    yield (database := _database())
    yield from _queue()
    if database.level == "ok":
        yield from _index()
        offers = registry.offers()
        yield from map(_engine, offers)
        yield from map(_language_model, dict.fromkeys(offer.language for offer in offers))


def _disk() -> Finding:
    free = shutil.disk_usage(settings.HOME).free
    message = f"{free / 1e9:.1f} GB free for {settings.HOME}"
    if free < MIN_FREE_BYTES:
        return Finding("FAILED", "disk", message, "Make room, or set ICETEA_KEEP_DAYS.")
    return Finding("ok", "disk", message)


def _database() -> Finding:
    try:
        setup.prepare_home()
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                [verdict] = cursor.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise DatabaseError(verdict)
        count = Expansion.objects.count()
    except DatabaseError as error:
        remedy = (
            "Restore a backup into a new ICETEA_HOME: ./run restore FILE"
            if connection.vendor == "sqlite"
            else "Start PostgreSQL, and check the host, user and password in DATABASE_URL."
        )
        return Finding("FAILED", "database", str(error).splitlines()[0], remedy)
    return Finding("ok", "database", f"{connection.display_name}, {count:,} expansions")


def _queue() -> Iterator[Finding]:
    private = settings.PRIVATE_REDIS_NOTE
    url = settings.REDIS_URL or (private.read_text() if private.exists() else "")
    try:
        workers = count_alive(Redis.from_url(url, socket_timeout=5)) if url else None
    except RedisError as error:
        if settings.REDIS_URL:
            yield Finding("FAILED", "Redis", str(error), "Start Redis, or correct REDIS_URL.")
            return
        workers = None
    if workers is not None:
        yield Finding("ok", "Redis", "answers")
        remedy = "" if workers else "Start one: ./run worker"
        yield Finding("ok" if workers else "FAILED", "workers", f"{workers} running", remedy)
    elif program := setup.redis_program():
        yield Finding("ok", "Redis", f"`serve` will start {program}")
        yield Finding("warning", "workers", "none: the site is not running", "Start it: ./run")
    else:
        remedy = "Install redis-server, or set REDIS_URL."
        yield Finding("warning", "Redis", "not installed, so jobs run in a thread", remedy)


def _index() -> Iterator[Finding]:
    sample = Expansion.objects.filter(status__in=Expansion.LIVE).exclude(contexts=None).first()
    if sample is None:
        yield Finding("warning", "index", "no expansion has a context", "Run: ./run mine CORPUS")
        return
    text = f"{key(sample.abbreviation.text)} {sample.contexts.all()[0].text}"
    try:
        [reading] = expander().expand(text, start=0, ranker="retrieval").readings
        fault = "" if any(o.evidence for o in reading.options) else "a known context is not found"
    except (OSError, ValueError) as error:
        fault = str(error)
    if fault:
        remedy = f"Delete the index folder in {settings.HOME}. It comes back from the database."
        yield Finding("FAILED", "index", fault, remedy)
    else:
        yield Finding("ok", "index", "finds a known context")
    for notice in expander().expand("").notices:
        yield Finding("warning", "ranker", notice, "Start the site once with a network: ./run")


def _engine(offer: registry.Offer) -> Finding:
    part = f"engine {offer.name} ({offer.language})"
    try:
        [output] = registry.engine(offer.name, offer.language).translate([SENTENCE], offer.language)
        problems = checks.check_output(SENTENCE, output, languages.get(offer.language))
        fault = " ".join(problem.message for problem in problems)
    except EngineError as error:
        fault = str(error)
    if fault:
        remedy = "Correct or switch it off in the admin, or install it again."
        return Finding("FAILED", part, fault, remedy)
    return Finding("ok", part, output)


def _language_model(language: str) -> Finding:
    part, remedy = f"language model ({language})", f"Run: ./run estimate_lm {language} TEXT"
    try:
        model = translating.language_model(language)
    except OSError:
        remedy = f"Delete its file in {settings.HOME / 'lm'}. A bundled model comes back. {remedy}"
        return Finding("FAILED", part, "its file cannot be read", remedy)
    return Finding("ok", part, model.name) if model else Finding("warning", part, "none", remedy)
