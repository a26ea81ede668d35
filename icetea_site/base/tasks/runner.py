"""Running the tasks that wait: claiming each, keeping its lease, and recording how it ended.

A signal cannot interrupt native code or a silent server. So each task gets a thread, and the
calling thread only watches. It can then give up on one task and go on with the others.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection
from django.db.models import Q
from django.utils import timezone

from icetea_site.base import storage
from icetea_site.base.tasks import stopping
from icetea_site.base.tasks.base import WORK, Task, TaskError, take_back

logger = logging.getLogger(__name__)

STALLED = "The work made no progress for {seconds} seconds and was stopped."
UNEXPECTED = "Something went wrong on the server. Its log has the details."

#: How soon a new or a cancelled task is noticed while others run.
SECONDS_BETWEEN_LOOKS = 0.5
#: A lane runs one task at a time. An urgent task waits this long for it, then starts beside it.
SECONDS_OF_PATIENCE = 1
MOST_IN_A_LANE = 8


class _Run:
    """One attempt at a task, in a thread of its own."""

    def __init__(self, task: Task, lane: str, ended: threading.Event) -> None:
        self.task, self.lane = task, lane
        self.started = self.renewed = task.advanced = time.monotonic()
        #: Why it failed: empty after success, and None until it ends.
        self.reason: str | None = None
        self.stalled = False
        self.stop = threading.Event()
        threading.Thread(target=self._work, args=[ended], daemon=True).start()

    def _work(self, ended: threading.Event) -> None:
        stopping.requested.set(self.stop)
        reason = ""
        try:
            WORK[type(self.task)](self.task)
        except stopping.Superseded:
            pass
        except TaskError as error:
            reason = str(error)
        except Exception as error:
            logger.exception("%s %s failed.", self.task._meta.label, self.task.pk)
            reason = storage.explain(error) or UNEXPECTED
        finally:
            connection.close()
            self.reason = reason
            ended.set()

    def watch(self) -> None:
        """Record its end, or renew its lease. `stop` is set once it needs no more watching."""
        now, row = time.monotonic(), self.task.held()
        reason = self.reason
        if reason is None and now - self.task.advanced > settings.TASK_TIMEOUT:
            reason, self.stalled = STALLED.format(seconds=settings.TASK_TIMEOUT), True
        if reason is not None:
            status = Task.Status.FAILED if reason else Task.Status.FINISHED
            take_back(row, status, error=reason, ended=timezone.now())
            self.stop.set()
        elif not row.exists():
            self.stop.set()
        elif now - self.renewed > settings.TASK_LEASE / 4:
            row.update(lease_until=_end_of_a_lease())
            self.renewed = now


def run_waiting() -> bool:
    """Run tasks until none is left. False means that one is stuck, and its thread still runs."""
    runs: list[_Run] = []
    stalled: list[_Run] = []
    ended = threading.Event()
    close_old_connections()
    try:
        while True:
            ended.clear()
            try:
                for run in runs:
                    run.watch()
                stalled += (run for run in runs if run.stalled)
                runs = [run for run in runs if not run.stop.is_set()]
                while claimed := _claim_next(runs):
                    runs.append(_Run(*claimed, ended))
            except DatabaseError as error:
                logger.warning("The worker will try again after %s.", type(error).__name__)
                close_old_connections()
            if not runs:
                return all(run.reason is not None for run in stalled)
            ended.wait(SECONDS_BETWEEN_LOOKS)
    except (KeyboardInterrupt, SystemExit):
        for run in runs:
            take_back(run.task.held(), Task.Status.QUEUED)
        return False


def _end_of_a_lease() -> datetime:
    return timezone.now() + timedelta(seconds=settings.TASK_LEASE)


def _claim_next(runs: Sequence[_Run]) -> tuple[Task, str] | None:
    """The most urgent task whose lane has room, with that lane."""
    while found := [first for kind in WORK if (first := _first_with_room(kind, runs))]:
        _, _, pk, attempt, lane, kind = min(found, key=lambda first: first[:2])
        row = kind._default_manager.filter(pk=pk, attempt=attempt)
        # Of several workers that get this far, only one changes the row.
        waiting = row.filter(status=Task.Status.QUEUED)
        claimed = waiting.update(status=Task.Status.RUNNING, lease_until=_end_of_a_lease())
        if claimed and (task := row.first()):
            return task, lane
    return None


def _first_with_room(
    kind: type[Task], runs: Sequence[_Run]
) -> tuple[int, datetime, UUID, int, str, type[Task]] | None:
    starts = defaultdict(list)
    for run in runs:
        if type(run.task) is kind:
            starts[run.lane].append(run.started)
    overdue = [
        lane
        for lane, times in starts.items()
        if len(times) < MOST_IN_A_LANE and time.monotonic() - max(times) > SECONDS_OF_PATIENCE
    ]
    has_room = ~Q(in_lane__in=[*starts]) | Q(in_lane__in=overdue, priority=Task.Priority.NOW)
    waiting = kind._default_manager.filter(status=Task.Status.QUEUED).annotate(in_lane=kind.lane)
    ordered = waiting.filter(has_room).order_by("priority", "created")
    first = ordered.values_list("priority", "created", "pk", "attempt", "in_lane").first()
    return (*first, kind) if first else None
