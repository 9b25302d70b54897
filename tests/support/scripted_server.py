"""A web server on loopback that gives prepared answers, as a broken or lying archive would."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Seen(NamedTuple):
    path: str
    authorization: str | None
    body: bytes


def answer(status, body=b"", **headers):
    """The body is bytes, a dict for JSON, or an iterator of bytes, which may never end."""
    if isinstance(body, dict):
        body = json.dumps(body).encode()
    lines = [f"HTTP/1.0 {status} Scripted"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    yield "\r\n".join([*lines, "", ""]).encode()
    yield from [body] if isinstance(body, bytes) else body


@contextmanager
def scripted_server(*answers):
    """Gives its URL and the requests that it has seen. With no answer left, it hangs up."""
    left, seen = iter(answers), []

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            seen.append(Seen(self.path, self.headers.get("authorization"), body))
            with suppress(OSError):
                for chunk in next(left, ()):
                    self.wfile.write(chunk)

        do_GET = do_POST = respond

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", seen
        finally:
            server.shutdown()
