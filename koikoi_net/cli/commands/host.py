"""`koikoi host`: print an invite, wait for a friend, and play."""

from koikoi_net.cli.options import JsonFlag, PlainFlag, RoundsFlag, RulesFlag, SetFlag, chosen_rules
from koikoi_net.cli.play_flags import BotFlag, MatchesFlag, NameFlag, PlayFlags, TimeoutFlag
from koikoi_net.cli.routes import (
    AdvertiseFlag,
    BindFlag,
    LocalFlag,
    OpenPortFlag,
    PortFlag,
    PublicUrlFlag,
    RelayFlag,
    RouteFlags,
    WebFlag,
)
from koikoi_net.cli.run_match import run_match
from koikoi_net.link.plans import Hosting
from koikoi_net.play.network import Network
from koikoi_net.transport.invite import new_code


def host(
    rules: RulesFlag = None,
    settings: SetFlag = None,
    rounds: RoundsFlag = None,
    matches: MatchesFlag = None,
    web: WebFlag = False,
    public_url: PublicUrlFlag = None,
    port: PortFlag = None,
    bind: BindFlag = None,
    advertise: AdvertiseFlag = None,
    open_port: OpenPortFlag = False,
    relay: RelayFlag = None,
    local: LocalFlag = False,
    name: NameFlag = None,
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
        local=local,
        web=web,
        public_url=public_url,
    )
    chosen, routes = chosen_rules(rules, settings, rounds), flags.for_host()
    run_match(playing, Hosting(new_code(), chosen), Network(routes))
