"""A small internet of network namespaces, with no way out and nothing in the machine's own."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tests.support.computers import Computer
from tests.support.needs import require
from tests.support.server import PATIENCE

RELAY_ADDRESS = "203.0.113.1"
# As in real life, every home uses the same addresses.
ROUTER_ADDRESS, PLAYER_ADDRESS = "192.168.1.1", "192.168.1.20"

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


class Internet:
    """Its own machine, at `RELAY_ADDRESS`, is the switch that joins the homes' routers."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        self.server = Machine(stack, folder, "internet")
        self.server.ip(
            "link add lan type bridge", f"address add {RELAY_ADDRESS}/24 dev lan", "link set lan up"
        )

    def home(self, public_address, carrier=False):
        """With `carrier`, the public address is the provider's NAT and not the home router."""
        uplink, gateway, outside = self.server, RELAY_ADDRESS, public_address
        if carrier:
            uplink = self._router(uplink, gateway, outside, "100.64.0.1")
            gateway, outside = "100.64.0.1", "100.64.0.2"
        router = self._router(uplink, gateway, outside, ROUTER_ADDRESS)
        return Home(
            self._machine("player", router, ROUTER_ADDRESS, PLAYER_ADDRESS), router, outside
        )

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

    def _router(self, uplink, gateway, outside, inside):
        router = self._machine("router", uplink, gateway, outside)
        router.ip("link add lan type bridge", f"address add {inside}/24 dev lan", "link set lan up")
        router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        router.run("nft", "-f", "-", input=ROUTER_RULES)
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
