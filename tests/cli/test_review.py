"""`koikoi review`, and `api.review`."""

import json
import re
import sys

import pytest

from koikoi_net import api
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import split_log
from koikoi_net.protocol.verify import verify_log
from koikoi_net.storage import reviews
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.storage.matches import StoredMatch
from koikoi_net.viewer.document import replay_document
from tests.support.careers import review_of_vector
from tests.support.commands import assert_fails
from tests.support.matches import VECTORS, vector

LOG = VECTORS / "valid-steps.koikoi"


def store(name, secrets=None):
    home = Home.locate()
    home.matches_folder.mkdir(parents=True)
    stored = StoredMatch(home.matches_folder, Header.decode(split_log(vector(name)).header).id, 1)
    stored.log_path.write_bytes(vector(name))
    if secrets:
        secrets.write(stored.secrets_path)
    return stored


def test_it_leads_with_the_costs_and_then_gives_every_choice(koikoi):
    code, out, err = koikoi("review", LOG)
    assert (code, err) == (0, "")
    lead, choices = out.split("\nRound 1\n")
    wanted = ["Aki's choices cost", "Ben's choices cost", "to the cards", "bot's estimates"]
    assert [words for words in wanted if words not in lead] == []
    found = api.review(LOG)["decisions"]
    worst = max(found, key=lambda decision: decision["loss"])
    assert f"The worst mistakes:\n- Round 1, turn {worst['turn']}: " in lead
    for line, decision in zip(choices.splitlines(), found, strict=True):
        assert (
            line.startswith(f"- Turn {decision['turn']}. ")
            and decision["reason"].split(". ")[0] in line
        )


@pytest.mark.parametrize(
    ("flags", "reader"),
    [([], "Ben"), (["--player", " aki"], "Aki"), (["--player", "host"], "Aki"), (["--both"], None)],
)
def test_your_own_match_is_about_you_unless_you_ask(koikoi, flags, reader):
    store("valid-steps")
    lead = koikoi("review", *flags)[1].split("\nRound 1\n")[0]
    assert lead.splitlines()[2].startswith(f"{reader or 'Aki'}'s choices cost")
    listed = set(re.findall(r"- Round 1, turn \d+: (\w+) gave up", lead))
    assert listed == ({reader} if reader else {"Aki", "Ben"})
    assert (f"{reader}'s costliest choices:" if reader else "The worst mistakes:") in lead
    assert lead.index("koikoi replay") < lead.index("Best:")


def test_a_player_who_is_not_in_the_match_is_refused(koikoi):
    assert_fails(koikoi("review", LOG, "--player", "Cy"), 2, "'Cy'", "Aki, Ben, host or guest")


def test_the_account_of_luck_is_the_same_wherever_it_is_shown(koikoi):
    short, explained = (koikoi("review", LOG, *flags)[1] for flags in ([], ["--explain"]))
    verified = koikoi("verify", LOG, "--explain")[1]
    account = [line for line in short.splitlines() if "the cards" in line]
    page = json.dumps(replay_document(verify_log(LOG.read_bytes()), review_of_vector("steps")))
    assert len(account) == 2 and all(line in verified and line in page for line in account)
    assert "Sake cups" not in short
    assert "Sake cups" in explained and "Sake cups" in verified
    in_json = json.loads(koikoi("verify", LOG, "--explain", "--json")[1])["luck"]
    assert in_json["account"] == api.review(LOG)["luck"] and in_json["rows"]


def test_your_own_match_is_reviewed_once_and_nobody_elses_is_kept(koikoi, monkeypatch):
    koikoi("review", LOG)
    assert not Home.locate().path.exists()
    store("valid-steps")
    first = koikoi("review")
    monkeypatch.setattr(reviews, "review", None)
    assert koikoi("review") == first


def test_a_terminal_keeps_the_lead_in_sight_unless_asked_for_all(koikoi, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "--all" in (short := koikoi("review", LOG)[1]) and "Turn 1." not in short
    assert "Turn 1." in koikoi("review", LOG, "--all")[1]


def test_json_is_the_same_from_a_log_a_record_an_id_and_the_api(koikoi, tmp_path):
    found = api.review(LOG)
    assert found["players"] == ["Aki", "Ben"]
    for seat, lost in enumerate(found["lost"]):
        assert lost == pytest.approx(
            sum(d["loss"] for d in found["decisions"] if d["seat"] == seat)
        )
    first = found["decisions"][0]
    assert (first["round"], first["turn"], first["kind"]) == (1, 1, "play")
    assert first["chosen"]["play"] == api.read_match(LOG)["rounds"][0]["turns"][0]["play"]
    assert first["best"] in [value["choice"] for value in first["values"]]

    (record := tmp_path / "record.json").write_text(json.dumps(api.read_match(LOG)))
    assert api.review(LOG.read_bytes()) == api.review(api.read_match(LOG)) == found
    for source in ([LOG], [record], [store("valid-steps").id[:6]], []):
        assert json.loads(koikoi("review", *source, "--json")[1]) == found


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_match_that_can_be_resumed_against_a_person_is_not_reviewed(koikoi, flags):
    store("incomplete-mid-round", Secrets(bytes(32), code="code"))
    for source in ([], [VECTORS / "incomplete-mid-round.koikoi"]):
        result = koikoi("review", *source, *flags)
        assert_fails(result, 4, "still being played", "koikoi resume")
        assert result[1] == ""


@pytest.mark.parametrize("secrets", [None, Secrets(bytes(32), bot_level="easy")])
def test_an_abandoned_match_or_a_practice_is_reviewed_as_far_as_it_is_settled(koikoi, secrets):
    store("incomplete-mid-round", secrets)
    result = koikoi("review")
    assert_fails(result, 4, "Incomplete", "only the rounds that are settled")
    assert "There is no choice to review." in result[1]


def test_an_invalid_log_is_not_passed_off_as_sound(koikoi):
    assert_fails(koikoi("review", VECTORS / "cheat-wrong-draw.koikoi"), 3, "cheated")


@pytest.mark.parametrize(
    "match",
    [vector("incomplete-mid-round"), vector("cheat-wrong-draw"), b"", {}, 7, "absent"],
    ids=range(6),
)
def test_the_api_refuses_what_is_not_a_sound_match(match):
    with pytest.raises(api.KoiKoiError):
        api.review(match)


@pytest.mark.parametrize("command", ["score", "replay", "review"])
def test_the_koikoi_ai_layout_is_read_as_it_is(koikoi, command):
    code, out, err = koikoi(command, VECTORS.parent / "records" / "made-up-in-their-layout.json")
    assert (code, err) == (0, "")
    assert "Ben wins" in out and "55" in out
