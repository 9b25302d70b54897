"""Listening, and running the application under uvicorn."""

import errno
import logging
import socket

from koikoi_net.browser import runtime
from koikoi_net.errors import Exit, Failure
from koikoi_net.relay.connections import SHUTDOWN_SECONDS, Server, quiet_config
from koikoi_net.safe_text import printable
from replay_server.archive import database
from replay_server.archive.store import Archive
from replay_server.settings import Settings
from replay_server.web.admission import Closing
from replay_server.web.app import create_app

# Uvicorn's own default. Callers wait in it while the server has all the connections it can hold.
_BACKLOG = 2048


def serve(settings: Settings, archive: Archive) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("replay_server").setLevel(logging.INFO)
    with _listen(settings.host, settings.port) as listener:
        host, port = listener.getsockname()[:2]
        print(f"Serving on http://{f'[{host}]' if ':' in host else host}:{port}")
        print(f"Database: {database.describe(archive.engine.url)}")
        uploaders = "those with the token" if settings.upload_token else "anybody who can connect"
        print(f"Uploads: {uploaders}")
        playing = "at /play" if runtime.is_fetched() else f"after: {runtime.fetch_command()}"
        print(f"Playing in a browser: {playing}", flush=True)
        server_on(listener, settings, archive).run()


def server_on(listener: socket.socket, settings: Settings, archive: Archive) -> Server:
    closing = Closing()
    config = quiet_config(
        create_app(settings, archive, closing),
        settings.relay,
        settings.stall_seconds,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    return Server(config, listener, closing.begin)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address[:2], family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            hint = "stop the program that has it, or choose another with --port"
            raise Failure(f"port {port} is in use", hint, Exit.LOCAL) from None
        if number == errno.EACCES:
            hint = "choose one above 1023 with --port"
            raise Failure(f"this user may not listen on port {port}", hint, Exit.LOCAL) from None
        hint = "give --host an address of this machine, or 0.0.0.0 for all of them"
        raise Failure(f"cannot listen on {printable(host)}: {error}", hint, Exit.LOCAL) from None
    return listener
