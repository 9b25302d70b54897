"""Which routes flags, settings and invites lead to. None is used here."""

import json

import pytest

from koikoi_net.cli import routes as choosing
from koikoi_net.cli.routes import RouteFlags
from koikoi_net.errors import Failure
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.routes import Iroh, Port, Relay, Web, in_use, parse_address

URL = "https://relay.example"
THERE = Endpoint("192.0.2.7", 4848)


@pytest.fixture(autouse=True)
def as_a_player_has_it(own_home, monkeypatch):
    monkeypatch.delenv("KOIKOI_PUBLIC_RELAYS")
    monkeypatch.setattr(choosing, "has_iroh", lambda: True)


def configure(**settings):
    path = Home.locate().config_path
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f'{name} = "{value}"\n' for name, value in settings.items()))


@pytest.mark.parametrize(
    ("flags", "routes"),
    [
        ({}, (Port(), Iroh())),
        ({"local": True}, (Port(),)),
        ({"port": 4848}, (Port(),)),
        ({"bind": "[::1]"}, (Port(bind="::1"),)),
        ({"advertise": "a.example"}, (Port(advertise="a.example"),)),
        ({"open_port": True}, (Port(open_port=True),)),
        ({"relay": URL}, (Relay(URL),)),
    ],
)
def test_any_route_flag_keeps_a_host_from_the_public_relays_then_and_at_a_resume(flags, routes):
    flags = RouteFlags.checked(**flags)
    assert in_use(flags.for_host()) == in_use(flags.for_host((Port(), Iroh()))) == routes
    if not flags.local:
        assert in_use(RouteFlags().for_host(flags.for_host())) == routes


def test_a_match_hosted_with_web_is_resumed_with_it_and_flags_amend_it(monkeypatch):
    monkeypatch.setattr(choosing, "_pages", lambda url: ("the page",))
    configure(relay=URL)
    assert RouteFlags.checked(web=True).for_host() == (Web(),)
    before = (Web(5, "::1", first_url="http://[::1]:5"),)
    [resumed] = RouteFlags().for_host(before)
    assert (resumed, resumed.pages) == (before[0], ("the page",))
    amended = RouteFlags.checked(port=6, public_url=f"{URL}/").for_host(before)
    assert amended == (Web(6, "::1", URL, "http://[::1]:5"),)
    assert RouteFlags.checked(relay=URL).for_host(before) == (Relay(URL),)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"public_url": URL}, "only for a match that is hosted with --web"),
        ({"web": True, "relay": URL}, "cannot be used together"),
        ({"web": True, "open_port": True}, "cannot be used together"),
        ({"web": True, "public_url": "example.org"}, "--public-url: a URL begins with"),
    ],
)
def test_flags_that_do_not_go_with_web(flags, cause):
    with pytest.raises(Failure, match=cause):
        RouteFlags.checked(**flags).for_host()


def test_a_friend_is_also_waited_for_where_you_last_met(monkeypatch):
    last = "https://last.test"
    assert RouteFlags().for_friend(last) == (Iroh(), Relay(last))
    assert RouteFlags(relay=Relay(URL)).for_friend(last) == (Relay(URL), Relay(last))
    assert RouteFlags(relay=Relay(URL)).for_friend(URL) == (Relay(URL),)
    monkeypatch.setenv("KOIKOI_PUBLIC_RELAYS", "off")
    assert in_use(RouteFlags().for_friend(last)) == (Relay(last),)


def test_the_relay_setting_is_for_new_matches_and_friends():
    assert RouteFlags().for_friend() == (Iroh(),)
    configure(relay=URL)
    assert RouteFlags().for_host() == RouteFlags().for_friend() == (Relay(URL),)
    assert RouteFlags().for_host((Port(5),)) == (Port(5),)


@pytest.mark.parametrize("address", ["127.0.0.9", "[::1]", "LOCALHOST", "[::ffff:127.0.0.1]", URL])
def test_an_invite_to_loopback_or_a_relay_is_only_that(address):
    assert RouteFlags().for_invite(parse_address(address)) == (parse_address(address),)


def test_a_guest_tries_the_address_first():
    assert in_use(RouteFlags().for_invite(THERE)) == (THERE, Iroh())
    assert in_use(RouteFlags().for_invite(None)) == (Iroh(),)
    assert in_use(RouteFlags(local=True).for_invite(THERE)) == (THERE,)
    assert RouteFlags(address=THERE).for_guest((Iroh(),)) == (THERE,)


def test_the_variable_comes_before_the_setting(monkeypatch):
    assert RouteFlags().for_host()[1].relays is None
    configure(public_relays=URL)
    assert RouteFlags().for_host()[1].relays == (URL,)
    monkeypatch.setenv("KOIKOI_PUBLIC_RELAYS", "off")
    assert RouteFlags().for_host()[1].relays == ()
    monkeypatch.setenv("KOIKOI_PUBLIC_RELAYS", "no")
    with pytest.raises(Failure, match="KOIKOI_PUBLIC_RELAYS: it must be default, off, or"):
        RouteFlags().for_host()


def test_without_iroh_the_other_routes_work_and_the_message_names_one(monkeypatch):
    monkeypatch.setattr(choosing, "has_iroh", lambda: False)
    assert in_use(RouteFlags().for_host() + RouteFlags().for_invite(THERE)) == (Port(), THERE)
    for stranded in (RouteFlags().for_friend, lambda: RouteFlags().for_invite(None)):
        with pytest.raises(Failure, match="this computer cannot use public relays") as raised:
            stranded()
        assert "--relay URL" in raised.value.hint


def test_routes_are_stored_but_their_relays_are_not(tmp_path):
    routes = (Port(5, "::1", "a.example", True), THERE, Relay(URL), Web(pages=(print,)), Iroh(None))
    Secrets(bytes(32), "CODE", routes=routes).write(tmp_path / "kept")
    read = Secrets.read(tmp_path / "kept").routes
    assert (read, in_use(read)) == (routes, routes[:-1])


@pytest.mark.parametrize(
    ("released", "route"),
    [
        ({"port": 4848}, Port()),
        ({"port": 5, "open_port": True}, Port(5, open_port=True)),
        ({"port": 4848, "address": URL}, Relay(URL)),
        ({"address": "192.0.2.7:4848"}, THERE),
    ],
)
def test_a_released_route_means_what_it_meant(tmp_path, released, route):
    unset = {"address": None, "port": 0, "bind": None, "advertise": None, "open_port": False}
    kept = {"version": 1, "master": "00" * 32, "code": "CODE", "bot_level": None, "bot_seed": ""}
    (tmp_path / "kept").write_text(json.dumps(kept | {"route": unset | released}))
    assert Secrets.read(tmp_path / "kept").routes == (route,)


def test_a_club_adds_its_relay_and_takes_no_route_away():
    club = Relay(URL)
    configure(club=URL)
    assert in_use(RouteFlags().for_host()) == (Port(), club, Iroh())
    assert in_use(RouteFlags().for_invite(THERE)) == (THERE, club, Iroh())
    assert in_use(RouteFlags().for_invite(None)) == (club, Iroh())
    assert in_use(RouteFlags().for_friend(URL)) == (club, Iroh())
    assert in_use(RouteFlags(local=True).for_host()) == (Port(), club)
    assert RouteFlags(port=5).for_host() == RouteFlags().for_host((Port(5),)) == (Port(5),)
    other = Relay("https://other.example")
    assert RouteFlags(relay=other).for_friend() == RouteFlags().for_invite(other) == (other,)


def test_a_code_alone_is_looked_for_at_the_relay_setting():
    configure(relay=URL)
    assert in_use(RouteFlags().for_invite(None)) == (Relay(URL), Iroh())
    assert in_use(RouteFlags().for_invite(THERE)) == (THERE, Iroh())
