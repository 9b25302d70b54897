"""`verify`, `replay` and `score`."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from koikoi_net import api
from koikoi_net.cli import output
from koikoi_net.cli.main import with_files_matched
from koikoi_net.game.choices import Resign
from koikoi_net.protocol.verify import skim_log, verify_log
from koikoi_net.storage.home import Home
from koikoi_net.wording.names import names_in
from tests.support.commands import assert_fails, json_lines
from tests.support.matches import EXPECTED, GENERATED_RECORDS, VECTORS, Table, vector


def path(name):
    return VECTORS / f"{name}.koikoi"


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("valid-steps", 0, ["Valid. Aki wins 2 to 0", "confirm the fingerprints", "signed every"]),
        ("cheat-wrong-draw", 3, ["Aki cheated in round 1, turn 2: they passed off another card"]),
        ("altered-bit", 3, ["changed or damaged", "in entry 12", "blames neither"]),
        ("incomplete-mid-round", 4, ["before Ben has helped to turn up", "no round is settled"]),
    ],
)
def test_a_verdict_in_words(koikoi, name, code, words):
    returned, out, err = koikoi("verify", path(name))
    assert (returned, err) == (code, "")
    assert [phrase for phrase in words if phrase not in out] == []


def test_explaining_shows_the_seeds_the_cards_and_the_luck(koikoi):
    steps = json.loads((VECTORS / "steps.json").read_text())
    out = koikoi("verify", "--explain", path("valid-steps"))[1]
    assert all(text in out for text in (*steps["seed"], " ".join(steps["cards"][:8]), "Sake cups"))


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["incomplete-header-only", "unreadable-empty", "cheat-coin", "valid-steps"], 3),
        (["valid-lucky-four", "unreadable-empty", "incomplete-header-only"], 5),
    ],
)
def test_several_logs_each_get_a_verdict_in_order(start, names, code):
    returned, out, _ = start("verify", "--json", *map(path, names)).finish()
    verdicts = {expected["file"]: expected["verdict"] for expected in EXPECTED}
    assert returned == code
    assert [(line["file"], line["verdict"]) for line in json_lines(out)] == [
        (str(path(name)), verdicts[path(name).name]) for name in names
    ]


def test_two_logs_that_fork_name_the_signer_but_a_part_of_a_log_is_no_fork(start, tmp_path):
    played, resigned = Table().play(until="play"), Table().play(until="play")
    entry, seat = len(played.frames), played.due.seat
    (tmp_path / "part").write_bytes(played.log)
    resigned.step(Resign())
    (tmp_path / "resigned").write_bytes(resigned.play().log)
    (tmp_path / "played").write_bytes(played.play().log)
    files = [tmp_path / name for name in ("played", "part", "resigned")]
    code, out, _ = start("verify", "--json", *files).finish()
    fork = {"entry": entry, "seat": seat, "with": str(files[0])}
    assert (code, [line.get("fork") for line in json_lines(out)]) == (3, [None, None, fork])
    assert json_lines(out)[2]["reason"].startswith(f"Fork: {names_in(played.header)[seat]} signed")


def test_an_expected_key_must_have_signed_something(koikoi):
    key = verify_log(vector("incomplete-mid-round")).log.header.players[1].fingerprint
    assert koikoi("verify", path("valid-other-nonce"), "--expect-key", key.upper())[0] == 0
    assert koikoi("verify", path("valid-other-nonce"), "--expect-key", "0" * 32)[0] == 3
    assert koikoi("verify", path("incomplete-mid-round"), "--expect-key", key)[0] == 4
    assert koikoi("verify", path("incomplete-header-only"), "--expect-key", key)[0] == 3
    assert_fails(koikoi("verify", path("valid-steps"), "--expect-key", key[:8]), 2, "32 hex digits")


@pytest.mark.parametrize("command", ["verify", "replay", "score"])
def test_what_cannot_be_read(koikoi, tmp_path, command):
    (tmp_path / "empty").touch()
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(65 << 20)
    causes = {"": "folder", "empty": "empty", "huge": "limit", "a\x1b[2J\nb": r"a\x1b[2J\nb"}
    if os.path.exists("/dev/zero"):
        causes["/dev/zero"] = "device"
    for name, cause in causes.items():
        assert_fails(koikoi(command, tmp_path / name), 5, cause)


def test_a_log_and_a_record_are_each_sent_to_the_right_command(koikoi):
    assert_fails(koikoi("score", path("valid-steps")), 5, "koikoi verify")
    assert_fails(koikoi("verify", GENERATED_RECORDS), 5, "not a Koi-Koi log", "koikoi score")


@pytest.mark.parametrize("name", ["valid-misdeal", "valid-resigned", "valid-both-lucky"])
def test_a_log_as_a_record_scores_the_same(koikoi, tmp_path, name):
    (expected,) = (line for line in EXPECTED if line["file"] == path(name).name)
    code, out, _ = koikoi("replay", "--json", path(name))
    record = json.loads(out)
    assert (code, record["final"], record["winner"]) == (0, expected["totals"], expected["winner"])
    (tmp_path / "record.json").write_text(out)
    assert koikoi("score", "--json", tmp_path / "record.json") == (0, out, "")


def test_a_plain_replay_gives_the_verdict_first_and_says_why_it_ends(koikoi):
    code, out, _ = koikoi("replay", path("cheat-played-twice"))
    lines = out.splitlines()
    assert code == 3
    assert lines[0] == lines[-1]
    assert lines[0].startswith("Invalid. Aki cheated in round 1, turn 4")
    assert (out.count(" plays "), out.count("face down")) == (3, 13)


def test_a_record_is_picked_by_number(koikoi):
    third = json_lines(GENERATED_RECORDS.read_text())[2]
    out = koikoi("replay", GENERATED_RECORDS, "--match", 3, "--json")[1]
    assert json.loads(out)["final"] == third["final"]
    assert "Record 3 of 132" in koikoi("replay", GENERATED_RECORDS, "--match", 3)[1]
    assert_fails(koikoi("replay", GENERATED_RECORDS, "--match", 133), 2, "132 records")


def test_each_record_gets_its_result_or_its_fault(koikoi, tmp_path):
    sound = GENERATED_RECORDS.read_text().splitlines()[0]
    illegal = sound.replace('"play":"1-4"', '"play":"10-2"', 1)
    (file := tmp_path / "records.jsonl").write_text(f"{illegal}\n{sound}\n")
    code, out, _ = koikoi("score", "--json", file)
    fault, scored = json_lines(out)
    assert (code, fault["round"], fault["turn"]) == (3, 1, 1)
    assert scored["final"] == json.loads(sound)["final"]
    assert_fails(koikoi("score", file), 3, "line 1, round 1, turn 1: 10-2")


def test_rules_can_be_overridden(koikoi, tmp_path):
    (tmp_path / "rules.toml").write_text("stake = 1000")
    (file := tmp_path / "record.json").write_text(GENERATED_RECORDS.read_text().splitlines()[0])
    assert koikoi("score", file, "--rules", tmp_path / "rules.toml")[0] == 3
    out = koikoi("score", file, "--rules", tmp_path / "rules.toml", "--rescore", "--json")[1]
    assert sum(json.loads(out)["final"]) == 2000


def test_a_closed_pipe_ends_the_command_quietly(start):
    scoring = start("score", "--json", GENERATED_RECORDS)
    scoring.stdout.readline()
    scoring.stdout.close()
    assert (scoring.wait(), scoring.stderr.read()) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_an_error(start):
    with open("/dev/full", "w") as full:
        listing = start("rules", stdout=full, stdin=subprocess.DEVNULL)
        assert_fails((listing.wait(), "", listing.stderr.read()), 1, "No space left")


def test_workers_import_nothing_from_the_current_folder(start, tmp_path):
    for module in ("struct", "pickle", "signal", "msgpack"):
        (tmp_path / f"{module}.py").write_text("open('ran', 'w').close()")
    # As the installed command starts, under pip and under pipx.
    entry = ["-c", "import sys; del sys.path[0]; from koikoi_net.cli.main import main; main()"]
    logs = [path("incomplete-header-only"), "struct.py"]
    for flags in ([], ["-E"]):
        verifying = start("verify", *logs, program=[sys.executable, *flags, *entry], cwd=tmp_path)
        assert_fails(verifying.finish(), 4, "struct.py is unreadable", "the right file")
        assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize(
    ("packing", "ending"), [("zip", ".zip"), ("gztar", ".gz"), ("xztar", ".xz")]
)
def test_a_log_that_was_packed_for_mail(koikoi, tmp_path, command, packing, ending):
    packed = shutil.make_archive(tmp_path / "mail", packing, VECTORS, "valid-steps.koikoi")
    assert_fails(koikoi(command, packed), 5, f"packed as a {ending} file", "unpack it")


def test_a_log_of_a_later_release_asks_for_an_upgrade(koikoi):
    for name in ("unreadable-version", "unreadable-unknown-option"):
        assert_fails(koikoi("verify", path(name)), 5, "newer release", "upgrade")


def test_an_incomplete_log_by_other_keys_gives_both_reasons(koikoi):
    code, out, _ = koikoi(
        "verify", "--json", path("incomplete-mid-round"), "--expect-key", "0" * 32
    )
    reason = json.loads(out)["reason"]
    assert (code, reason.startswith("Unexpected keys"), "The log stops" in reason) == (
        3,
        True,
        True,
    )


def test_verify_and_replay_take_the_latest_match(koikoi):
    (folder := Home.locate().matches_folder).mkdir(parents=True)
    for age, name in enumerate(("valid-lucky-four", "valid-both-lucky")):
        file = folder / f"{skim_log(vector(name)).log.header.id}.host.koikoi"
        file.write_bytes(vector(name))
        os.utime(file, (1000 - age, 1000 - age))
    for command in ("verify", "replay"):
        assert koikoi(command) == koikoi(command, path("valid-lucky-four"))


def test_windows_gets_its_patterns_matched_and_its_commands_quoted(monkeypatch, tmp_path):
    files = [tmp_path / "[club]" / name for name in ("a.koikoi", "b.koikoi")]
    files[0].parent.mkdir()
    for file in files:
        file.touch()
    pattern = str(files[0].with_name("*.koikoi"))
    assert with_files_matched(["verify", pattern, "none*"]) == ["verify", *map(str, files), "none*"]
    assert with_files_matched(["host", "--name", pattern]) == ["host", "--name", pattern]
    monkeypatch.setattr(output, "os", SimpleNamespace(name="nt"))
    quoted = map(output.for_shell, [r"C:\logs\a.koikoi", r"C:\R&D\a.koikoi", "Bo's $5"])
    assert list(quoted) == [r"C:\logs\a.koikoi", r'"C:\R&D\a.koikoi"', "'Bo''s $5'"]


def test_a_one_file_replay_is_judged_by_the_log_inside(koikoi, tmp_path):
    page, log = tmp_path / "match.html", path("valid-lucky-four")
    assert koikoi("replay", log, "--html", page)[0] == 0
    page.write_text(re.sub(r"(?<=[>\" ])Aki\b", "Eve", page.read_text("utf-8")), "utf-8")
    code, out, _ = koikoi("verify", page)
    assert (code, "only this check counts" in out, "Eve" in out) == (0, True, False)
    assert koikoi("replay", "--json", page) == koikoi("replay", "--json", log)
    assert api.verify(page) == api.verify(log)
    page.write_text("<!doctype html><p>Valid.")
    assert_fails(koikoi("verify", page), 5, "no log inside")
    assert api.verify(page)["verdict"] == "unreadable"
