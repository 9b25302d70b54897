"""What the worker calls."""

import json

from koikoi_net.browser.presenter.presenter import Presenter
from koikoi_net.browser.worker.platform import Platform
from koikoi_net.language import speaking


class Engine:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._presenter = Presenter(None, lambda message: platform.post(json.dumps(message)))

    def receive(self, command: str) -> None:
        with speaking(self._platform.language):
            self._presenter.receive(json.loads(command))

    def returned(self, may_be_cut: bool) -> None:
        pass
