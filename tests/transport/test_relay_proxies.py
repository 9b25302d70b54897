"""Through real nginx, as an HTTPS reverse proxy with a path prefix, and real tinyproxy."""

import os
from types import SimpleNamespace

import pytest

from koikoi_net.archive_client.errors import ServerRefused, ServerUnreachable
from koikoi_net.archive_client.http import request
from koikoi_net.transport.errors import RelayUnreachable
from tests.support.nginx import behind_nginx, free_port, listening, program
from tests.support.relay import failure, paired, receive_exactly, threaded_relay

TINYPROXY = """
Listen 127.0.0.1
Port {port}
Timeout 600
ConnectPort {allowed}
BasicAuth player hunter2
LogLevel Connect
"""


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    with (
        threaded_relay() as relay,
        behind_nginx(tmp_path_factory.mktemp("nginx"), relay.url) as site,
    ):
        yield site


@pytest.fixture
def site(nginx, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
    return nginx


@pytest.fixture
def proxy(site, tmp_path):
    port, config, output = free_port(), tmp_path / "tinyproxy.conf", tmp_path / "output"
    config.write_text(TINYPROXY.format(port=port, allowed=site.port))
    with listening([program("tinyproxy"), "-d", "-c", config], port, output):
        yield SimpleNamespace(
            address=f"127.0.0.1:{port}",
            tunnels=lambda: output.read_text().count(f"CONNECT 127.0.0.1:{site.port}"),
        )


async def carries_data(url):
    data = os.urandom(64 * 1024)
    async with paired(url) as (host, guest):
        await host.send_all(data)
        await guest.send_all(await receive_exactly(guest, len(data)))
        return await receive_exactly(host, len(data)) == data


async def test_the_documented_reverse_proxy(site):
    assert await carries_data(site.url)


async def test_the_archives_client_trusts_the_same_and_takes_the_same_proxy(
    site, proxy, monkeypatch
):
    monkeypatch.setenv("HTTPS_PROXY", f"player:hunter%32@{proxy.address}")
    with pytest.raises(ServerRefused, match="HTTP 404"):
        await request(f"{site.url}/nothing", limit=9, seconds=60)
    assert proxy.tunnels() == 1
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(ServerUnreachable, match="certificate is not trusted"):
        await request(f"{site.url}/nothing", limit=9, seconds=60)


async def test_an_untrusted_certificate_is_refused(nginx):
    assert "certificate is not trusted" in await failure(RelayUnreachable, nginx.url)


async def test_a_reverse_proxy_that_drops_the_upgrade(site):
    url = site.url.replace("/koikoi", "/no-upgrade")
    assert "WebSockets do not get through" in await failure(RelayUnreachable, url)


@pytest.mark.parametrize("scheme", ["http://", ""])
async def test_https_proxy_is_used(site, proxy, monkeypatch, scheme):
    monkeypatch.setenv("HTTPS_PROXY", f"{scheme}player:hunter%32@{proxy.address}")
    assert await carries_data(site.url)
    assert proxy.tunnels() == 2


async def test_no_proxy_is_honoured(site, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy.address}")
    monkeypatch.setenv("NO_PROXY", "example.org,127.0.0.1")
    assert await carries_data(site.url)
    assert proxy.tunnels() == 0


async def test_a_proxys_refusals_name_it_but_not_the_password(site, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://player:hunter3@{proxy.address}")
    wrong_password = await failure(RelayUnreachable, site.url)
    monkeypatch.setenv("HTTPS_PROXY", f"http://player:hunter2@{proxy.address}")
    closed_port = await failure(RelayUnreachable, f"https://{proxy.address}")
    assert f"through the proxy {proxy.address}: the proxy wants a valid user" in wrong_password
    assert "the proxy refused (HTTP 403)" in closed_port
    assert "hunter" not in wrong_password + closed_port
