"""The server of `host --web`. tests/browser plays through it."""

import socket
from contextlib import asynccontextmanager
from dataclasses import replace

import httpx2
import pytest
import trio
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from koikoi_net.transport import tcp
from koikoi_net.transport.dialling import dial
from koikoi_net.transport.errors import CannotListen, RelayUnreachable, RoomEmpty
from koikoi_net.transport.listening import listen
from koikoi_net.transport.routes import Door, Interface, Meeting, Relay, Web
from koikoi_net.transport.tasks import background
from tests.support.relay import failure, new_room

MEETING = Meeting(new_room(), b"")
WEB = Web(0, "127.0.0.1", pages=(Route("/play", PlainTextResponse("the page")),))


@asynccontextmanager
async def serving(route=WEB, notice=pytest.fail):
    async def echo(stream, proved):
        await stream.send_all(await stream.receive_some())
        await stream.receive_some()

    async with background() as tasks:
        yield await tasks.start(listen, (route,), MEETING, echo, notice, False)


async def get(door, path):
    async with httpx2.AsyncClient(trust_env=False, follow_redirects=True) as client:
        return await client.get(f"http://127.0.0.1:{door.web.port}{path}")


async def test_it_serves_the_page_and_its_room_and_then_frees_the_port(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "127.0.0.1:1")  # not for the host's way to its own room
    async with serving() as door:
        monkeypatch.delenv("ALL_PROXY")
        assert door.address == door.page == Relay(f"http://127.0.0.1:{door.web.port}")
        assert [(await get(door, path)).text for path in ("/", "/play")] == ["the page"] * 2
        assert (await get(door, "/api/matches")).status_code == 404
        async with dial(door.address, MEETING) as stream:
            await stream.send_all(b"koi")
            assert await stream.receive_some() == b"koi"
            assert stream.path == ("relay", True, None)  # nowhere to meet by name next time
    async with serving(door.web) as again:
        assert again == door


async def test_it_is_no_relay_for_others_and_nobody_else_can_host_its_room():
    async with serving() as door:
        await failure(RoomEmpty, door.address.url, new_room(), 1)
        for room in (new_room(), MEETING.room):
            assert "is full" in await failure(RelayUnreachable, door.address.url, room, 0)


async def test_a_tunnel_may_keep_its_path_or_drop_it():
    async with serving(replace(WEB, public_url="https://example.org/koi")) as door:
        assert door.address == Relay("https://example.org/koi")
        assert [(await get(door, path)).text for path in ("/play", "/koi/")] == ["the page"] * 2


@pytest.mark.parametrize(("first", "now"), [("10.0.0.2", "10.0.0.2"), ("10.0.0.3", "10.0.0.1")])
async def test_the_first_address_is_kept_or_its_loss_is_told(monkeypatch, first, now):
    found = Door((), "10.0.0.1:5", (Interface("10.0.0.2:5", "eth1"),))
    monkeypatch.setattr(tcp, "door_of", lambda route, listeners: found)
    told, first, now = [], f"http://{first}:5", f"http://{now}:5"
    async with serving(replace(WEB, first_url=first), told.append) as door:
        assert (door.address, door.web.first_url) == (Relay(now), first)
    assert [f"changed from {first} to {now}" in text for text in told] == [True] * (first != now)


async def test_a_port_in_use_is_named():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CannotListen, match="in use"),
    ):
        async with serving(replace(WEB, port=taken.getsockname()[1])):
            pass


async def test_nothing_that_a_stranger_sends_is_printed(monkeypatch, capfd):
    monkeypatch.setattr("logging.root.handlers", [])
    async with serving() as door, await trio.open_tcp_stream("127.0.0.1", door.web.port) as stream:
        await stream.send_all(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert b" 400 " in await stream.receive_some()
    assert capfd.readouterr() == ("", "")
