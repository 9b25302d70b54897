"""What the first release wrote must open in every later one. These files are never rewritten."""

import shutil

from koikoi_net import api
from tests.support.commands import BOT, json_lines, processes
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
