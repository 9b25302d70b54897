"""The routes, through a real socket."""

import json
from random import Random

import httpx2
import pytest
from sqlalchemy import create_engine, event, make_url

from koikoi_net.bots.levels import random_bot
from koikoi_net.formats.verdicts import verdict_json
from koikoi_net.game.choices import Resign
from koikoi_net.viewer.one_file import page_of_log
from replay_server.archive.database import database_url
from replay_server.settings import Settings
from replay_server.web import downloads
from replay_server.web.app import create_app
from tests.support.archives import (
    POSTGRES,
    document_of,
    get,
    in_process,
    listed_ids,
    opened,
    post,
    store,
    threaded_server,
    verdict_on,
)
from tests.support.matches import EXPECTED, VECTORS, Table, vector
from tests.support.server import running_server


@pytest.fixture
def server(sqlite_archive):
    with threaded_server(sqlite_archive, uploads_per_minute=1000) as server:
        yield server


def as_json(value):
    return json.loads(json.dumps(value))


def test_a_match_is_stored_once_and_served_whole(archive):
    data = vector("valid-awkward-names")
    verdict = verdict_on(data)
    match_id = verdict.log.header.id
    with threaded_server(archive) as server:
        first, again = post(server, data), post(server, data)
        assert (first.status_code, again.status_code) == (201, 200)
        assert (
            first.json()
            == again.json()
            == {"id": match_id, "url": f"{server.url}/m/{match_id}", "unlisted": False}
        )

        match = get(server, f"/api/matches/{match_id}").json()
        assert match.pop("record") == verdict.log.record().to_json()
        assert match.items() >= verdict_json(verdict).items()
        assert (match["rules"], match["size"]) == ({"rounds": 1}, len(data))
        assert get(server, "/api/matches").json() == {"matches": [match], "next": None}
        assert get(server, f"/api/matches/{match_id}/log").content == data
        for coding, used in (("gzip, br", "gzip"), ("identity", None), ("gzip;q=0", None)):
            replay = get(server, f"/api/matches/{match_id}/replay", **{"accept-encoding": coding})
            assert replay.json() == document_of(verdict)
            assert replay.headers.get("content-encoding") == used

        # Neither a known header nor a known head lets other bytes pass as the stored log.
        for spoiled in (data[:-1], data + b"\0", data[:-100] + bytes(10) + data[-90:]):
            assert post(server, spoiled).status_code == 422
        assert get(server, f"/api/matches/{match_id}/log").content == data


def test_every_vector_that_is_not_valid_is_refused_with_its_verdict(server):
    faulty = [expected for expected in EXPECTED if expected["verdict"] != "valid"]
    assert len(faulty) > 40
    before = listed_ids(server)
    for expected in faulty:
        answer = post(server, (VECTORS / expected["file"]).read_bytes())
        stated = {key: expected[key] for key in expected.keys() - {"file", "about"}}
        assert answer.status_code == 422, expected["file"]
        assert answer.json().items() >= stated.items(), expected["file"]
        assert answer.json()["reason"] in answer.json()["message"]
    assert listed_ids(server) == before


def test_a_fork_of_a_stored_match_is_refused(server):
    one, other = Table().play("play"), Table().play("play")
    one.step(Resign())
    other.bot = random_bot(Random(1))
    assert post(server, one.play().log).status_code == 201
    refused = post(server, other.play().log)
    assert (refused.status_code, refused.json()["id"]) == (409, one.header.id)
    assert get(server, f"/api/matches/{one.header.id}/log").content == one.log


def test_verify_replays_any_bytes_and_stores_nothing(server):
    before = listed_ids(server)
    for name in ("valid-lucky-four", "cheat-coin", "unreadable-empty"):
        verdict = verdict_on(vector(name))
        answer = post(server, vector(name), "/api/verify")
        assert answer.status_code == 200
        assert answer.json() == as_json(verdict_json(verdict) | {"replay": document_of(verdict)})
    assert listed_ids(server) == before


def test_an_unlisted_match_has_only_its_link_whoever_uploads_it_again(archive):
    data, listed = vector("valid-lucky-four"), store(archive, "valid-awkward-names")
    with in_process(archive) as client:
        assert "unlisted" in client.get("/api/server").json()["features"]
        for doubtful in ("", "maybe", "true&unlisted=false"):
            assert client.post(f"/api/matches?unlisted={doubtful}", content=data).status_code == 400
        for status, query in ((201, "?unlisted=true"), (200, ""), (200, "?unlisted=false")):
            answer = client.post(f"/api/matches{query}", content=data)
            assert (answer.status_code, answer.json()["unlisted"]) == (status, True)
        match = client.get(f"/api/matches/{answer.json()['id']}").json()
        assert client.get(f"/api/matches/{match['id']}/log").content == data
        assert client.get(match["url"]).headers["x-robots-tag"] == "noindex"

        key = match["fingerprints"][0]
        assert key not in archive.summary(listed)["fingerprints"]
        for query in ("", "search=Aki", "player=Aki", f"key={key}", f"search={match['id']}"):
            for path in ("/api/matches", "/"):
                assert f"m/{match['id']}" not in client.get(f"{path}?{query}").text
        assert key not in client.get("/players").text
        for path in (f"/api/players/{key}", f"/players/{key}", f"/m/{match['id'][:15]}"):
            assert client.get(path).status_code == 404

        again = client.post("/api/matches?unlisted=true", content=vector("valid-awkward-names"))
        assert (again.json()["id"], again.json()["unlisted"]) == (listed, False)


def test_a_log_that_is_no_longer_at_hand_is_sent_in_slices(archive, monkeypatch):
    monkeypatch.setattr(downloads, "_LOGS_AT_HAND", 0)
    monkeypatch.setattr(downloads, "_SLICE", 10_000)
    with in_process(archive) as client:
        path = f"/api/matches/{store(archive, 'valid-steps')}/log"
        assert client.get(path).content == vector("valid-steps")


def test_a_one_file_replay_counts_as_the_log_inside_it(tmp_path):
    data = vector("valid-lucky-four")
    page = page_of_log(data, verdict_on(data))
    with opened(tmp_path / "db") as archive, in_process(archive) as client:
        assert archive.log(client.post("/api/matches", content=page).json()["id"]) == data
        assert client.post("/api/verify", content=page[:2000]).json()["verdict"] == "unreadable"


def test_a_players_record_and_a_shortened_id(archive):
    match = archive.summary(store(archive, "valid-steps", uploaded=0))
    key = match["fingerprints"][match["winner"]]
    with in_process(archive) as client:
        assert client.get(f"/api/players/{key.upper()}").json() == {
            "fingerprint": key,
            "name": match["players"][match["winner"]],
            "played": 1,
            "won": 1,
            "lost": 0,
            "tied": 0,
            "practice": 0,
            "last": "1970-01-01T00:00:00.000000Z",
        }
        short = f"/api/matches/{match['id'][:6].upper()}"
        assert client.get(short).json()["id"] == match["id"]
        assert client.get(f"{short}/log").content == vector("valid-steps")


def test_each_error_is_json_and_each_answer_has_the_security_headers(sqlite_archive):
    sqlite_archive.remove(removed := store(sqlite_archive, "valid-steps"))
    statuses = {
        "/healthz": 200,
        "/": 200,
        "/static/cards.svg": 200,
        "/api/matches?limit=0": 400,
        "/api/matches?player=%ff%00": 200,
        "/api/matches/%00": 404,
        "/api/matches/": 404,
        "/api": 404,
        "/api/players/x": 404,
        "/api/verify": 405,
        **{f"/api/matches/{'0' * 16}{part}": 404 for part in ("", "/log", "/replay")},
        **{f"/api/matches/{removed}{part}": 410 for part in ("", "/log", "/replay")},
    }
    with threaded_server(sqlite_archive) as server:
        for path, status in statuses.items():
            answer = get(server, path)
            assert answer.status_code == status, path
            assert status == 200 or answer.json()["message"]
            policy = answer.headers["content-security-policy"]
            assert "default-src 'self'" in policy
            assert set(policy.replace(";", "").split()[1::2]) == {"'self'", "'none'"}
            assert answer.headers["x-content-type-options"] == "nosniff"
            assert answer.headers["referrer-policy"] == "no-referrer"
        assert post(server, vector("valid-steps")).status_code == 410


@pytest.mark.parametrize("prefix", ["/games/koikoi", "/api"])
def test_a_proxy_may_strip_the_prefix_or_pass_it_on(sqlite_archive, prefix):
    match_id = store(sqlite_archive, "valid-steps")
    public = f"https://koikoi.example{prefix}"
    with threaded_server(sqlite_archive, public_url=public) as server:
        for start in ("", prefix):
            listed = get(server, f"{start}/api/matches").json()["matches"]
            assert listed[0]["url"] == f"{public}/m/{match_id}"
            for path in ("/", f"/m/{match_id}", "/static/cards.svg"):
                assert get(server, start + path).status_code == 200
        assert get(server, prefix).headers["location"] == f"{prefix}/"


async def test_a_full_disk_is_a_507_and_stores_nothing_in_part(tmp_path):
    with opened(tmp_path / "db") as archive:

        @event.listens_for(archive.engine, "checkout")
        def forbid_growth(connection, *_):
            connection.execute("PRAGMA max_page_count = 1")

        transport = httpx2.ASGITransport(create_app(Settings(), archive))
        async with httpx2.AsyncClient(transport=transport, base_url="http://localhost") as client:
            refused = await client.post("/api/matches", content=vector("valid-lucky-four"))
            assert (refused.status_code, refused.json()) == (
                507,
                {"message": "the server's disk is full"},
            )
            assert (await client.get("/api/matches")).json()["matches"] == []


def test_a_database_that_goes_away_is_a_503_until_it_is_back(postgres):
    name = make_url(postgres).database
    admin = create_engine(database_url(POSTGRES), isolation_level="AUTOCOMMIT")
    with running_server("--database", postgres) as server, admin.connect() as connection:
        connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        sessions = f"pg_stat_activity WHERE datname = '{name}'"
        connection.exec_driver_sql(f"SELECT pg_terminate_backend(pid, 60000) FROM {sessions}")
        refused = post(server, vector("valid-lucky-four"))
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "5")
        assert get(server, "/healthz").status_code == 200
        connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert post(server, vector("valid-lucky-four")).status_code == 201
        assert "Traceback" not in server.output.read_text()
    admin.dispose()
