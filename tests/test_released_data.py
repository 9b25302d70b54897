"""What a release wrote must open in every later one. These files are never rewritten."""

import shutil

import pytest

from koikoi_net import api
from koikoi_net.cli.main import run
from koikoi_net.crypto.identity import fingerprint
from koikoi_net.storage.default_rules import default_rules
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.history import against, tally
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import indexed_matches
from tests.support.commands import BOT, LOOPBACK, json_lines, processes
from tests.support.matches import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def test_a_log_of_format_1_verifies():
    verdict = api.verify(FIXTURES / "log-v1.koikoi")
    assert (verdict["verdict"], verdict["id"], verdict["totals"]) == (
        "valid",
        "1f78f57e74607fa8",
        [54, 0],
    )


def test_a_home_of_version_1_keeps_its_key_and_resumes_its_matches(tmp_path):
    home = shutil.copytree(FIXTURES / "home-v1", tmp_path / "home")
    (log,) = home.glob("matches/11e1ed63be39ad08.host.koikoi")
    before = log.read_bytes()
    with processes() as start:
        (me,) = json_lines(start("whoami", "--json").finish()[1])
        assert (me["name"], me["fingerprint"]) == ("Aki", "20e417259650ff861a0820aabf8168fb")
        listed = json_lines(start("matches", "--json").finish()[1])
        assert {match["id"]: match["finished"] for match in listed} == {
            "11e1ed63be39ad08": False,
            "b1330079df374e9e": False,
        }

        # The stored port may be anybody's today.
        host = start("resume", "11e1ed63be39ad08", "--port", 0, "--json")
        guest = start(
            "resume", "11e1ed63be39ad08", "--address", host.event("invite")["address"], *BOT
        )
        assert host.event("ask")["hand"] == ["4-2", "7-1", "9-2", "9-4", "10-4", "11-4"]
        host.send('{"resign": true}')
        practice = start("resume", "b1330079df374e9e", *BOT)
        for process in (host, guest, practice):
            assert api.verify(process.event("result")["log"])["verdict"] == "valid"
    assert log.read_bytes().startswith(before)


def test_a_home_of_version_1_tells_practice_from_a_friends_match(capsys):
    shutil.copytree(FIXTURES / "home-v1", Home.locate().path)
    assert run(["matches", "--json"]) == 0
    practice = {match["id"]: match["practice"] for match in json_lines(capsys.readouterr().out)}
    assert practice == {"11e1ed63be39ad08": False, "b1330079df374e9e": True}


def test_a_home_of_version_1_knows_the_keys_that_it_met(tmp_path):
    friends = Friends(Home(shutil.copytree(FIXTURES / "home-v1", tmp_path / "home")))
    (ben,) = friends.all()
    assert (ben.name, ben.fingerprint) == ("ben", "e261ee65415952a035c5853c07b4b402")
    assert friends.meet("Веn", bytes(32)).namesake == ben
    assert friends.all()[0] == ben


@pytest.mark.parametrize("from_backup", [False, True])
def test_a_home_of_version_2_and_its_backup_open_whole(monkeypatch, from_backup):
    home = Home.locate()
    if from_backup:
        monkeypatch.setenv("KOIKOI_PASSPHRASE", "moon viewing 月見")
        assert run(["restore", str(FIXTURES / "home-v2.backup")]) == 0
    else:
        shutil.copytree(FIXTURES / "home-v2", home.path)
    ben, doubtful = Friends(home).all()
    assert (ben.name, len(ben.fingerprints), ben.secrets) == ("ベン", 2, (b"\1" * 32, b"\2" * 32))
    assert (fingerprint(ben.key), doubtful.borrowed) == (ben.fingerprint, "Веn")
    matches = indexed_matches(home)
    assert tally(against(matches, ben)) == (1, 1, 0, 1_790_600_000)
    assert {match.summary.fingerprints[0] for match in matches} == {
        fingerprint(home.identity().public)
    }
    config = home.config()
    assert (config.name, config.language, config.public_relays) == ("Aki", "en", "off")
    assert (config.token, config.token_owner) == ("sesame", "http://127.0.0.1:8048")
    assert default_rules(home).rounds == 6


def test_a_match_with_secrets_of_version_2_resumes(tmp_path):
    shutil.copytree(FIXTURES / "secrets-v2", tmp_path / "home")
    with processes() as start:
        host = start("resume", *LOOPBACK, "--json")
        guest = start("resume", "--address", host.event("invite")["address"], *BOT)
        assert host.event("ask")["hand"] == [
            "1-3",
            "2-2",
            "3-4",
            "4-3",
            "6-1",
            "6-2",
            "6-3",
            "10-4",
        ]
        host.send('{"resign": true}')
        for process in (host, guest):
            assert api.verify(process.event("result")["log"])["verdict"] == "valid"
