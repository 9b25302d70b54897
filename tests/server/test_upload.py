"""`koikoi upload`, `matches --server` and `verify URL`."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from koikoi_net.cli.main import run
from koikoi_net.cli.uploading import offer_upload
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import split_log
from koikoi_net.storage.config import Config, write_setting
from koikoi_net.storage.home import Home
from tests.support.archives import get, threaded_server
from tests.support.homes import resigned
from tests.support.matches import VECTORS, vector
from tests.support.scripted_server import answer, scripted_server
from tests.support.server import PATIENCE

LOG, ID = VECTORS / "valid-lucky-four.koikoi", "51623f0f5b7aee79"
OTHER = VECTORS / "valid-awkward-names.koikoi"
OTHER_ID = Header.decode(split_log(OTHER.read_bytes()).header).id


@pytest.fixture(autouse=True)
def no_token(monkeypatch):
    monkeypatch.delenv("KOIKOI_TOKEN", raising=False)


@pytest.fixture
def koikoi(capsys, monkeypatch):
    """The command in this process: its exit code, stdout and stderr."""

    def koikoi(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        code = run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert [line.split()[0] for line in err.splitlines()] in ([], ["error:", "hint:"])
        return code, out, err

    return koikoi


def last_json_of(*arguments):
    command = [sys.executable, "-m", "koikoi_net", *arguments, "--json"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def configure(**settings):
    Home.locate().path.mkdir(exist_ok=True)
    for name, value in settings.items():
        write_setting(Home.locate().config_path, name, value)


def stored():
    return answer(201, {"id": ID})


def test_a_match_is_played_uploaded_listed_downloaded_and_verified(archive):
    played = last_json_of("practice", "--bot", "random", "--rounds", "1")
    with threaded_server(archive, upload_token="sesame") as server:
        uploaded = last_json_of("upload", "--server", server.url, "--token", "sesame", "--yes")
        link = f"{server.url}/m/{played['id']}"
        assert uploaded == {"id": played["id"], "url": link, "new": True, "unlisted": False}

        listed = last_json_of("matches", "--server", server.url)
        assert (listed["id"], listed["totals"], listed["url"]) == (
            played["id"],
            played["totals"],
            link,
        )
        downloaded = get(server, listed["log"]).content
        assert downloaded == Path(played["log"]).read_bytes()

        verdict = last_json_of("verify", f"{link}#move=3")
        assert (verdict["verdict"], verdict["id"]) == ("valid", played["id"])
        assert (
            last_json_of("replay", link)
            == get(server, f"/api/matches/{played['id']}").json()["record"]
        )


@pytest.mark.parametrize(
    ("typed", "code", "sent"), [(" Yes\n", 0, 1), ("\n", 0, 0), ("no\n", 0, 0), ("", 2, 0)]
)
def test_nothing_is_published_without_a_yes(koikoi, typed, code, sent):
    with scripted_server(stored()) as (url, seen):
        result, out, _ = koikoi("upload", LOG, "--server", url, typed=typed)
    assert (result, len(seen)) == (code, sent)
    assert out.index("names") < out.index("public") < out.index("[y/N]")
    assert (f"{url}/m/{ID}" in out) == bool(sent)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ([VECTORS / "cheat-coin.koikoi", "--yes"], 3, "Ben cheated"),
        ([VECTORS / "incomplete-header-only.koikoi", "--yes"], 4, "koikoi resume"),
        ([VECTORS / "unreadable-empty.koikoi", "--yes"], 5, "empty"),
        (["abcd", "--yes"], 5, "no such file"),
        (["--yes"], 2, "no finished match"),
        ([LOG, "--json"], 2, "--yes"),
        ([LOG, "--yes", "--token", "two words"], 2, "token"),
        ([LOG, "--yes", "--server", "localhost"], 2, "https://"),
    ],
)
def test_what_cannot_be_right_is_never_sent(koikoi, arguments, code, cause):
    with scripted_server() as (url, seen):
        result, _, err = koikoi("upload", "--server", url, *arguments)
    assert (result, seen) == (code, [])
    assert cause in err


def test_the_configured_token_goes_only_to_the_configured_server(koikoi, monkeypatch):
    assert "no server is named" in koikoi("upload", LOG, "--yes")[2]
    with scripted_server(*(stored() for _ in range(5))) as (url, seen):
        configure(server=f"{url}/club/", token="configured")
        koikoi("upload", LOG, "--yes")
        koikoi("upload", LOG, "--yes", "--server", f"{url.upper()}/club")
        koikoi("upload", LOG, "--yes", "--server", f"{url}/club2")
        monkeypatch.setenv("KOIKOI_TOKEN", "variable")
        koikoi("upload", LOG, "--yes")
        koikoi("upload", LOG, "--yes", "--token", "flag")
    tokens = [request.authorization and request.authorization.split()[1] for request in seen]
    assert tokens == ["configured", "configured", None, "variable", "flag"]


def test_a_new_server_does_not_get_the_old_ones_token(koikoi):
    with scripted_server(stored(), stored()) as (url, seen):
        configure(server=f"{url}/old", token="configured")
        koikoi("config", "server", f"{url}/new")
        koikoi("upload", LOG, "--yes")
        koikoi("upload", LOG, "--yes", "--server", f"{url}/old")
    assert [request.authorization for request in seen] == [None, "Bearer configured"]


def test_many_logs_take_one_yes_and_a_bad_one_stops_no_other(koikoi):
    logs = [LOG, VECTORS / "cheat-coin.koikoi", LOG, OTHER]
    with scripted_server(stored(), answer(201, {"id": OTHER_ID})) as (url, seen):
        code, out, err = koikoi("upload", *logs, "--server", url, typed="ｙ\n")
    assert (code, out.count("[y/N]"), "cheat-coin" in err) == (3, 1, True)
    assert "Upload 2 matches?" in out
    assert [request.body for request in seen] == [LOG.read_bytes(), OTHER.read_bytes()]


@pytest.mark.parametrize(("status", "sent"), [(410, 2), (401, 1)])
def test_only_a_refusal_that_holds_for_all_stops_the_rest(koikoi, status, sent):
    with scripted_server(answer(status), answer(201, {"id": OTHER_ID})) as (url, seen):
        code, out, _ = koikoi("upload", LOG, OTHER, "--server", url, "--yes", "--json")
    assert (code, len(seen), len(out.splitlines())) == (6, sent, sent - 1)


@pytest.mark.parametrize(
    ("status", "body"), [(404, {}), (200, b"<html>"), (200, {"features": "not unlisted"})]
)
@pytest.mark.parametrize(
    "command", [["upload", LOG, "-y", "--unlisted"], ["matches", "--search=a"]]
)
def test_an_older_server_is_not_asked_for_what_it_would_pass_over(koikoi, command, status, body):
    with scripted_server(answer(status, body), stored()) as (url, seen):
        code, _, err = koikoi(*command, "--server", url)
    assert (code, [request.path for request in seen]) == (6, ["/api/server"])
    assert "upgrade" in err


@pytest.mark.parametrize(
    ("status", "unlisted", "code", "said"),
    [
        (201, True, 0, "and unlisted"),
        (200, False, 0, "stays in the lists"),
        (201, None, 6, "listed"),
    ],
)
def test_the_player_hears_whether_a_match_is_unlisted(koikoi, status, unlisted, code, said):
    script = (
        answer(200, {"features": ["unlisted"]}),
        answer(status, {"id": ID, "unlisted": unlisted}),
    )
    with scripted_server(*script) as (url, seen):
        result, out, err = koikoi("upload", LOG, "--server", url, "--yes", "--unlisted")
    assert (result, seen[1].path) == (code, "/api/matches?unlisted=true")
    assert said in (err or out)


@pytest.mark.parametrize(
    ("status", "advice"),
    [(401, "KOIKOI_TOKEN"), (409, "koikoi verify"), (410, "took it down"), (429, "in 60 minutes")],
)
def test_a_refusal_is_explained(koikoi, status, advice):
    with scripted_server(answer(status, {"message": "because"}, retry_after=3600)) as (url, _):
        code, out, err = koikoi("upload", LOG, "--server", url, "--yes", "--json")
    assert (code, out) == (6, "")
    assert "because" in err and advice in err


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_server_cannot_pass_off_another_match(koikoi, command):
    with scripted_server(answer(200, vector("valid-lucky-four"))) as (url, _):
        code, out, err = koikoi(command, f"{url}/m/{'0' * 16}")
    assert code == 3 and f"sent match {ID}" in out + err


@pytest.mark.parametrize(
    ("typed", "status", "sent", "said"),
    [("", 201, 0, "later"), ("\n", 201, 0, "later"), ("y\n", 201, 1, ID), ("y\n", 507, 1, "later")],
)
def test_the_offer_after_a_match_defaults_to_no_and_never_fails(
    capsys, monkeypatch, typed, status, sent, said
):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    with scripted_server(answer(status, {"id": ID})) as (url, seen):
        offer_upload(LOG, Config(server=url))
    assert len(seen) == sent
    assert said in capsys.readouterr().out


def test_browsing_shows_names_as_they_are_and_passes_on_a_search(koikoi, sqlite_archive, tmp_path):
    with threaded_server(sqlite_archive) as server:
        assert "empty" in koikoi("matches", "--server", server.url)[1]
        for log in (VECTORS / "valid-awkward-names.koikoi", LOG):
            assert koikoi("upload", log, "--server", server.url, "--yes")[0] == 0
        awkward = get(server, "/api/matches").json()["matches"][1]
        host, guest = awkward["players"]
        search = ["--player", guest, "--player", host, "--key", awkward["fingerprints"][0]]
        _, out, _ = koikoi("matches", "--server", server.url, *search, "--since", "2020-01-01")
        assert f"{host} v {guest}" in out and awkward["url"] in out and ID not in out
        assert "--limit" in koikoi("matches", "--server", server.url, "--limit", 1)[1]
        assert "No match" in koikoi("matches", "--server", server.url, "--until", "2020-01-01")[1]

        (secret := tmp_path / "secret.koikoi").write_bytes(resigned(0, names=("Zoë", "Aki")).log)
        (public := tmp_path / "public.koikoi").write_bytes(resigned(1, names=("Zoë T", "Aki")).log)
        assert (
            "unlisted." in koikoi("upload", secret, "--server", server.url, "-y", "--unlisted")[1]
        )
        assert "stays unlisted" in koikoi("upload", secret, public, "--server", server.url, "-y")[1]
        out = koikoi("matches", "--server", server.url, "--search", "zoe")[1]
        assert out.count("/m/") == 1 and "Zoë T won, Aki resigned" in out
        code, _, err = koikoi("matches", "--server", server.url, "--since", "Monday")
        assert code == 2 and "since must be a date" in err
