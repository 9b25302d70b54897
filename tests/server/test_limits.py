"""Tokens, rates, the queue, and bodies that are too large or too slow."""

import asyncio
import errno
import select
import socket
import sys
from contextlib import ExitStack, suppress

import pytest
import uvicorn
from websockets.sync.client import connect

from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.relay import connections
from replay_server.errors import Refusal
from replay_server.settings import Settings
from replay_server.web.admission import Gate
from tests.support.archives import get, listed_ids, opened, post, store, threaded_server
from tests.support.matches import vector
from tests.support.server import PATIENCE, running_server, wait_until

ROUTES = ("/api/matches", "/api/verify")


@pytest.fixture
def server(sqlite_archive, caplog):
    with threaded_server(sqlite_archive) as server:
        yield server
    assert not any(record.exc_info for record in caplog.get_records("call"))


def dial(server, start=""):
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    connection.sendall(start.encode())
    return connection


def begin_post(server, header, path="/api/matches"):
    return dial(server, f"POST {path} HTTP/1.1\r\nHost: test\r\n{header}\r\n\r\n")


def trickle(server, connection):
    """Send a byte a second until the server speaks or hangs up, and give its first words."""
    with connection, suppress(ConnectionError):
        for _ in range(4 * int(Settings.stall_seconds)):
            connection.sendall(b"x")
            server.jump(1)
            get(server, "/healthz")  # By its answer, the server has dealt with both.
            if select.select([connection], [], [], 0)[0]:
                return connection.recv(12)
        pytest.fail("the server is still listening")
    return b""


@pytest.mark.parametrize("path", ROUTES)
def test_a_stated_size_over_the_limit_is_refused_before_any_of_it_is_sent(server, path):
    with begin_post(server, f"Content-Length: {MAX_LOG + 1}", path) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_the_largest_size_is_judged_and_one_byte_more_is_not(server):
    assert post(server, bytes(MAX_LOG)).status_code == 422
    assert "8 MiB" in post(server, bytes(MAX_LOG + 1)).json()["message"]
    assert post(server, iter([bytes(MAX_LOG), b"x"])).status_code == 413


@pytest.mark.parametrize("path", [*ROUTES, "/healthz", "/nowhere"])
def test_an_endless_body_is_cut_off_on_any_route(server, path):
    chunk = b"10000\r\n" + bytes(0x10000) + b"\r\n"
    connection = begin_post(server, "Transfer-Encoding: chunked", path)
    with connection, pytest.raises(ConnectionError):
        # The limit, as much again while the refusal is read, and the kernel's buffers.
        for _ in range(8 * MAX_LOG // len(chunk)):
            connection.sendall(chunk)


@pytest.mark.parametrize("head_start", [0, MAX_LOG // 2])
def test_a_trickling_body_is_cut_off_even_after_a_quick_start(server, head_start):
    connection = begin_post(server, f"Content-Length: {MAX_LOG}")
    connection.sendall(bytes(head_start))
    assert trickle(server, connection) == b"HTTP/1.1 408"


def test_trickling_headers_are_cut_off_but_an_idle_relay_socket_is_not(server):
    room = f"ws://127.0.0.1:{server.port}/relay/{'0' * 32}"
    with connect(f"{room}?role=host", proxy=None) as host:
        assert host.recv(PATIENCE) == "waiting"
        assert trickle(server, dial(server, "GET / HTTP/1.1\r\nSlow: ")) == b""
        with connect(f"{room}?role=guest", proxy=None):
            assert host.recv(PATIENCE) == "paired"


def test_a_reader_who_stalls_is_dropped(server, sqlite_archive):
    def is_dropped():
        server.jump(Settings.stall_seconds)
        try:
            stalled.sendall(b"\r\n")
        except ConnectionError:
            return True

    match_id = store(sqlite_archive, "valid-steps")
    request = f"GET /api/matches/{match_id}/log HTTP/1.1\r\nHost: test\r\n\r\n"
    with dial(server, request * 400) as stalled:  # far more than the kernel's buffers hold
        wait_until(is_dropped, "the server to hang up")
    assert get(server, f"/api/matches/{match_id}/log").content == vector("valid-steps")


@pytest.mark.skipif(sys.platform != "linux", reason="lowers another process's limit")
@pytest.mark.parametrize("known_at_the_start", [True, False])
def test_at_the_limit_on_open_files_callers_wait_and_one_line_is_logged(known_at_the_start):
    import resource

    def lower(process_id=0):
        resource.prlimit(process_id, resource.RLIMIT_NOFILE, (64, 64))

    with running_server(before=lower if known_at_the_start else None) as server:
        assert get(server, "/healthz").status_code == 200
        lower(server.process.pid)
        with ExitStack() as crowd:
            first, *_ = [crowd.enter_context(dial(server)) for _ in range(100)]
            wait_until(lambda: "must wait" in server.output.read_text())
            if known_at_the_start:  # Those who are in can still be sent a file.
                first.sendall(b"GET /static/icon.svg HTTP/1.1\r\nHost: test\r\n\r\n")
                assert first.recv(12) == b"HTTP/1.1 200"
        assert listed_ids(server) == []
        logged = server.output.read_text()
    assert logged.count("must wait") == 1 and "Traceback" not in logged


def test_a_caller_who_resets_at_once_does_not_close_the_listener():
    """Windows reports that as a failure of `accept` itself."""

    async def answer(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def call(listener):
        loop = asyncio.get_running_loop()
        accept, faults = loop.sock_accept, [ConnectionResetError(), OSError(errno.EINVAL, "64")]

        async def flaky_accept(listener):
            if faults:
                raise faults.pop()
            return await accept(listener)

        loop.sock_accept = flaky_accept
        config = uvicorn.Config(answer, lifespan="off", log_config=None, ws="none")
        server = connections.Server(config, listener, lambda seconds: None)
        serving = asyncio.create_task(server.serve())
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(b"GET / HTTP/1.1\r\nHost: test\r\n\r\n")
        status = await asyncio.wait_for(reader.read(12), PATIENCE)
        writer.close()
        server.should_exit = True
        await serving
        return status, faults

    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert asyncio.run(call(listener)) == (b"HTTP/1.1 204", [])


def test_uvicorn_still_has_the_undocumented_names_that_we_build_on():
    """If a hook were renamed, ours would silently never be called."""

    async def make():
        config = uvicorn.Config(lambda: None, lifespan="off", log_config=None)
        server = connections.Server(config, None, None)
        kinds = (connections.impatient_protocol(1), connections.RelaySocket)
        return server, *(kind(config, server.server_state, app_state={}) for kind in kinds)

    server, http, relay = asyncio.run(make())
    for ours in map(type, (server, http, relay)):
        hooks = [name for name in vars(ours) if not name.startswith("_")]
        assert hooks and [name for name in hooks if not hasattr(ours.__base__, name)] == []
    assert vars(server.server_state).keys() >= {"connections", "tasks"}
    assert server.config.http_protocol_class
    assert vars(http).keys() >= {"conn", "loop", "transport"}
    assert vars(relay).keys() >= {"config", "conn", "frames", "loop", "transport"}


def test_the_token_guards_both_routes_and_no_secret_is_logged():
    token, room = "open-sesame", "5" * 32
    with running_server("--quota", "25kB", env={"KOIKOI_SERVER_UPLOAD_TOKEN": token}) as server:
        for path in ROUTES:
            for wrong in ("", f"Basic {token}", f"Bearer {token}x", "Bearer é".encode()):
                refused = post(server, bytes(1_000_000), path, authorization=wrong)
                assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")
        accepted = post(server, vector("valid-lucky-four"), authorization=f"Bearer {token}")
        assert listed_ids(server) == [accepted.json()["id"]]  # Reading needs no token.
        over = post(server, vector("valid-steps"), authorization=f"Bearer {token}")
        assert over.status_code == 507

        get(server, f"/api/matches?token={token}")
        get(server, f"/wrong/prefix/relay/{room}")
        get(server, "/%0Aforged%1B")
        with connect(f"ws://127.0.0.1:{server.port}/relay/{room}?role=host", proxy=None) as host:
            host.recv(PATIENCE)
        logged = server.output.read_text()
    assert "POST /api/matches 201" in logged and "WS /relay/ 101" in logged
    assert not any(secret in logged for secret in (token, room, "\nforged", "\x1b"))


@pytest.mark.parametrize("trusted", [False, True])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(sqlite_archive, trusted):
    def status(path, address):
        return post(server, b"junk", path, **{"x-forwarded-for": address}).status_code

    proxies = ("127.0.0.0/8",) * trusted
    with threaded_server(sqlite_archive, uploads_per_minute=1, trusted_proxies=proxies) as server:
        assert status("/api/matches", "2001:db8::1") == 422
        assert status("/api/verify", "2001:db8::2") == 429  # one /64, and one limit for both
        assert (
            status("/api/matches", "192.0.2.1, 2001:db8::1") == 429
        )  # The client wrote the first.
        assert status("/api/matches", "192.0.2.1") == (422 if trusted else 429)


def test_a_full_queue_and_a_full_archive_are_refused_while_reads_go_on(tmp_path, caplog):
    with (
        opened(tmp_path / "db", quota=1000) as archive,
        threaded_server(archive, queue=1, stall_seconds=PATIENCE) as server,
    ):
        with begin_post(server, "Content-Length: 9\r\nExpect: 100-continue") as waiting:
            assert waiting.recv(12) == b"HTTP/1.1 100"
            busy = post(server, b"junk")
            assert (busy.status_code, busy.headers["retry-after"]) == (503, "5")
            assert busy.json()["cause"] == "busy"
            assert listed_ids(server) == []
        wait_until(lambda: post(server, vector("valid-steps")).status_code == 507)
    assert "Traceback" not in caplog.text


def refusal_at(gate, address):
    try:
        with gate.admit(address):
            return None
    except Refusal as refusal:
        return refusal.status, refusal.retry_after


def test_waiting_as_long_as_told_is_enough_and_old_addresses_are_forgotten():
    now = 0
    gate = Gate(queue=9, per_minute=3, clock=lambda: now)
    assert [refusal_at(gate, "a") for _ in range(4)] == [None, None, None, (429, 20)]
    assert refusal_at(gate, "b") is None
    now = 19
    assert refusal_at(gate, "a") == (429, 1)
    now = 20
    assert [refusal_at(gate, "a") for _ in range(2)] == [None, (429, 20)]
    now = 80
    assert refusal_at(gate, "c") is None
    assert list(gate._allowances) == ["c"]


def test_one_address_cannot_fill_the_queue():
    gate = Gate(queue=4, per_minute=100)
    with ExitStack() as inside:
        for address in "aa":
            inside.enter_context(gate.admit(address))
        assert refusal_at(gate, "a") == (429, 5)
        for address in "bc":
            inside.enter_context(gate.admit(address))
        assert refusal_at(gate, "d") == (503, 5)
    assert refusal_at(gate, "a") is None
