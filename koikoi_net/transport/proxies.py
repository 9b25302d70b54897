"""Which proxy a URL goes through, and whom to trust: for a relay and a replay server alike."""

import os
import ssl
import urllib.request
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import truststore

from koikoi_net.language import _
from koikoi_net.transport.addresses import Endpoint, is_loopback, parse_host
from koikoi_net.transport.errors import BadAddress, BadSurroundings
from koikoi_net.transport.urls import USUAL_PORTS


@dataclass(frozen=True)
class Proxy:
    endpoint: Endpoint
    url: str = field(repr=False)  # with its password
    trust: ssl.SSLContext | None


def proxy_for(url: str) -> Proxy | None:
    """By the environment, or else the system's settings. Raises `BadSurroundings`."""
    parts, settings = urlsplit(url), urllib.request.getproxies()
    target = Endpoint(parts.hostname or "", parts.port or USUAL_PORTS.get(parts.scheme, 0))
    names = [parts.scheme, "all", "socks"]
    if not _is_nearby(target.host):
        names.append("https")  # often the only one that an office sets
    name = next((name for name in names if settings.get(name)), None)
    if name is None or _is_exempt(target, settings.get("no", "")):
        return None
    try:
        return _parse(settings[name], socks=name == "socks")
    except (ValueError, KeyError, BadAddress):  # These quote the setting, password and all.
        message = _("{variable} is not the URL of an HTTP, HTTPS or SOCKS5 proxy")
        raise BadSurroundings(message.format(variable=f"{name.upper()}_PROXY")) from None


def trust_for(url: str) -> ssl.SSLContext | None:
    """For HTTPS, the system's authorities and the environment's. Raises `BadSurroundings`.

    Python 3.13's default context would refuse many a private authority, as not strict X.509.
    """
    if not url.startswith("https:"):
        return None
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    file, folder = (os.environ.get(name) or None for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"))
    try:
        if file or folder:
            context.load_verify_locations(file, folder)
    except OSError:
        raise BadSurroundings(_("SSL_CERT_FILE does not name a file of certificates")) from None
    return context


def _parse(setting: str, socks: bool) -> Proxy:
    parts = urlsplit(setting.strip() if "://" in setting else f"http://{setting.strip()}")
    # The proxy looks names up: behind one, this machine often cannot.
    scheme = "socks5h" if socks or parts.scheme in ("socks", "socks5") else parts.scheme
    usual_port = USUAL_PORTS[scheme]
    credentials = f"{parts.username}:{parts.password or ''}@" if parts.username else ""
    endpoint = Endpoint(parse_host(parts.hostname or ""), parts.port or usual_port)
    url = f"{scheme}://{credentials}{endpoint}"
    return Proxy(endpoint, url, trust_for(url))


def _is_nearby(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_global
    return is_loopback(host) or "." not in host


def _is_exempt(target: Endpoint, no_proxy: str) -> bool:
    """The standard library knows names and the system's list, but no networks or wildcards."""
    for item in no_proxy.lower().replace(",", " ").split():
        item = item.rpartition("://")[2]
        if item in ("*", target.host) or (item[:2] == "*." and target.host.endswith(item[1:])):
            return True
        with suppress(ValueError):
            if ip_address(target.host) in ip_network(item.strip("[]"), strict=False):
                return True
    return bool(urllib.request.proxy_bypass(str(target)))
