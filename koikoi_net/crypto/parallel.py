"""One pool of threads for group operations, during which libsodium releases the GIL."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from typing import TypeVar

from koikoi_net.crypto.primitives import HAS_THREADS

T = TypeVar("T")
Item = TypeVar("Item")

# The Python between two operations holds the GIL, so further threads only queue for it.
_MAX_THREADS = 4
_NAME = "koikoi-crypto"


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _threads() -> int:
    return min(_MAX_THREADS, usable_cores()) if HAS_THREADS else 1


@cache
def _pool(process_id: int) -> ThreadPoolExecutor:
    """Keyed by process, because threads do not survive a fork."""
    return ThreadPoolExecutor(_threads(), _NAME)


def start(job: Callable[[], T]) -> Future[T]:
    """Where there are no threads, the job is done at once."""
    if HAS_THREADS:
        return _pool(os.getpid()).submit(job)
    future: Future[T] = Future()
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
    return future


def together(jobs: Iterable[Callable[[], T]]) -> list[T]:
    """Run jobs side by side, long ones best put first. The first that fails raises its error.

    This thread and the pool's each take the next job when they are free, so a job may be small,
    and a slow core holds nobody up.
    """
    if threading.current_thread().name.startswith(_NAME):
        return [job() for job in jobs]  # the pool's other threads have work of their own
    waiting = deque(enumerate(jobs))
    results: dict[int, T] = {}
    errors: dict[int, Exception] = {}

    def work() -> None:
        while not errors:
            try:
                index, job = waiting.popleft()
            except IndexError:
                return
            try:
                results[index] = job()
            except Exception as error:
                errors[index] = error

    helpers = [start(work) for _ in range(min(_threads(), len(waiting)) - 1)]
    work()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    if errors:
        raise errors[min(errors)]
    return [results[index] for index in range(len(results))]


def each(work: Callable[[Item], T], items: Iterable[Item]) -> list[T]:
    return together(partial(work, item) for item in items)
