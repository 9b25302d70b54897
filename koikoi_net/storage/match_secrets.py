"""All that a resume needs besides the log. Versioned JSON, readable by its owner only."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import DamagedHome

VERSION = 1


@dataclass(frozen=True)
class Route:
    """How this seat reaches the other."""

    # What to dial: `host:port` or a relay's URL. A host has one only when it uses a relay.
    address: str | None = None
    # Where a host without a relay listens, and what it tells the guest.
    port: int = 0
    bind: str | None = None
    advertise: str | None = None
    open_port: bool = False


@dataclass(frozen=True)
class Secrets:
    master: bytes = field(repr=False)
    code: str = field(default="", repr=False)
    route: Route = Route()
    # A practice match has no code or route, but its bot's level and the seed of its secrets.
    bot_level: str | None = None
    bot_seed: bytes = field(default=b"", repr=False)

    def write(self, path: Path) -> None:
        stored = {"version": VERSION, **asdict(self)}
        write_file(path, json.dumps(stored, indent=1, default=bytes.hex).encode())

    @classmethod
    def read(cls, path: Path) -> "Secrets":
        try:
            stored = json.loads(path.read_bytes())
            if stored["version"] > VERSION:
                raise DamagedHome(f"{path} was written by a newer release")
            route = Route(**stored["route"])
            texts = (route.address, route.bind, route.advertise, stored["bot_level"])
            if route.port not in range(2**16) or not all(isinstance(t, str | None) for t in texts):
                raise ValueError
            return cls(
                bytes.fromhex(stored["master"]),
                str(stored["code"]),
                route,
                stored["bot_level"],
                bytes.fromhex(stored["bot_seed"]),
            )
        except (ValueError, TypeError, KeyError):
            raise DamagedHome(f"{path}, which holds this match's secrets, is damaged") from None
