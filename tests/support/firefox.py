"""The system's Firefox, driven by WebDriver BiDi. Playwright needs commands that it lacks."""

import base64
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect

from tests.support.needs import require
from tests.support.server import PATIENCE

# It opens only files, and can look up no name to call home by.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.normandy.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    """One tab, with the few methods of Playwright's `Page` that the layout tests use."""

    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._ask("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def set_viewport_size(self, size):
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    def evaluate(self, function):
        answer = self._ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({function})() ?? null))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def screenshot(self, path):
        picture = self._ask("browsingContext.captureScreenshot", context=self._tab)
        Path(path).write_bytes(base64.b64decode(picture["data"]))

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(4 * PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def firefox():
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    require(path, "firefox-esr")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f'user_pref("{name}", {json.dumps(v)});\n' for name, v in _PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines))
        command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        env = os.environ | {"HOME": profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as process:
            try:
                said = (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)
                address = next(filter(None, said))[1]
                with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                    yield Firefox(socket)
            finally:
                process.terminate()
