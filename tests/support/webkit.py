"""WebKitGTK, which has Safari's engine, driven by WebDriver on a screen of its own."""

import base64
import json
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx2

from tests.support.needs import require
from tests.support.server import PATIENCE, wait_until

_CAPABILITIES = {"acceptInsecureCerts": True, "timeouts": {"script": 4000 * PATIENCE}}


class WebKit:
    """One window, with the same few methods of Playwright's `Page` as `Firefox` has."""

    def __init__(self, client):
        self._client, self._session = client, "/session"
        started = self._ask("", capabilities={"alwaysMatch": _CAPABILITIES})
        self._session += f"/{started['sessionId']}"

    def goto(self, url):
        self._ask("/url", url=url)

    def set_viewport_size(self, size):
        """The window's toolbar keeps it from being much narrower than 450 pixels."""
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._ask("/window/rect", width=size["width"] + frame[0], height=size["height"] + frame[1])

    def evaluate(self, function):
        script = f"return (async () => JSON.stringify(await ({function})() ?? null))()"
        return json.loads(self._ask("/execute/sync", script=script, args=[]))

    def screenshot(self, path):
        picture = self._client.get(f"{self._session}/screenshot").json()["value"]
        Path(path).write_bytes(base64.b64decode(picture))

    def close(self):
        with suppress(httpx2.TransportError):
            self._client.delete(self._session)

    def _ask(self, path, **params):
        answer = self._client.post(self._session + path, json=params)
        assert answer.is_success, answer.text
        return answer.json()["value"]


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit():
    """Its storage is a private window's: in memory, and kept across a reload."""
    require(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"), "webkit2gtk-driver and xvfb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        assert driver.poll() is None, "WebKitWebDriver did not start"
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", port)) == 0

    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        screen = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24")
        display = int(
            stack.enter_context(_running(*screen, stdout=subprocess.PIPE)).stdout.readline()
        )
        # No proxy of the machine's, and no drawing by a graphics card that is not there.
        env = {"PATH": os.environ["PATH"], "HOME": home, "DISPLAY": f":{display}"}
        env |= {"LANG": "C.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        driver = stack.enter_context(
            _running("WebKitWebDriver", "--host=127.0.0.1", f"--port={port}", env=env)
        )
        wait_until(is_listening, "WebKitWebDriver")
        address = f"http://127.0.0.1:{port}"
        client = httpx2.Client(base_url=address, trust_env=False, timeout=4 * PATIENCE)
        page = WebKit(stack.enter_context(client))
        stack.callback(page.close)
        yield page
