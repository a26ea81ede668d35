"""The RQ worker."""

from typing import Any

from rq import Queue, SimpleWorker
from rq.job import Job


class Worker(SimpleWorker):
    """Does not fork: a fork would load the models for each job, or hang in CTranslate2."""

    def execute_job(self, job: Job, queue: Queue) -> None:
        super().execute_job(job, queue)
        if job._result is False:
            # Only the end of the process stops a hung thread. Whatever started it starts another.
            self._stop_requested = True

    def request_stop(self, signum: Any, frame: Any) -> None:
        """Stop at once, not after the job: its finished steps are kept and the rest is queued."""
        self._stop_requested = True
        raise SystemExit
