"""The relay's client and the archive's go through the same proxies, and trust the same people."""

import errno
import gc
import ssl
from contextlib import asynccontextmanager, suppress

import pytest
import trio

from koikoi_net.archive_client.errors import ServerUnreachable
from koikoi_net.archive_client.http import request
from koikoi_net.transport.causes import cause_of
from koikoi_net.transport.errors import RelayUnreachable
from koikoi_net.transport.proxies import proxy_for, trust_for
from koikoi_net.transport.tasks import background
from tests.support.relay import failure, paired, receive_exactly, threaded_relay
from tests.support.scripted_server import answer, scripted_server


@pytest.mark.parametrize(
    ("variables", "url", "proxy"),
    [
        ("HTTPS=a:1 HTTP=b:2 ALL=c:3", "https://example.org", "http://a:1"),
        ("HTTPS=a:1 HTTP=b:2 ALL=c:3", "http://example.org", "http://b:2"),
        ("HTTP=b:2", "https://example.org", None),
        ("HTTPS=https://a", "http://example.org", "https://a:443"),
        ("HTTPS=a:1", "http://127.0.0.1:8048", None),
        ("HTTPS=a:1", "http://192.168.1.5", None),
        ("ALL=socks5://me:p%40@c", "https://example.org", "socks5h://me:p%40@c:1080"),
        ("ALL=ftp://c NO=example.org", "https://www.example.org", None),
        ("ALL=c:3 NO=example.org", "https://badexample.org", "http://c:3"),
        ("ALL=c:3 NO=a,*.example.org", "https://www.example.org", None),
        ("ALL=c:3 NO=example.org:8048", "http://example.org:8048", None),
        ("ALL=c:3 NO=example.org:8048", "http://example.org", "http://c:3"),
        ("ALL=c:3 NO=127.0.0.0/8", "http://127.0.0.9:1", None),
        ("ALL=c:3 NO=127.0.0.0/8", "http://192.0.2.1", "http://c:3"),
        ("ALL=c:3 NO=::1", "http://[::1]:1", None),
        ("ALL=c:3 NO=a,*", "http://example.org", None),
    ],
)
def test_which_proxy_a_url_goes_through(monkeypatch, variables, url, proxy):
    for name, value in (variable.split("=") for variable in variables.split()):
        monkeypatch.setenv(f"{name}_PROXY", value)
    assert getattr(proxy_for(url), "url", None) == proxy


def test_the_systems_bypass_list_is_asked(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "c:3")
    monkeypatch.setattr("urllib.request.proxy_bypass", lambda host: host == "intranet:80")
    assert proxy_for("http://intranet") is None
    assert proxy_for("http://example.org")


@asynccontextmanager
async def socks_proxy(monkeypatch, password="hunter2"):
    """It leads every name to 127.0.0.1, and gives the list of names that it was asked for."""
    asked = []

    async def counted(stream):
        return await receive_exactly(stream, (await receive_exactly(stream, 1))[0])

    async def pump(source, sink, scope):
        with suppress(trio.BrokenResourceError):
            async for data in source:
                await sink.send_all(data)
        scope.cancel()

    async def serve(client):
        for reply in (b"\5\2", b""):  # the methods, and then the user's name
            await receive_exactly(client, 1)
            await counted(client)
            await client.send_all(reply)
        if await counted(client) != b"hunter2":
            return await client.send_all(b"\1\1")
        await client.send_all(b"\1\0")
        assert await receive_exactly(client, 4) == b"\5\1\0\3"
        asked.append((await counted(client)).decode())
        port = int.from_bytes(await receive_exactly(client, 2))
        await client.send_all(b"\5\0\0\1" + bytes(6))
        async with await trio.open_tcp_stream("127.0.0.1", port) as server, background() as tasks:
            tasks.start_soon(pump, client, server, tasks.cancel_scope)
            await pump(server, client, tasks.cancel_scope)

    async with background() as tasks:
        listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
        tasks.start_soon(trio.serve_listeners, serve, listeners)
        port = listeners[0].socket.getsockname()[1]
        monkeypatch.setenv("ALL_PROXY", f"socks5://me:{password}@127.0.0.1:{port}")
        yield asked


def by_name(url):
    return url.replace("127.0.0.1", "localhost")


async def test_both_clients_go_through_socks_and_past_it(monkeypatch):
    with threaded_relay() as relay, scripted_server(answer(200), answer(200)) as (url, seen):
        async with socks_proxy(monkeypatch) as asked:
            for no_proxy, spelt in (("", by_name), ("127.0.0.0/8", str)):
                monkeypatch.setenv("NO_PROXY", no_proxy)
                await request(spelt(url), limit=9, seconds=60)
                async with paired(spelt(relay.url)) as (host, guest):
                    await host.send_all(b"koi")
                    assert await receive_exactly(guest, 3) == b"koi"
    assert (asked, len(seen)) == (["localhost"] * 3, 2)


# httpcore2 leaves the socket to a proxy that refuses for the garbage collector.
@pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")
async def test_a_socks_proxys_refusal_does_not_quote_the_password(monkeypatch):
    async with socks_proxy(monkeypatch, "hunter3"):
        with pytest.raises(ServerUnreachable) as raised:
            await request("http://localhost:1", limit=9, seconds=60)
        for message in (str(raised.value), await failure(RelayUnreachable, "http://localhost:1")):
            assert message.endswith("the proxy did not open a tunnel")
            assert "hunter" not in message
    del raised
    gc.collect()


async def test_a_missing_file_of_certificates_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    assert "SSL_CERT_FILE" in await failure(RelayUnreachable, "https://localhost:1")
    with pytest.raises(ServerUnreachable, match="SSL_CERT_FILE"):
        await request("https://localhost:1", limit=9, seconds=60)


def test_a_private_authority_need_not_be_strict_x509():
    context = trust_for("https://example.org")
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)
    assert not context.verify_flags & ssl.VERIFY_X509_STRICT


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.ECONNREFUSED, "connection refused"),
        (10061, "connection refused"),
        (10065, "no route to host"),
        (10099, "the system's error 10099"),
    ],
)
def test_windows_errors_are_named_too(number, cause):
    assert cause_of(OSError(number, "Unknown error"), lambda error: None) == cause
