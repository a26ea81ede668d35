"""Run a function over a stream of batches on all cores, without reading far ahead."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

#: The work of one batch, and so the most that an interruption loses for each worker.
BATCH_SIZE = 1_000_000
BATCH_ITEMS = 2_000

_task: Callable[..., object]


def batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += size(item)
        if filled >= BATCH_SIZE or len(batch) == BATCH_ITEMS:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def parallel_map(task: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Like `map`. Each worker gets `task` once, so it may carry a large table."""
    items = iter(items)
    first = list(islice(items, 2))
    # A small corpus is done sooner than a worker starts.
    if jobs == 1 or len(first) < 2:
        yield from map(task, chain(first, items))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (task,))
    # Executor.map would read the whole corpus into its queue.
    pending: deque[Future[R]] = deque()
    try:
        for item in chain(first, items):
            pending.append(pool.submit(_run, item))  # type: ignore[arg-type]
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start(task: Callable[..., object]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(item: object) -> object:
    return _task(item)
