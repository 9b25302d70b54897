"""Verification in other processes, where it can neither stall the server nor crash it."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar, TypeVarTuple

import anyio
from anyio import to_process

from koikoi_net.processes import guard_workers
from replay_server.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Reads and relayed moves get the processor first.
_NICENESS = 10

_log = logging.getLogger(__name__)


class Workers:
    def __init__(self, count: int, seconds: float) -> None:
        guard_workers()
        # Held by the caller from its last look in the archive until its result is stored, so
        # that a queue of requests for one log finds the work done.
        self.turn = anyio.Semaphore(count)
        self._processes = anyio.CapacityLimiter(count)
        self._seconds = seconds

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """A worker that overruns is killed, and one that is gone is replaced for the next job."""
        try:
            # anyio loses track of a worker that is cancelled while it starts, so see to that first.
            with anyio.CancelScope(shield=True):
                await to_process.run_sync(int, limiter=self._processes)
            with anyio.fail_after(self._seconds):
                return await to_process.run_sync(
                    _work, partial(job, *arguments), cancellable=True, limiter=self._processes
                )
        except TimeoutError:
            message = f"the log could not be verified within {self._seconds:g} seconds"
            raise Refusal(503, message, details={"cause": "overran"}) from None
        except anyio.BrokenWorkerProcess:
            _log.warning("a verification worker died")
            raise Refusal(503, "the verification was interrupted", retry_after=1) from None


def _work(job: Callable[[], T]) -> T:
    _step_back()
    return job()


@cache
def _step_back() -> None:
    # Ctrl-C reaches the whole process group, and the server lets running uploads finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
