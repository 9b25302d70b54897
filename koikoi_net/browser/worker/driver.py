"""Steps one sitting, and carries out its effects."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from koikoi_net.browser.presenter.desk import Reach
from koikoi_net.browser.worker.network import Network
from koikoi_net.browser.worker.platform import Platform
from koikoi_net.browser.worker.store import Store, finished
from koikoi_net.link import effects
from koikoi_net.link.inputs import Input, Woke
from koikoi_net.link.news import News
from koikoi_net.link.sitting import Sitting


class Audience(Protocol):
    def show(self, news: News) -> None: ...

    def ask(self, ask: effects.Ask | None) -> None:
        """None withdraws the last."""

    def reaching(self, reach: Reach) -> None: ...

    def stored(self, result: object) -> None:
        """What a `Store` has returned. This is still within its transaction."""

    def over(self, error: Exception | None) -> None: ...


class Driver:
    def __init__(
        self, platform: Platform, store: Store, sitting: Sitting, secret: bytes, audience: Audience
    ) -> None:
        self._platform, self._store = platform, store
        self._sitting, self._audience = sitting, audience
        self._inputs: deque[Input] = deque()
        self._network = Network(platform, secret, self._inputs.append, audience.reaching)
        self._wake_at = 0.0
        self._is_stepping = self._is_over = False

    def tell(self, *inputs: Input) -> None:
        """The audience may call this from within an effect."""
        self._inputs.extend(inputs)
        if self._is_stepping:
            return
        self._is_stepping = True
        while not self._is_over:
            self._network.wake()
            if self._wake_at <= self._platform.now():
                self._wake_at = math.inf
                self._inputs.append(Woke())
            if not self._inputs:
                break
            self._step(self._inputs.popleft())
        self._is_stepping = False
        if not self._is_over:
            time = min(self._wake_at, self._network.next_time)
            self._platform.wake_in(None if time == math.inf else time - self._platform.now())

    def on_network(self, event: Callable[[Network], None]) -> None:
        event(self._network)
        self.tell()

    def stop(self, error: Exception | None) -> None:
        """Nothing more is stored or sent."""
        self._is_over = True
        self._network.hang_up()
        self._audience.over(error)

    def _step(self, given: Input) -> None:
        work: effects.Work[Any] | None = None
        for effect in self._sitting.step(given, self._platform.now()):
            match effect:
                case effects.Store(job=job):
                    self._store.transact(lambda job=job: self._keep(job), self.tell)  # type: ignore[misc]
                case effects.Work():
                    work = effect
                case effects.Show(news):
                    self._audience.show(news)
                case effects.Ask():
                    self._audience.ask(effect)
                case effects.Withdraw():
                    self._audience.ask(None)
                case effects.WakeAt(time):
                    self._wake_at = time
                case effects.Over(error=error):
                    self.stop(error)
                case _:
                    self._network.carry_out(effect)
        if work:  # last, since it blocks, and the other side and the page can get on meanwhile
            self._inputs.append(finished(work.job))

    def _keep(self, job: Callable[[], object]) -> object:
        if self._is_over:
            return None
        result = job()
        self._audience.stored(result)
        return result
