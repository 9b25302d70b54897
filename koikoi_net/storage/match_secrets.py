"""All that a resume needs besides the log. Versioned JSON, readable by its owner only."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from koikoi_net.language import _
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import DamagedHome, NewerHome
from koikoi_net.transport.errors import BadAddress
from koikoi_net.transport.routes import Routes, parse_address, route_from, route_json

VERSION = 2


@dataclass(frozen=True)
class Secrets:
    master: bytes = field(repr=False)
    code: str = field(default="", repr=False)
    routes: Routes = ()  # how this seat reaches the other
    # A practice match has no code or route, but its bot's level and the seed of its secrets.
    bot_level: str | None = None
    bot_seed: bytes = field(default=b"", repr=False)
    pinned: bool = False  # whether only the header's guest may replace an attempt to start
    # The latest deal's seed; and, when it was drawn, the log's length and which file that was.
    seed: bytes = field(default=b"", repr=False)
    seed_entry: int = 0
    log_inode: int = 0
    set_aside: bool = False  # the friend lacks this match, so it is not offered

    def write(self, path: Path) -> None:
        stored = {"version": VERSION, **asdict(self), "routes": list(map(route_json, self.routes))}
        write_file(path, json.dumps(stored, indent=1, default=bytes.hex).encode())

    @classmethod
    def read(cls, path: Path) -> "Secrets":
        try:
            stored = json.loads(path.read_bytes())
            if stored["version"] > VERSION:
                raise NewerHome(_("{path} was written by a newer release").format(path=path))
            if not isinstance(stored["bot_level"], str | None):
                raise ValueError
            json.dumps(stored, ensure_ascii=False).encode()  # JSON can spell half a surrogate pair
            return cls(
                bytes.fromhex(stored["master"]),
                str(stored["code"]),
                _routes(stored),
                stored["bot_level"],
                bytes.fromhex(stored["bot_seed"]),
                bool(stored.get("pinned")),
                bytes.fromhex(stored.get("seed", "")),
                int(stored.get("seed_entry", 0)),
                int(stored.get("log_inode", 0)),
                bool(stored.get("set_aside")),
            )
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError, BadAddress):
            message = _("{path}, which holds this match's secrets, is damaged")
            raise DamagedHome(message.format(path=path)) from None


def _routes(stored: dict[str, Any]) -> Routes:
    if stored["version"] > 1:
        return tuple(map(route_from, stored["routes"]))
    # Version 1 had one route: an address to dial, or else a host's port.
    port = dict(stored["route"])
    if not isinstance(address := port.pop("address", None), str | None):
        raise TypeError
    return (parse_address(address) if address else route_from({"kind": "port", **port}),)
