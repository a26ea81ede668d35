"""The row that every kind of background work keeps."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Self

from django.db import models, transaction
from django.db.models import F, QuerySet, Value

from icetea_site.base.tasks.stopping import Superseded


class TaskError(Exception):
    """The work cannot be done. The message is for the user who asked for it."""


class Task(models.Model):
    """Subclass it, name its function in `WORK`, and pass a saved row to `queue.submit`."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Priority(models.IntegerChoices):
        NOW = 0
        SOON = 1
        LATER = 2

    ACTIVE = (Status.QUEUED, Status.RUNNING)

    #: A database expression for what the task depends on, such as its engine. A worker runs tasks
    #: of different lanes side by side, so an engine that hangs holds up only its own jobs.
    lane: ClassVar[Any] = Value("")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(
        max_length=10, choices=Status, default=Status.QUEUED, db_index=True, editable=False
    )
    error = models.TextField(blank=True, editable=False)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.LATER, editable=False)
    #: Goes up whenever the task is taken from a worker, whose later writes are then refused.
    attempt = models.PositiveIntegerField(default=0, editable=False)
    crashes = models.PositiveSmallIntegerField(default=0, editable=False)
    lease_until = models.DateTimeField(null=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    ended = models.DateTimeField(null=True, editable=False)

    #: When this process last saw the work advance, by `time.monotonic()`.
    advanced = 0.0

    class Meta:
        abstract = True

    @property
    def active(self) -> bool:
        return self.status in self.ACTIVE

    def held(self) -> QuerySet[Self]:
        """This row, for as long as this attempt has it."""
        return type(self)._default_manager.filter(
            pk=self.pk, attempt=self.attempt, status=self.Status.RUNNING
        )

    @contextmanager
    def step(self, **progress: Any) -> Iterator[None]:
        """A transaction that only the current attempt can enter. It counts as progress."""
        with transaction.atomic():
            if not self.held().update(crashes=0, **progress):
                raise Superseded
            yield
        self.advanced = time.monotonic()

    def record(self, **progress: Any) -> None:
        """A step that writes only the task's own fields."""
        with self.step(**progress):
            pass


#: The function that does each kind of task. An app adds its own when it is ready. The function
#: does whatever is left to do, and writes only inside `with task.step():`.
WORK: dict[type[Task], Callable[[Any], None]] = {}


def take_back(tasks: QuerySet[Any], status: Task.Status, **changes: Any) -> int:
    """Give tasks a new status, whatever a worker may be doing with them."""
    return tasks.update(status=status, attempt=F("attempt") + 1, lease_until=None, **changes)
