"""`koikoi resume`: continue an unfinished match, with the same cards."""

from contextlib import closing
from typing import Annotated

import typer

from koikoi_net.cli.options import JsonFlag, PlainFlag
from koikoi_net.cli.play_flags import BotFlag, MatchesFlag, PlayFlags, TimeoutFlag
from koikoi_net.cli.routes import (
    AddressFlag,
    AdvertiseFlag,
    BindFlag,
    LocalFlag,
    OpenPortFlag,
    PortFlag,
    PublicUrlFlag,
    RelayFlag,
    RouteFlags,
)
from koikoi_net.cli.unfinished import continue_match, reopen_chosen
from koikoi_net.language import N_
from koikoi_net.protocol.header import GUEST, HOST

IdArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[ID]", help=N_("Any unique start. With none, you are asked, or get the latest.")
    ),
]
KeptNameFlag = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help=N_("A match keeps the names it has."))
]


def resume(
    match_id: IdArgument = None,
    address: AddressFlag = None,
    port: PortFlag = None,
    bind: BindFlag = None,
    advertise: AdvertiseFlag = None,
    open_port: OpenPortFlag = False,
    relay: RelayFlag = None,
    public_url: PublicUrlFlag = None,
    local: LocalFlag = False,
    matches: MatchesFlag = None,
    name: KeptNameFlag = None,
    bot: BotFlag = None,
    timeout: TimeoutFlag = None,
    plain: PlainFlag = False,
    as_json: JsonFlag = False,
) -> None:
    playing = PlayFlags.checked(name, bot, timeout, matches, plain, as_json)
    flags = RouteFlags.checked(
        port=port,
        bind=bind,
        advertise=advertise,
        open_port=open_port,
        relay=relay,
        address=address,
        local=local,
        public_url=public_url,
    )
    seat = GUEST if flags.address else HOST if flags.direct else None
    with closing(reopen_chosen(match_id, seat, ask=playing.attended)) as file:
        routes = file.secrets.routes
        if not file.secrets.bot_level:
            routes = (flags.for_host if file.stored.seat == HOST else flags.for_guest)(routes)
        continue_match(playing, file, routes)
