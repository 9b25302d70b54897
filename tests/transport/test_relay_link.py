import os
import socket
from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio
import trio.testing
from websockets.trio.client import connect

from koikoi_net.relay.rooms import Relay, RelayLimits
from koikoi_net.transport import relay_link
from koikoi_net.transport.errors import LinkError, RelayUnreachable, RoomBusy, RoomEmpty
from koikoi_net.transport.relay_link import open_relay
from koikoi_net.transport.tasks import background
from tests.support.relay import failure, new_room, paired, receive_exactly, threaded_relay


@pytest.fixture(scope="module")
def url():
    with threaded_relay(Relay(RelayLimits(bytes_per_second=10**8))) as server:
        yield server.url


@asynccontextmanager
async def answering(reply):
    """The URL of something that is not a relay. With no reply, it stays silent."""

    async def answer(stream):
        await stream.receive_some()
        await (trio.sleep_forever() if reply is None else stream.send_all(reply))

    async with background() as nursery:
        [listener] = await nursery.start(partial(trio.serve_tcp, answer, 0, host="127.0.0.1"))
        yield f"127.0.0.1:{listener.socket.getsockname()[1]}"


async def test_websockets_still_has_the_undocumented_names_that_we_use(url):
    async with connect(f"ws{url[4:]}/relay/{new_room()}?role=host", proxy=None) as connection:
        assert isinstance(connection.stream, trio.abc.Stream)
        assert all(
            map(callable, (connection.close_stream, connect.connect, connect.process_redirect))
        )


async def test_a_whole_log_arrives_and_then_the_end(url):
    log = os.urandom(4 * 2**20)

    async def send_and_leave():
        await host.send_all(log)
        await host.aclose()

    async with paired(url + "/") as (host, guest), background() as nursery:
        nursery.start_soon(send_and_leave)
        assert await guest.receive_some(5) == log[:5]
        assert await receive_exactly(guest, len(log)) == log[5:]
        assert await guest.receive_some() == b""
        with pytest.raises(trio.BrokenResourceError):
            await guest.send_all(b"anyone?")


async def test_closing_wakes_a_reader_and_refuses_further_use(url):
    async def close_soon():
        await trio.testing.wait_all_tasks_blocked()
        await trio.aclose_forcefully(host)

    async with paired(url) as (host, guest), trio.open_nursery() as nursery:
        nursery.start_soon(close_soon)
        for use in (host.receive_some, partial(host.send_all, b"x")):
            with pytest.raises(trio.ClosedResourceError):
                await use()
        assert await guest.receive_some() == b""


@pytest.mark.parametrize(
    "error",
    [OSError("disk"), KeyboardInterrupt(), ExceptionGroup("two", [ValueError(), KeyError()])],
    ids=repr,
)
@pytest.mark.parametrize("cancelled", [False, True])
async def test_the_users_error_comes_out_unchanged(url, error, cancelled):
    with trio.CancelScope() as scope, pytest.raises(type(error)) as caught:
        async with paired(url):
            if cancelled:
                scope.cancel()
            raise error
    assert caught.value is error


async def test_cancellation_does_not_wait_for_the_relay(url, monkeypatch):
    monkeypatch.setattr(relay_link, "GOODBYE_SECONDS", 3600)
    with trio.CancelScope() as scope:
        async with paired(url) as (host, _), background() as nursery:
            # With nobody reading, a goodbye could not get through.
            nursery.start_soon(host.send_all, bytes(32 * 2**20))
            await trio.testing.wait_all_tasks_blocked(cushion=0.02)
            scope.cancel()
            await trio.sleep_forever()
    assert scope.cancelled_caught


async def test_an_empty_room_and_a_full_one(url):
    room = new_room()
    assert "nobody is waiting" in await failure(RoomEmpty, url, room, 1)
    async with paired(url, room):
        for seat in (0, 1):
            assert "already taken" in await failure(RoomBusy, url, room, seat)


@pytest.mark.parametrize(
    ("limit", "kind", "cause"),
    [
        ({"rooms": 0}, RelayUnreachable, "is full"),
        ({"rooms_per_address": 0}, RelayUnreachable, "no more matches from your address"),
        ({"wait_seconds": 0.01}, LinkError, "expired"),
    ],
)
async def test_each_limit_is_named(limit, kind, cause):
    with threaded_relay(Relay(RelayLimits(**limit))) as server:
        assert cause in await failure(kind, server.url)


async def test_a_waiting_host_learns_that_the_relay_has_stopped():
    with threaded_relay() as server, pytest.raises(LinkError, match="went away"):
        async with open_relay(server.url, new_room(), 0, lambda has_page: server.stop()):
            pass


async def test_nobody_listening():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        message = await failure(RelayUnreachable, f"http://{address}")
    assert message == f"cannot reach the relay at http://{address}: connection refused"


@pytest.mark.parametrize(
    ("scheme", "reply", "cause"),
    [
        ("http", b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n", "no relay is there"),
        ("http", b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n", "WebSockets do not get through"),
        ("http", b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n", "it is down"),
        (
            "http",
            b"HTTP/1.1 301 Moved\r\nLocation: https://relay.example/relay/ab\r\n\r\n",
            "redirects to 'https://relay.example'",
        ),
        ("http", b"SSH-2.0-OpenSSH\r\n", "not a relay"),
        ("https", b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak HTTPS"),
    ],
)
async def test_what_answers_in_place_of_a_relay_is_named(scheme, reply, cause):
    async with answering(reply) as address:
        assert cause in await failure(RelayUnreachable, f"{scheme}://{address}")


async def test_a_server_that_never_answers(monkeypatch):
    monkeypatch.setattr(relay_link, "DIAL_SECONDS", 0.1)
    async with answering(None) as address:
        assert "no answer" in await failure(RelayUnreachable, f"http://{address}")


@pytest.mark.parametrize(
    "url", ["http://", "http://[::1", "http://127.0.0.1:port", "http://me:hunter2@localhost"]
)
async def test_a_url_that_cannot_be_dialled(url):
    message = await failure(RelayUnreachable, url)
    assert "not the address of a relay" in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    "proxy",
    ["ftp://me:hunter2@127.0.0.1", "http://me:hunter2/@127.0.0.1:1", "http://hunter2@[::1"],
)
async def test_a_bad_proxy_setting_is_not_quoted(url, monkeypatch, proxy):
    monkeypatch.setenv("HTTP_PROXY", proxy)
    cause = "HTTP_PROXY is not the URL of an HTTP, HTTPS or SOCKS5 proxy"
    assert await failure(RelayUnreachable, url) == f"cannot reach the relay at {url}: {cause}"
