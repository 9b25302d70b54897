"""`koikoi join`: play the friend who sent an invite."""

from contextlib import closing
from typing import Annotated

import typer

from koikoi_net.cli.options import JsonFlag, PlainFlag
from koikoi_net.cli.pasting import ask_for_invite
from koikoi_net.cli.play_flags import (
    BotFlag,
    MatchesFlag,
    NameFlag,
    PlayFlags,
    TimeoutFlag,
    YesFlag,
)
from koikoi_net.cli.routes import LocalFlag, RouteFlags
from koikoi_net.cli.run_match import run_match
from koikoi_net.cli.unfinished import continue_match
from koikoi_net.language import N_
from koikoi_net.link.plans import Joining
from koikoi_net.play.network import Network
from koikoi_net.protocol.header import GUEST
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.matches import seat_with
from koikoi_net.terminal.json_lines import cannot_ask
from koikoi_net.transport.invite import Invite

InviteArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[INVITE]", help=N_("As your friend sent it: a link, a message or the code.")
    ),
]


def join(
    invite: InviteArgument = None,
    yes: YesFlag = False,
    matches: MatchesFlag = None,
    local: LocalFlag = False,
    name: NameFlag = None,
    bot: BotFlag = None,
    timeout: TimeoutFlag = None,
    plain: PlainFlag = False,
    as_json: JsonFlag = False,
) -> None:
    playing = PlayFlags.checked(name, bot, timeout, matches, plain, as_json, yes)
    pasted = " ".join(invite or ())
    given = Invite.parse(pasted) if pasted else ask_for_invite(quietly=as_json)
    routes = RouteFlags(local=local).for_invite(given.address)
    if as_json and not yes:
        raise cannot_ask()
    # After a crash, the natural thing is to paste the same command again.
    if stored := seat_with(Home.locate(), given.code, GUEST):
        with closing(MatchFile.reopen(stored)) as file:
            continue_match(playing, file, routes)
    else:
        plan = Joining(given.code, given.fingerprint or "", patient=given.is_link)
        run_match(playing, plan, Network(routes))
