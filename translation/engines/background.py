"""Installing in a worker: what an administrator asks for, and the Arabic model at first start."""

import threading

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import TaskError
from translation.core.engines import contest, hub
from translation.core.engines.base import Engine, EngineError
from translation.engines import files, installing, registry
from translation.models.engines import COMPACT, ConfiguredEngine, Installation

MEANWHILE = "Arabic is translated by the compact engine, which gives only the gist."


class _NotNeeded(Exception):
    pass


@transaction.atomic
def start(source: str, name: str = "") -> Installation:
    """Asking again for what is under way gives that installation."""
    under_way = Installation.objects.filter(
        source=source, name=name, status__in=Installation.ACTIVE
    )
    if not (task := under_way.first()):
        task = Installation.objects.create(source=source, name=name)
        queue.submit(task)
    return task


def on_start() -> str:
    """See that the site gets its engines. Returns what its operator should be told, if anything."""
    for row in ConfiguredEngine.objects.filter(kind=ConfiguredEngine.Kind.LOCAL, enabled=True):
        if files.fetch(row.folder):
            files.publish(row.folder)
        elif settings.DOWNLOADS and hub.NAME.fullmatch(row.model):
            # A backup holds an engine's settings, but not its files.
            start(row.model, row.name)
    if not _needs_arabic():
        return ""
    earlier = Installation.objects.filter(automatic=True)
    if earlier.exists():
        # The network may be there by now. If it is not, that was said already.
        if settings.DOWNLOADS:
            earlier.filter(status=Installation.Status.FAILED).update(told=True, percent=None)
            queue.restart(earlier.filter(status=Installation.Status.FAILED))
        return ""
    task = Installation(source="ar", automatic=True)
    if not settings.DOWNLOADS:
        task.status, task.ended = Installation.Status.FAILED, timezone.now()
        task.error = f"{installing.DOWNLOADS_ARE_OFF} {MEANWHILE}"
    task.save()
    queue.submit(task)
    return task.error or "Fetching a better Arabic engine in the background (about 500 MB)."


def do(task: Installation) -> None:
    own_thread, shown = threading.current_thread(), None

    def progress(stage: str, percent: int | None) -> None:
        nonlocal shown
        if shown != (shown := (stage, percent)):
            news = {} if percent is None else {"told": False}
            try:
                task.record(stage=stage, percent=percent, **news)
            finally:
                if threading.current_thread() is not own_thread:
                    connection.close()

    verdict: list[str] = []

    def judge(engine: Engine) -> None:
        if task.automatic:
            progress("Comparing it with the compact engine", None)
            verdict.append(_against_compact(engine))

    try:
        outcome = installing.summary(installing.install(task.source, task.name, progress, judge))
    except _NotNeeded as reason:
        outcome = [str(reason)]
    except hub.DownloadError as error:
        brief = f"A better Arabic engine could not be downloaded. {MEANWHILE}"
        task.record(outcome=str(error) if task.automatic else "")
        raise TaskError(brief if task.automatic else str(error)) from error
    except EngineError as error:
        if not task.automatic:
            raise TaskError(str(error)) from error
        # Unlike a missing network, this would only happen again at the next start.
        outcome = [str(error), MEANWHILE]
    task.record(outcome=" ".join(outcome + verdict), told=False)


def _needs_arabic() -> bool:
    chosen = registry.resolve("", "ar").name != COMPACT
    return not chosen and not any(
        "ar" in row.languages and row.kind == row.Kind.LOCAL
        for row in ConfiguredEngine.objects.all()
    )


def _against_compact(engine: Engine) -> str:
    new, old = contest.score(engine), contest.score(registry.engine(COMPACT, "ar"))
    scores = f"It scored {new:.1f} chrF on sample sentences, and the compact engine {old:.1f}."
    if new <= old:
        raise _NotNeeded(f"{engine.name} was not installed. {scores}")
    if not _needs_arabic():
        raise _NotNeeded(f"{engine.name} was not installed: another engine was chosen meanwhile.")
    return scores
