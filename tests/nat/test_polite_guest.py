"""What the default route costs the router and the relays, and where the two look for each other."""

import re

import pytest

from koikoi_net.transport.invite import new_code
from tests.support.certificates import write_certificate
from tests.support.computers import BOT, ONE_ROUND, finished_log, refusal
from tests.support.networks import RELAY_ADDRESS
from tests.support.server import wait_until

# It searches eight times, at 20 times the pace, and then until a host comes.
WAITING = """
import os, threading, asyncio, iroh, trio
from koikoi_net.transport import iroh_route
from koikoi_net.transport.errors import Unreachable
from koikoi_net.transport.routes import Iroh

def hasten(pace):
    for name in ("SEARCH_SECONDS", "FIRST_PAUSE", "LONGEST_PAUSE"):
        setattr(iroh_route, name, getattr(iroh_route, name) / pace)

route, key = Iroh(tuple(os.environ["KOIKOI_PUBLIC_RELAYS"].split(","))), bytes(32)
calls, connect, new_loop = [], iroh.Endpoint.connect, asyncio.new_event_loop
iroh.Endpoint.connect = lambda *given: calls.append(given) or connect(*given)
asyncio.new_event_loop = lambda: print("loop in", threading.current_thread().name) or new_loop()

async def main():
    for search in range(1, 20):
        hasten({1: 20, 9: 1 / 20}.get(search, 1))
        try:
            async with iroh_route.dial(route, key):
                return print("found")
        except Unreachable:
            print(f"{len(calls)} calls in {search} searches")

trio.run(main)
"""
HOSTING = """
import os, trio
from koikoi_net.transport import iroh_route
from koikoi_net.transport.routes import Iroh
route, serve = Iroh((os.environ["KOIKOI_PUBLIC_RELAYS"],)), lambda *given: trio.sleep_forever()
trio.run(iroh_route.listen, route, bytes(32), serve, print)
"""
# The relays that all releases share, and those of this player's wheel, by their ports.
WITH_LISTS = f"""
import sys, iroh
from koikoi_net.cli.main import main
from koikoi_net.transport import iroh_route
common, wheel = ([f"http://{RELAY_ADDRESS}:{{p}}/" for p in sys.argv.pop(1).split()] for _ in "12")
iroh_route.COMMON_RELAYS = tuple(common)
iroh.RelayMode.default_mode = lambda: iroh.RelayMode.custom_from_urls(wheel)
main()
"""


def test_a_long_wait_takes_one_mapping_and_one_call_a_round(network, homes):
    network.start_relay(3343)
    for refusing in (3340, 3341, 3342):
        network.name_relay(refusing)
    router = homes[1].start_upnp()
    guest = homes[1].player.python("-c", WAITING)
    guest.wait_for("calls in 8 searches")
    # Every relay is named once. The first search has up to two more rounds, and the others one.
    assert int(re.search(r"(\d+) calls in 8", guest.output)[1]) <= 4 + 2 + 7
    wait_until(homes[1].forwarded, "iroh's mapping")
    homes[0].player.variables["KOIKOI_PUBLIC_RELAYS"] = f"http://{RELAY_ADDRESS}:3343"
    homes[0].player.python("-c", HOSTING)
    assert (guest.wait(), guest.output.split()[-1]) == (0, "found")
    assert len(homes[1].forwarded()) == 1, router.output
    # On the main thread, Windows would give this loop the signals that trio waits for.
    assert "loop in iroh" in guest.output


@pytest.mark.parametrize(
    ("hosts_wheel", "guests_lists", "alive"),
    [
        ("3341 3340", ("3340", "3340"), (3340, 3341)),
        ("3341", ("3340", "3340"), (3340, 3341)),
        ("3340", ("3340", "3341"), (3340, 3341)),
        ("3341", ("3340", "3341"), (3341,)),
    ],
    ids=["one is added", "renamed for the host", "renamed for the guest", "the old name is gone"],
)
def test_wheels_with_other_relays_still_meet(network, homes, hosts_wheel, guests_lists, alive):
    for port in alive:
        network.start_relay(port)
    ours, theirs = (home.player for home in homes)
    for player in (ours, theirs):
        player.variables["KOIKOI_PUBLIC_RELAYS"] = "default"
    to_newer = ours.count_packets("tcp dport 3341")
    host = ours.python("-c", WITH_LISTS, "3340", hosts_wheel, "host", *ONE_ROUND, *BOT, "--json")
    code = host.event("invite")["invite"][:19]
    if 3340 not in alive:
        wait_until(to_newer, "the host to give up the old name")
    guest = theirs.python("-c", WITH_LISTS, *guests_lists, "join", code, "-y", *BOT, "--json")
    finished_log(host, guest)
    assert hosts_wheel != "3341 3340" or to_newer() == 0


def test_a_relay_over_tls_is_trusted_only_by_irohs_own_authorities(network, homes, tmp_path):
    """As docs/connecting.md says. So no test can play through one: the bindings add none."""
    write_certificate(tmp_path, RELAY_ADDRESS)
    url = network.start_tls_relay(tmp_path / "site.pem", tmp_path / "site.key")
    player = homes[1].player
    player.variables["SSL_CERT_FILE"] = str(tmp_path / "site.pem")
    fetch = f"import urllib.request as r; r.build_opener(r.ProxyHandler({{}})).open('{url}/ping')"
    assert player.python("-c", fetch).wait() == 0
    message, hint = refusal(player.koikoi("join", new_code(), "--yes"))
    assert (message, "--relay URL" in hint) == ("no public relay answers", True)
