"""Which replay servers were last known to hold each match. A server can be asked again."""

import json
from collections.abc import Mapping
from contextlib import suppress

from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.home import Home

_FILE = "uploads.json"
_VERSION = 1


def read_uploads(home: Home) -> dict[str, list[str]]:
    """The servers' URLs, by match id. A file that is lost or damaged holds none."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads((home.path / _FILE).read_bytes())
        if stored["version"] == _VERSION:
            return {id: list(map(str, servers)) for id, servers in stored["matches"].items()}
    return {}


def note_uploads(home: Home, server: str, is_held: Mapping[str, bool]) -> None:
    """`is_held` is by match id. An upload has not failed because it cannot be noted."""
    with suppress(CannotWrite), home.lock():
        matches = read_uploads(home)
        for id, held in is_held.items():
            if servers := [url for url in matches.pop(id, []) if url != server] + [server] * held:
                matches[id] = servers
        stored = {"version": _VERSION, "matches": matches}
        write_file(home.path / _FILE, json.dumps(stored).encode())
