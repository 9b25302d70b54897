"""This machine's addresses, the one that a friend most likely reaches first."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

from koikoi_net.language import _
from koikoi_net.transport.routes import Interface

_VPN = re.compile("tun|tap|wg|zt|ppp|tailscale|zerotier|wireguard|vpn|hamachi", re.IGNORECASE)
_VIRTUAL = re.compile(
    "^(docker|br-|bridge|veth|virbr|lx[cd]br|cni|podman)|vbox|virtualbox|vmnet|vmware|hyper-v",
    re.IGNORECASE,
)
_HOME_NETWORKS = ip_network("192.168.0.0/16")


def usable_interfaces(versions: set[int]) -> list[Interface]:
    """For these IP versions. Loopback is given only when there is nothing else."""
    found = [
        (ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    usable = [
        (address, name)
        for address, name in found
        if address.version in versions and not (address.is_loopback or address.is_link_local)
    ]
    usable.sort(key=lambda item: _rank(*item))
    loopback = Interface("127.0.0.1" if 4 in versions else "::1", _("this machine only"))
    return [Interface(str(address), name) for address, name in usable] or [loopback]


def _rank(address: IPv4Address | IPv6Address, name: str) -> tuple[bool, bool, int, bool]:
    virtual, vpn = bool(_VIRTUAL.search(name)), bool(_VPN.search(name))
    return virtual, vpn, address.version, address not in _HOME_NETWORKS
