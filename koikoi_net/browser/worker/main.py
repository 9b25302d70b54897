"""All that the worker calls. `platform.Platform` says when."""

import json
from typing import Any

from koikoi_net.browser.worker.desk import Desk
from koikoi_net.browser.worker.platform import Platform
from koikoi_net.browser.worker.store import Store


class Engine:
    def __init__(self, platform: Platform) -> None:
        store = Store(platform)
        self.work, self.stored = store.work, store.stored
        self._desk = Desk(
            platform, store, lambda message: platform.post(json.dumps(message), message.get("path"))
        )
        self.taken = self._desk.taken

    def receive(self, command: str, path: str | None = None) -> None:
        """`path` is where a file that came with it lies."""
        self._desk.presenter.receive(json.loads(command) | {"path": path})

    def heard(self, socket: int, data: Any) -> None:
        """`data` is text, or an ArrayBuffer."""
        message = data if isinstance(data, str) else data.to_bytes()
        if driver := self._desk.driver:
            driver.on_network(lambda network: network.heard(socket, message))

    def closed(self, socket: int, code: int) -> None:
        if driver := self._desk.driver:
            driver.on_network(lambda network: network.closed(socket, code))

    def returned(self, may_be_cut: bool) -> None:
        if driver := self._desk.driver:
            driver.on_network(lambda network: network.renew(may_be_cut))

    def wake(self) -> None:
        if driver := self._desk.driver:
            driver.tell()
