"""One pool of threads for group operations, during which libsodium releases the GIL."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")

# The Python between two operations holds the GIL, so further threads only queue for it.
_MAX_THREADS = 4
_NAME = "koikoi-crypto"


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@cache
def _pool(process_id: int) -> ThreadPoolExecutor:
    """Keyed by process, because threads do not survive a fork."""
    return ThreadPoolExecutor(min(_MAX_THREADS, usable_cores()), _NAME)


def start(job: Callable[[], T]) -> Future[T]:
    return _pool(os.getpid()).submit(job)


def together(jobs: Iterable[Callable[[], T]]) -> list[T]:
    """Run jobs side by side. The error of the first one that fails is raised."""
    if threading.current_thread().name.startswith(_NAME):
        # A pool thread that waited for the pool could wait for ever.
        return [job() for job in jobs]
    return [future.result() for future in [start(job) for job in jobs]]
