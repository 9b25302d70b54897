"""Work on the home folder that counts as done only once the browser has it on its disk."""

from collections import deque
from collections.abc import Callable
from functools import partial

from koikoi_net.browser.worker.platform import Platform
from koikoi_net.link.inputs import Finished


class Store:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._waiting: deque[tuple[Callable[[], object], Callable[[Finished], object]]] = deque()
        self._owed: Callable[[], object] | None = None

    def transact(
        self, job: Callable[[], object], then: Callable[[Finished], object] = lambda finished: None
    ) -> None:
        """No other tab writes during `job`, and `then` is called once its writes are durable."""
        self._waiting.append((job, then))
        self._platform.transact()

    def work(self) -> None:
        job, then = self._waiting.popleft()
        self._owed = partial(then, finished(job))

    def stored(self) -> None:
        assert self._owed
        self._owed()


def finished(job: Callable[[], object]) -> Finished:
    try:
        return Finished(job())
    except Exception as error:
        return Finished(error=error)
