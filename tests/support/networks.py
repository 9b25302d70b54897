"""A small internet of network namespaces, with no way out and nothing in the machine's own."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from koikoi_net.transport.iroh_library import has_iroh
from tests.support.computers import Computer
from tests.support.needs import require
from tests.support.server import PATIENCE, wait_until

RELAY_ADDRESS = "203.0.113.1"
HOST_ADDRESS, GUEST_ADDRESS = "203.0.113.10", "203.0.113.20"
# As in real life, every home uses the same addresses.
ROUTER_ADDRESS, PLAYER_ADDRESS = "192.168.1.1", "192.168.1.20"
# .ci/run builds it.
IROH_RELAY = os.environ.get("KOIKOI_TEST_IROH_RELAY") or shutil.which("iroh-relay")

# What a home router does: it lets in only replies and forwarded ports.
ROUTER_RULES = """
table ip router {
    chain forwarded {}
    chain arriving { type nat hook prerouting priority -100; iifname "wan" jump forwarded; }
    chain leaving { type nat hook postrouting priority 100; oifname "wan" masquerade; }
    chain passing {
        type filter hook forward priority 0;
        iifname "wan" ct status dnat accept
        iifname "wan" ct state new drop
    }
    chain to_router { type filter hook input priority 0; iifname "wan" ct state new drop; }
}
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return done.stdout


class Machine(Computer):
    def __init__(self, stack, folder, role):
        self.name = f"koikoi-{secrets.token_hex(4)}-{role}"
        self._enter = ["ip", "netns", "exec", self.name]
        super().__init__(stack, folder / self.name, self._enter)
        run("ip", "netns", "add", self.name)
        stack.callback(run, "ip", "netns", "delete", self.name)
        self.ip("link set lo up")

    def ip(self, *commands):
        run("ip", "-n", self.name, "-batch", "-", input="\n".join(commands))

    def run(self, *command, **options):
        return run(*self._enter, *command, **options)

    def filter(self, hook, rule):
        chain = f"chain c {{ type filter hook {hook} priority -10; {rule}; }}"
        self.run("nft", "-f", "-", input=f"table inet t{secrets.token_hex(4)} {{ {chain}; }}")

    def count_packets(self, match):
        """Gives a function that says how many such packets this machine has sent since."""
        name = f"n{secrets.token_hex(4)}"
        self.filter("output", f'{match} counter comment "{name}"')

        def count():
            rules = json.loads(self.run("nft", "-j", "list", "ruleset"))["nftables"]
            (rule,) = (r["rule"] for r in rules if r.get("rule", {}).get("comment") == name)
            return rule["expr"][-1]["counter"]["packets"]

        return count


class Internet:
    """Its own machine, at `RELAY_ADDRESS`, is the switch that joins the homes' routers."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        self._players, self._relays = [], set()
        self.server = Machine(stack, folder, "internet")
        self.server.ip(
            "link add lan type bridge", f"address add {RELAY_ADDRESS}/24 dev lan", "link set lan up"
        )

    def start_relay(self, port=3340):
        """The real `iroh-relay`. Every player, now or later, has it among its public relays."""
        relay = self._run_relay(port, f'http_bind_addr = "{RELAY_ADDRESS}:{port}"', "--dev")
        self.name_relay(port)
        return relay

    def start_tls_relay(self, certificate, key):
        """The same, as n0 run it. Returns its URL."""
        self._run_relay(
            443,
            f'http_bind_addr = "{RELAY_ADDRESS}:80"\n[tls]\ncert_mode = "Manual"\n'
            f'manual_cert_path = "{certificate}"\nmanual_key_path = "{key}"',
        )
        return self.name_relay(443, "https")

    def _run_relay(self, port, settings, *flags):
        require(IROH_RELAY and has_iroh(), "iroh, and the iroh-relay that .ci/run builds")
        config = self._folder / f"relay-{port}.toml"
        config.write_text(f"enable_metrics = false\n{settings}\n")
        relay = self.server.start(IROH_RELAY, *flags, "--config-path", config)
        wait_until(lambda: self.server.run("ss", "-Hltn", f"sport = {port}"), "the relay")
        return relay

    def name_relay(self, port, scheme="http"):
        """The only place where tests turn public relays on: these machines have no way out."""
        self._relays.add(url := f"{scheme}://{RELAY_ADDRESS}:{port}")
        for player in self._players:
            self._name_relays(player)
        return url

    def _name_relays(self, player):
        player.variables["KOIKOI_PUBLIC_RELAYS"] = ",".join(sorted(self._relays)) or "off"

    def home(self, public_address, carrier=False, symmetric=False, udp=True):
        """With `carrier`, the public address is the provider's NAT and not the home router.

        A `symmetric` NAT picks a new outside port for each destination.
        """
        uplink, gateway, outside = self.server, RELAY_ADDRESS, public_address
        if carrier:
            uplink = self._router(uplink, gateway, outside, "100.64.0.1")
            gateway, outside = "100.64.0.1", "100.64.0.2"
        router = self._router(uplink, gateway, outside, ROUTER_ADDRESS, symmetric)
        if not udp:
            router.filter("forward", "meta l4proto udp drop")
        return Home(self.player(router, PLAYER_ADDRESS), router, outside)

    def player(self, router, address):
        self._players.append(player := self._machine("player", router, ROUTER_ADDRESS, address))
        self._name_relays(player)
        return player

    def _machine(self, role, uplink, gateway, address):
        machine = Machine(self._stack, self._folder, role)
        port = f"p{secrets.token_hex(4)}"
        uplink.ip(
            f"link add {port} type veth peer name wan netns {machine.name}",
            f"link set {port} master lan up",
        )
        machine.ip(
            f"address add {address}/24 dev wan",
            "link set wan up",
            f"route add default via {gateway}",
        )
        return machine

    def _router(self, uplink, gateway, outside, inside, symmetric=False):
        router = self._machine("router", uplink, gateway, outside)
        router.ip("link add lan type bridge", f"address add {inside}/24 dev lan", "link set lan up")
        router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        nat = "masquerade fully-random" if symmetric else "masquerade"
        router.run("nft", "-f", "-", input=ROUTER_RULES.replace("masquerade", nat))
        return router


class Home:
    def __init__(self, player, router, outside):
        self.player, self.router, self._outside = player, router, outside

    def start_upnp(self, *flags):
        script = Path(__file__).with_name("router.py")
        service = self.router.python("-P", script, ROUTER_ADDRESS, self._outside, *flags)
        service.wait_for("ready")
        return service

    def forwarded(self):
        """The router's port forwarding rules."""
        chain = self.router.run("nft", "list", "chain", "ip", "router", "forwarded")
        return [line.strip() for line in chain.splitlines() if "dnat" in line]


@cache
def _namespaces_work():
    if not (sys.platform == "linux" and os.geteuid() == 0):
        return False
    if not all(map(shutil.which, ["ip", "nft", "unshare"])):
        return False
    trial = ["unshare", "--net", "--mount", "nft", "-f", "-"]
    return subprocess.run(trial, input=ROUTER_RULES, text=True, capture_output=True).returncode == 0


@contextmanager
def internet(folder):
    require(_namespaces_work(), "root on Linux, with network namespaces, iproute2 and nftables")
    with ExitStack() as stack:
        yield Internet(stack, folder)
