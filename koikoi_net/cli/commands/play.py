"""`koikoi play NAME`: meet a friend again, with no invite."""

from contextlib import suppress
from typing import Annotated

import typer

from koikoi_net.cli.choosing import friends_in
from koikoi_net.cli.options import JsonFlag, PlainFlag, RoundsFlag, RulesFlag, SetFlag, chosen_rules
from koikoi_net.cli.play_flags import (
    BotFlag,
    MatchesFlag,
    NameFlag,
    PlayFlags,
    TimeoutFlag,
    YesFlag,
)
from koikoi_net.cli.routes import RelayFlag, RouteFlags
from koikoi_net.cli.run_match import run_match
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import N_, _
from koikoi_net.link.plans import Appointment
from koikoi_net.play.network import Network
from koikoi_net.protocol.header import HOST
from koikoi_net.storage.errors import MissingKey
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.history import against, last_rules
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.transport.routes import Relay, Routes, in_use

FriendArgument = Annotated[
    list[str],
    typer.Argument(metavar="FRIEND", help=N_("Their name, as koikoi friends lists it.")),
]


def play(
    friend_name: FriendArgument,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    rounds: RoundsFlag = None,
    yes: YesFlag = False,
    matches: MatchesFlag = None,
    relay: RelayFlag = None,
    name: NameFlag = None,
    bot: BotFlag = None,
    timeout: TimeoutFlag = None,
    plain: PlainFlag = False,
    as_json: JsonFlag = False,
) -> None:
    playing = PlayFlags.checked(name, bot, timeout, matches, plain, as_json, yes)
    flags, home = RouteFlags.checked(relay=relay), Home.locate()
    friend = friends_in(home, ask=not as_json).find_to_play(" ".join(friend_name))
    if not (friend.key and friend.secrets):
        message = _("you and {name} cannot meet without an invite yet").format(name=friend.name)
        hint = _("finish a match through koikoi host and koikoi join, both with this release")
        raise Failure(message, hint, Exit.USAGE)
    if not home.identities():
        message = _("the key by which {name} knows you is not in {home}")
        raise MissingKey(message.format(name=friend.name, home=home.path))
    history = against(indexed_matches(home), friend)
    chosen = chosen_rules(rules, settings, rounds, usual=last_rules(history))
    asked_for = bool(rules or settings) or rounds is not None
    appointment = Appointment(friend.key, friend.secrets[0].hex(), chosen, asked_for)
    routes = flags.for_friend(friend.relay)
    continues = any(m.resumable and not (m.summary.finished or m.is_set_aside) for m in history)
    network = Network(routes, lambda file: _both(flags, file, routes))
    run_match(playing, appointment, network, greeting=_greeting(friend, routes, continues))


def _both(flags: RouteFlags, file: MatchFile, friendly: Routes) -> Routes:
    """The friend may be waiting on the match's own routes still, or may be far from them now."""
    own: Routes = ()
    with suppress(Failure):  # none of them is left
        own = (flags.for_host if file.stored.seat == HOST else flags.for_guest)(file.secrets.routes)
    return tuple(dict.fromkeys((*own, *friendly)))


def _greeting(friend: Friend, routes: Routes, continues: bool) -> list[str]:
    waiting = _("Waiting for {name}.")
    if continues:
        waiting = _("Waiting for {name}, to continue your unfinished match by its own rules.")
    how = []
    for route in in_use(routes):
        if not isinstance(route, Relay):
            text = _(
                "They run koikoi play with your name, from anywhere. Public relays are in use."
            )
        elif route.url == Home.locate().config().club:
            text = _("In your club, they run koikoi play with your name, or open {url}/play")
        elif route.url == friend.relay:
            text = _("They can find you at the relay where you last met: {url}")
        else:
            text = _("They run koikoi play with your name, and with --relay {url}")
        how.append(text.format(url=route))
    or_else = _("If you do not find each other, use an invite: koikoi host. Ctrl-C cancels.")
    return [waiting.format(name=friend.name), *how, or_else]
