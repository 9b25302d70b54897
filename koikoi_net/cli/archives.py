"""What commands need to talk to a replay server: which one, and its token."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from koikoi_net.archive_client.client import server_url
from koikoi_net.archive_client.errors import BadServerRequest
from koikoi_net.cli.options import parsed
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.storage.config import Config

T = TypeVar("T")

_EXAMPLE = "https://example.org/koikoi"


def chosen_server(given: str | None, config: Config) -> str:
    if given is not None:
        return parsed("--server", server_url, given, _EXAMPLE)
    if config.server is None:
        hint = _("add --server URL, or set it once: koikoi config server URL")
        raise Failure(_("no server is named"), hint, Exit.USAGE)
    return parsed("koikoi config server", server_url, config.server, _EXAMPLE)


def chosen_token(given: str | None, server: str, config: Config) -> str | None:
    if token := (given or os.environ.get("KOIKOI_TOKEN", "")).strip():
        return token
    return config.token if is_token_for(server, config) else None


def is_token_for(server: str, config: Config) -> bool:
    """The configured token belongs to one server, and goes to no other."""
    with suppress(BadServerRequest):
        return server_url(config.token_owner or "") == server_url(server)
    return False


def ask(request: Callable[[], Awaitable[T]]) -> T:
    import trio  # slow to load

    return trio.run(request)
