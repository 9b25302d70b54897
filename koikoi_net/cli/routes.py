"""From flags, settings and an invite to the routes that a command may use.

This is the only place that turns public relays on.
"""

import os
import sys
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

import typer

from koikoi_net.cli.options import exclusive, parsed
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import N_, _
from koikoi_net.storage.home import Home
from koikoi_net.transport.addresses import Endpoint, is_loopback, parse_endpoint
from koikoi_net.transport.iroh_library import has_iroh
from koikoi_net.transport.routes import (
    Address,
    Iroh,
    Port,
    Relay,
    Route,
    Routes,
    Web,
    in_use,
    parse_address,
)
from koikoi_net.transport.urls import parse_public_relays, parse_relay

PortFlag = Annotated[
    int | None,
    typer.Option(
        "--port", min=0, max=65535, metavar="PORT", help=N_("4848 unless given; 0 is any.")
    ),
]
BindFlag = Annotated[
    str | None, typer.Option("--bind", metavar="ADDRESS", help=N_("Listen on this address only."))
]
AdvertiseFlag = Annotated[
    str | None,
    typer.Option(
        "--advertise", metavar="HOST[:PORT]", help=N_("The address to put in the invite.")
    ),
]
OpenPortFlag = Annotated[
    bool, typer.Option("--open-port", help=N_("Ask the home router (UPnP) to forward the port."))
]
RelayFlag = Annotated[
    str | None, typer.Option("--relay", metavar="URL", help=N_("Meet at a replay server's relay."))
]
WebFlag = Annotated[
    bool, typer.Option("--web", help=N_("Serve the page, for a phone on this network."))
]
PublicUrlFlag = Annotated[
    str | None,
    typer.Option("--public-url", metavar="URL", help=N_("With --web: a tunnel's address.")),
]
AddressFlag = Annotated[
    str | None,
    typer.Option(
        "--address", metavar="HOST:PORT|URL", help=N_("For the guest: where the host is now.")
    ),
]
LocalFlag = Annotated[bool, typer.Option("--local", help=N_("Contact no public relay."))]

_RELAY_EXAMPLE = "https://koikoi.example.org"
_ADDRESS_EXAMPLE = "192.0.2.7:4848"


@dataclass(frozen=True)
class RouteFlags:
    port: int | None = None
    bind: str | None = None
    advertise: str | None = None
    open_port: bool = False
    relay: Relay | None = None
    address: Address | None = None
    local: bool = False
    web: bool = False
    public_url: str | None = None

    @classmethod
    def checked(
        cls,
        *,
        port: int | None = None,
        bind: str | None = None,
        advertise: str | None = None,
        open_port: bool = False,
        relay: str | None = None,
        address: str | None = None,
        local: bool = False,
        web: bool = False,
        public_url: str | None = None,
    ) -> Self:
        exclusive(advertise=advertise, open_port=open_port, relay=relay, web=web)
        exclusive(advertise=advertise, open_port=open_port, relay=relay, public_url=public_url)
        exclusive(bind=bind, open_port=open_port)  # the router picks the interface
        exclusive(address=address, relay=relay)
        flags = cls(port, bind and bind.strip("[] "), advertise, open_port, local=local, web=web)
        if public_url is not None:
            flags = replace(flags, public_url=_relay("--public-url", public_url).url)
        if advertise is not None:
            parsed("--advertise", parse_endpoint, advertise, _ADDRESS_EXAMPLE)
        if relay is not None:
            flags = replace(flags, relay=_relay("--relay", relay))
        if address is not None:
            if flags.direct:
                raise Failure(
                    _("--address cannot be used with a host's flags"),
                    _(
                        "the host gives --port, --bind, --advertise or --open-port, and the "
                        "guest --address"
                    ),
                    Exit.USAGE,
                )
            given = parsed("--address", parse_address, address.strip(), _ADDRESS_EXAMPLE)
            flags = replace(flags, address=given)
        return flags

    @property
    def direct(self) -> bool:
        """Whether a flag asks for a TCP port, as only a host's can."""
        given = (self.bind, self.advertise, self.open_port, self.web, self.public_url)
        return self.port is not None or any(given)

    def for_host(self, before: Routes | None = None) -> Routes:
        """For a new match, or for one whose routes were `before`."""
        if self.relay:
            return (self.relay,)
        served = next((route for route in before or () if isinstance(route, Web)), None)
        if self.web or (served and not (self.advertise or self.open_port)):
            return (self._web(served or Web()),)
        if self.public_url:
            message = _("--public-url is only for a match that is hosted with --web")
            raise Failure(message, _("add --web"), Exit.USAGE)
        if not self.direct and before is None:
            relay, club = _setting("relay"), _setting("club")
            return self._usable(_each(relay, club) if relay else _each(Port(), club, Iroh()))
        if not self.direct:
            return self._usable(before or (Port(), Iroh()))
        old = next((route for route in before or () if isinstance(route, Port)), Port())
        port = old.port if self.port is None else self.port
        new = replace(old, port=port, bind=None if self.open_port else self.bind or old.bind)
        if self.advertise or self.open_port:
            new = replace(new, advertise=self.advertise, open_port=self.open_port)
        return (new,)

    def _web(self, old: Web) -> Web:
        port = old.port if self.port is None else self.port
        bind, url = self.bind or old.bind, self.public_url or old.public_url
        return replace(old, port=port, bind=bind, public_url=url, pages=_pages(url))

    def for_invite(self, address: Address | None) -> Routes:
        if isinstance(address, Relay) or (
            isinstance(address, Endpoint) and is_loopback(address.host)
        ):
            return (address,)
        # A host with the `relay` setting names it in the invite, but a code may come alone.
        relay = None if address else _setting("relay")
        if in_use(routes := self._allowed(_each(address, relay, _setting("club"), Iroh()))):
            return routes
        message = _("the invite has no @ and address, so its code is not enough: {cause}").format(
            cause=_why_not_iroh()
        )
        hint = _("ask your friend for the whole invite, or to host with --relay URL")
        raise Failure(message, hint, Exit.USAGE)

    def for_guest(self, before: Routes) -> Routes:
        given = self.address or self.relay
        return (given,) if given else self._usable(before)

    def for_friend(self, last_met: str | None = None) -> Routes:
        """For either seat, when two meet by a stored secret. `last_met` is a relay's URL."""
        club = None if self.relay else _setting("club")
        usual = self.relay or _setting("relay") or Iroh()
        return self._usable(_each(club, usual, Relay(last_met) if last_met else None))

    def _usable(self, routes: Routes) -> Routes:
        if in_use(routes := self._allowed(routes)):
            return routes
        message = _("there is nowhere to meet: {cause}").format(cause=_why_not_iroh())
        raise Failure(message, _("both of you can give the same --relay URL"), Exit.USAGE)

    def _allowed(self, routes: Routes) -> Routes:
        if self.local or Iroh() not in routes or not has_iroh():
            return routes
        if typed := os.environ.get("KOIKOI_PUBLIC_RELAYS", "").strip():
            source = "KOIKOI_PUBLIC_RELAYS"
        else:
            source, typed = (
                "config public_relays",
                Home.locate().config().public_relays or "default",
            )
        relays = parsed(source, parse_public_relays, typed, "default")
        return tuple(Iroh(relays) if isinstance(route, Iroh) else route for route in routes)


def _pages(public_url: str | None) -> tuple[object, ...]:
    from koikoi_net.browser import runtime, serving  # slow to load

    if not runtime.is_fetched():
        print(_("Downloading what the page runs on. This is needed only once."), file=sys.stderr)
        runtime.fetch()
    return tuple(serving.routes(urlsplit(public_url or "").path, served_by_opponent=True))


def _why_not_iroh() -> str:
    if has_iroh():
        return _("public relays are turned off")
    return _("this computer cannot use public relays")


def _relay(source: str, typed: str) -> Relay:
    return Relay(parsed(source, parse_relay, typed, _RELAY_EXAMPLE))


def _setting(name: Literal["relay", "club"]) -> Relay | None:
    typed = getattr(Home.locate().config(), name)
    return _relay(f"config {name}", typed) if typed else None


def _each(*routes: Route | None) -> Routes:
    """Those that there are, once each, in the order in which a guest tries them."""
    return tuple(dict.fromkeys(filter(None, routes)))
