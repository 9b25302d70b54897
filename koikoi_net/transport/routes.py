"""The ways in which two machines can meet. A host listens on several, and a guest races several."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypeAlias, get_type_hints

from koikoi_net.transport.addresses import DEFAULT_PORT, Endpoint, parse_endpoint
from koikoi_net.transport.urls import parse_relay


@dataclass(frozen=True)
class Port:
    """A host's TCP port. The guest's end of this route is an `Endpoint`."""

    port: int = DEFAULT_PORT  # 0 is any
    bind: str | None = None
    advertise: str | None = None
    open_port: bool = False


@dataclass(frozen=True)
class Relay:
    """A room at a replay server."""

    url: str

    def __str__(self) -> str:
        return self.url


@dataclass(frozen=True)
class Web:
    """A host's own web server, with the page and one room. The guest's end is a `Relay`."""

    port: int = DEFAULT_PORT
    bind: str | None = None
    public_url: str | None = None
    first_url: str | None = None  # a browser keeps its match under the address that it first opened
    pages: tuple[Any, ...] = field(default=(), compare=False, repr=False)  # Starlette's routes


@dataclass(frozen=True)
class Iroh:
    """Meeting at public relays, and then going direct if the routers allow it."""

    # None is iroh's own, and with none at all the route is off. They are never stored, since the
    # player's setting of the day decides who is contacted.
    relays: tuple[str, ...] | None = field(default=(), compare=False)


Address: TypeAlias = Endpoint | Relay  # what an invite can name
Route: TypeAlias = Port | Endpoint | Relay | Web | Iroh
Routes: TypeAlias = tuple[Route, ...]

_KINDS: dict[str, type[Route]] = {
    "port": Port,
    "tcp": Endpoint,
    "relay": Relay,
    "web": Web,
    "iroh": Iroh,
}


class Meeting(NamedTuple):
    """Where two who share a secret find each other. Neither part leads back to the secret."""

    room: str
    iroh_key: bytes


class Path(NamedTuple):
    """How a link's bytes travel just now."""

    via: Literal["tcp", "relay", "iroh"]
    direct: bool
    relay: str | None = None  # its URL, if it outlasts the match


class Interface(NamedTuple):
    address: str
    name: str


@dataclass(frozen=True)
class Door:
    """Where a host can be found."""

    routes: Routes  # with the port that was bound
    address: Address | None = None  # for the invite
    others: tuple[Interface, ...] = ()  # further addresses that may reach it
    page: Relay | None = None  # where a browser can join

    @property
    def public(self) -> bool:
        """Whether the code alone finds it, from anywhere."""
        return any(isinstance(route, Iroh) for route in in_use(self.routes))

    @property
    def has_club(self) -> bool:
        """Whether it also waits at a relay that the invite does not name."""
        return any(isinstance(route, Relay) and route != self.address for route in self.routes)

    @property
    def web(self) -> Web | None:
        return next((route for route in self.routes if isinstance(route, Web)), None)


def in_use(routes: Routes) -> Routes:
    return tuple(route for route in routes if not (isinstance(route, Iroh) and route.relays == ()))


def parse_address(text: str) -> Address:
    """`host:port` or a relay's URL."""
    return Relay(parse_relay(text)) if "://" in text else parse_endpoint(text)


def route_json(route: Route) -> dict[str, object]:
    kind = next(name for name, kind in _KINDS.items() if isinstance(route, kind))
    return {"kind": kind} | {f.name: getattr(route, f.name) for f in fields(route) if f.compare}


def route_from(stored: dict[str, Any]) -> Route:
    """Raises `KeyError`, `TypeError` or `ValueError` for what `route_json` cannot have made."""
    values = dict(stored)
    kind = _KINDS[values.pop("kind")]
    types = get_type_hints(kind)
    if not all(isinstance(value, types[name]) for name, value in values.items()):
        raise TypeError
    if values.get("port", 0) not in range(2**16):
        raise ValueError
    return kind(**values)
