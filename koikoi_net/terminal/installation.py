"""Where this copy of the program came from, as its installer recorded it (PEP 610)."""

import ipaddress
import json
from contextlib import suppress
from urllib.parse import urlsplit

from koikoi_net.transport.errors import BadAddress
from koikoi_net.transport.urls import parse_relay

_PRIVATE_ENDINGS = ("localhost", "local", "internal", "lan", "home", "corp", "arpa")


def public_source() -> str | None:
    """The `https` git URL from which a friend can install it too, if there is one."""
    from importlib.metadata import PackageNotFoundError, distribution  # slow to load

    with suppress(PackageNotFoundError, OSError, ValueError, TypeError, KeyError, BadAddress):
        record = json.loads(distribution("koikoi-net").read_text("direct_url.json") or "")
        # This refuses credentials, which mean a private repository, and all that a shell acts on.
        url = parse_relay(record["url"])
        if record["vcs_info"]["vcs"] == "git" and "subdirectory" not in record and _is_public(url):
            return url
    return None


def _is_public(url: str) -> bool:
    parts = urlsplit(url)
    host = parts.hostname or ""
    try:
        public = ipaddress.ip_address(host).is_global
    except ValueError:
        public = "." in host and host.rpartition(".")[2] not in _PRIVATE_ENDINGS
    return public and parts.scheme == "https"
