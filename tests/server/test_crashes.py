"""Several instances, killed servers and killed workers."""

import os
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import anyio
import httpx2
import pytest
from starlette.testclient import TestClient

from replay_server.archive.replays import Replays
from replay_server.archive.workers import Workers
from replay_server.settings import Settings
from replay_server.web.admission import Closing
from replay_server.web.app import create_app
from tests.support.archives import get, listed_ids, opened, post, threaded_server
from tests.support.matches import VECTORS, vector
from tests.support.server import PATIENCE, running_server, wait_until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")


def process_fields(process_id):
    """Those of /proc/ID/stat from the third on: state, parent, and so on."""
    with suppress(OSError):
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return None


def workers_of(server):
    everyone = ((name, process_fields(name)) for name in os.listdir("/proc") if name.isdigit())
    return [int(name) for name, f in everyone if f and int(f[1]) == server.process.pid]


def has_begun(worker):
    """A worker lowers its priority as it takes its first log."""
    return os.getpriority(os.PRIO_PROCESS, worker) > os.getpriority(os.PRIO_PROCESS, 0)


def busy_worker(server):
    (worker,) = wait_until(lambda: workers_of(server), "a worker")
    wait_until(lambda: has_begun(worker), "the worker to begin")
    return worker


def is_listening(server):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", server.port)) == 0


def end_workers(server):
    for worker in workers_of(server):
        os.kill(worker, signal.SIGKILL)
    wait_until(lambda: not workers_of(server), "the workers to be reaped")


@pytest.fixture(scope="module")
def shared_server():
    with running_server("--workers", 2) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """With no worker yet."""
    yield shared_server
    end_workers(shared_server)
    assert "Traceback" not in shared_server.output.read_text()


def test_twenty_simultaneous_uploads_to_two_instances_store_one(database):
    data = vector("valid-lucky-four")
    with ExitStack() as running, ThreadPoolExecutor(20) as threads:
        # They also start together, on a database that has no schema yet.
        archives = list(threads.map(running.enter_context, [opened(database), opened(database)]))
        servers = [running.enter_context(threaded_server(archive)) for archive in archives]
        answers = list(threads.map(lambda server: post(server, data), servers * 10))
        assert sorted(answer.status_code for answer in answers) == [200] * 19 + [201]
        for server in servers:
            assert listed_ids(server) == [answers[0].json()["id"]]


def test_every_acknowledged_upload_outlives_a_kill(database):
    logs = sorted((path.read_bytes() for path in VECTORS.glob("valid-*")), key=len)[:12]
    acknowledged = {}

    def upload(data):
        with suppress(httpx2.TransportError):
            acknowledged[post(server, data).raise_for_status().json()["id"]] = data
            if len(acknowledged) >= 3:
                server.process.kill()

    with running_server("--database", database) as server, ThreadPoolExecutor(12) as threads:
        list(threads.map(upload, logs))
    assert 3 <= len(acknowledged) < len(logs)
    with running_server("--database", database) as server:
        stored = {id: get(server, f"/api/matches/{id}/log").content for id in listed_ids(server)}
    assert stored.items() >= acknowledged.items()
    assert set(stored.values()) <= set(logs)


@on_linux
def test_a_worker_that_dies_costs_one_request(server):
    before = len(listed_ids(server))
    with ThreadPoolExecutor(3) as threads:
        doomed = threads.submit(post, server, vector("valid-twelve-rounds"))
        worker = busy_worker(server)
        os.kill(worker, signal.SIGSTOP)  # so that it cannot finish first
        others = [
            threads.submit(post, server, vector(f"valid-lucky-{n}")) for n in ("four", "pairs")
        ]
        wait_until(lambda: len(workers_of(server)) == 2, "a second worker")
        os.kill(worker, signal.SIGKILL)
        assert (doomed.result().status_code, doomed.result().headers["retry-after"]) == (503, "1")
        assert [other.result().status_code for other in others] == [201, 201]

    for other in others:  # which waits for its review
        get(server, f"/api/matches/{other.result().json()['id']}/replay")
    end_workers(server)
    assert len(listed_ids(server)) == before + 2
    assert post(server, b"junk").status_code == 422


@on_linux
def test_a_worker_that_overruns_is_ended():
    with running_server("--verify-seconds", 0.01) as server:
        answer = post(server, vector("valid-twelve-rounds"))
        assert answer.status_code == 503 and "retry-after" not in answer.headers
        assert "within 0.01 seconds" in answer.json()["message"]
        assert answer.json()["cause"] == "overran"
        wait_until(lambda: not workers_of(server), "the worker to end")
        assert listed_ids(server) == []


def assert_told_to_come_back(answer):
    assert (answer.status_code, answer.headers["retry-after"]) == (503, "5")
    assert answer.json() == {"message": "the server is stopping"}


def test_a_check_that_outlasts_the_server_is_told_to_come_back(sqlite_archive, monkeypatch):
    async def endless(*_):
        begun.set()
        await anyio.sleep_forever()

    begun = threading.Event()
    monkeypatch.setattr(Workers, "run", endless)
    with ThreadPoolExecutor(1) as threads, threaded_server(sqlite_archive) as server:
        upload = threads.submit(post, server, vector("valid-steps"))
        assert begun.wait(PATIENCE)
    assert_told_to_come_back(upload.result())


def test_an_upload_is_answered_once_it_is_stored_whatever_comes_after(sqlite_archive, monkeypatch):
    async def endless(*_):
        await anyio.sleep_forever()

    monkeypatch.setattr(Replays, "document", endless)
    with threaded_server(sqlite_archive) as server:
        assert post(server, vector("valid-steps")).status_code == 201


@pytest.mark.parametrize("path", ["/api/matches", "/api/matches?cancellable=true"])
def test_an_upload_is_answered_if_time_runs_out_while_it_is_written(
    sqlite_archive, monkeypatch, path
):
    def add_as_the_server_stops(*arguments, **options):
        anyio.from_thread.run_sync(closing.begin, 0)
        return add(*arguments, **options)

    add, closing = sqlite_archive.add, Closing()
    monkeypatch.setattr(sqlite_archive, "add", add_as_the_server_stops)
    with TestClient(create_app(Settings(access_log=False), sqlite_archive, closing)) as client:
        assert client.post(path, content=vector("valid-steps")).status_code == 201


@on_linux
def test_a_second_signal_ends_a_running_check_and_its_worker_at_once():
    with running_server() as server, ThreadPoolExecutor(1) as threads:
        upload = threads.submit(post, server, vector("valid-twelve-rounds"))
        worker = busy_worker(server)
        os.kill(worker, signal.SIGSTOP)  # so that it cannot finish first
        server.process.terminate()
        wait_until(lambda: not is_listening(server), "the server to begin stopping")
        server.process.send_signal(signal.SIGINT)
        assert_told_to_come_back(upload.result())
        server.process.wait()
        assert "Traceback" not in server.output.read_text()
        assert process_fields(worker) is None


@on_linux
@pytest.mark.parametrize("path", ["/api/verify", "/api/matches?cancellable=true"])
def test_a_check_whose_sender_hangs_up_is_ended(server, path):
    data = vector("valid-twelve-rounds")
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(data)}\r\n\r\n"
        connection.sendall(head.encode() + data)
        os.kill(busy_worker(server), signal.SIGSTOP)
    wait_until(lambda: not workers_of(server), "the worker to end")


@on_linux
def test_a_worker_imports_nothing_from_the_current_folder(server):
    folder = server.output.parent
    for name in ("struct", "pickle", "anyio", "msgpack"):
        (folder / f"{name}.py").write_text("open('imported', 'w').close()")
    assert post(server, vector("valid-both-lucky"), "/api/verify").json()["verdict"] == "valid"
    assert not (folder / "imported").exists()


@on_linux
def test_ctrl_c_lets_a_running_upload_finish_and_leaves_one_file(tmp_path):
    with running_server("--database", tmp_path / "db") as server, ThreadPoolExecutor(1) as threads:
        assert post(server, b"junk").status_code == 422
        (worker,) = workers_of(server)
        idle_threads = len(os.listdir(f"/proc/{worker}/task"))
        upload = threads.submit(post, server, vector("valid-lucky-four"))
        wait_until(lambda: len(os.listdir(f"/proc/{worker}/task")) > idle_threads, "the work")
        for process_id in (worker, server.process.pid):  # as a terminal does
            os.kill(process_id, signal.SIGINT)
        assert upload.result().status_code == 201
        assert server.process.wait() == 130
        assert "Traceback" not in server.output.read_text()
        assert process_fields(worker) is None
    assert [path.name for path in tmp_path.iterdir()] == ["db"]
