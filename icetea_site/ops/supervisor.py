"""Child processes that are started again when they die, and end when this process does."""

import ctypes
import logging
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence

logger = logging.getLogger(__name__)

PR_SET_PDEATHSIG = 1
SECONDS_BETWEEN_STARTS = 2
SECONDS_TO_STOP = 5


def _end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        inherit: Sequence[int] = (),
    ) -> None:
        self.name = name
        self._command, self._environment, self._inherit = command, environment, inherit
        self._start()

    def _start(self) -> None:
        self._started = time.monotonic()
        # Its own process group keeps Ctrl-C from it, so we can stop children in order, Redis last.
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            pass_fds=self._inherit,
            process_group=0,
            preexec_fn=_end_with_parent,
        )

    def revive(self) -> None:
        status = self._process.poll()
        if status is not None and time.monotonic() - self._started > SECONDS_BETWEEN_STARTS:
            logger.warning("The %s ended with status %s; starting it again.", self.name, status)
            self._start()

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
