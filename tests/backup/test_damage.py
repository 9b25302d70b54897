"""A backup names what is damaged, never gets poorer unasked, and mends a home."""

import json

import pytest

from koikoi_net.backup import restoring, soundness
from koikoi_net.protocol.logfile import join_log, split_log
from koikoi_net.storage.default_rules import default_rules
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.matches import StoredMatch
from tests.support.backups import WORDS, as_release_1_1, records_in
from tests.support.commands import assert_fails
from tests.support.homes import files_of, resigned, store
from tests.support.matches import Table


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


DAMAGE = {
    "zeroed end": lambda data: data[:-4096] + bytes(4096),
    "bit in a proof": lambda data: flipped(data, len(data) // 2),
    "bit in the last entry": lambda data: flipped(data, len(data) - 2),
    "bit in a name": lambda data: flipped(data, data.index(b"Ben")),
    "cut short": lambda data: data[:-10],
    "last entry gone": lambda data: join_log(split_log(data).header, split_log(data).entries[:-1]),
    "bytes after the end": lambda data: data + bytes(512),
    "empty": lambda data: b"",
    "another match": lambda data: resigned(1, started=5).log,
}
damaged = pytest.mark.parametrize("spoil", DAMAGE.values(), ids=DAMAGE)


@pytest.fixture
def log(home, saved):
    (saved.parent / "house.toml").write_text("rounds = 7")
    return StoredMatch(home.matches_folder, resigned(0).header.id, 0).log_path


@damaged
def test_a_damaged_log_is_named_and_left_out_and_restore_mends_it(koikoi, saved, log, spoil):
    sound, earlier = log.read_bytes(), saved.read_bytes()
    log.write_bytes(spoil(sound))
    code, out, err = koikoi("backup", saved, "--yes", typed=WORDS)
    assert (code, out, saved.read_bytes()) == (5, "", earlier)
    assert f"{log} is damaged" in err and f"damaged here: match {log.name[:8]}" in err

    code, out, err = koikoi("backup", other := saved.with_name("other"), typed=WORDS)
    assert code == 5 and log.name in err and "nothing was changed" not in err
    assert "What is damaged is not in it" in out
    assert [record["log"] for record in records_in(other)[1:]] == [resigned(1, started=5).log]
    code, _, err = koikoi("restore", other, typed=WORDS)
    assert code == 5 and log.name in err and "no sound copy" in err

    code, out, _ = koikoi("restore", saved, typed=WORDS)
    assert code == 0 and f"{log.name} was damaged. It is kept as {log.name}.damaged." in out
    assert (log.read_bytes(), log.with_suffix(".koikoi.damaged").read_bytes()) == (
        sound,
        spoil(sound),
    )
    assert koikoi("backup", saved, "--yes", typed=WORDS)[0] == 0


@pytest.mark.parametrize("kind", [kind for kind in DAMAGE if kind != "last entry gone"])
def test_damage_is_found_by_the_first_backup_too(koikoi, tmp_path, kind):
    store(resigned(0)).log_path.write_bytes(DAMAGE[kind](resigned(0).log))
    code, _, err = koikoi("backup", path := tmp_path / "first", typed=WORDS)
    assert (code, len(records_in(path))) == (5, 1) and "is damaged" in err


def test_a_torn_unfinished_log_and_a_stopped_one_are_not_damage(koikoi, tmp_path):
    playing = store(table := Table(started=6).play(until="play"))
    playing.secrets_path.touch()
    playing.log_path.write_bytes(table.log[:-10])
    store(Table(started=7))
    code, out, _ = koikoi("backup", tmp_path / "first", typed=WORDS)
    assert code == 0 and "1 unfinished match" in out and "1 match that was stopped" in out


def test_a_finished_log_is_checked_once(koikoi, new, saved, log, monkeypatch):
    checked, check = [], soundness.surviving_entries
    monkeypatch.setattr(soundness, "surviving_entries", lambda d: checked.append(d) or check(d))
    assert koikoi("backup", saved, "--yes", typed=WORDS)[0] == 0
    assert koikoi("restore", saved, typed=WORDS, home=new)[0] == 0
    assert checked == [Table(started=6).log]


@pytest.mark.parametrize(
    ("lost", "named"),
    [
        ("matches/*.koikoi", "match "),
        ("friends.json", "the secret by which you meet Ben"),
        ("config.toml", "your settings"),
        ("../house.toml", "your default rules"),
        ("identity.key", "the key "),
    ],
)
def test_yes_does_not_replace_a_richer_backup(koikoi, home, saved, log, lost, named):
    earlier = saved.read_bytes()
    for path in home.path.glob(lost):
        path.unlink()
    home.identity()
    code, _, err = koikoi("backup", saved, "--yes", typed=WORDS)
    assert code == 5 and f"lost or damaged here: {named}" in err
    assert saved.read_bytes() == earlier
    assert koikoi("restore", saved, "--yes", typed=WORDS)[0] == 0
    assert koikoi("backup", saved, "--yes", typed=WORDS)[0] == 0


def test_a_forgotten_friend_is_no_loss(koikoi, saved, log):
    koikoi("friends", "forget", "Ben"), koikoi("config", "token", "--unset")
    assert koikoi("backup", saved, "--yes", typed=WORDS)[0] == 0


def test_the_passphrase_can_be_changed_unless_a_match_would_go(koikoi, saved, log):
    assert koikoi("backup", saved, "--yes", typed="the second one")[0] == 0
    log.unlink()
    assert_fails(koikoi("backup", saved, "--yes", typed="the third one"), 5, "1 finished match")


@pytest.mark.parametrize(("answer", "logs"), [("n", 2), ("y", 1)])
def test_at_a_terminal_the_player_decides(koikoi, saved, log, monkeypatch, answer, logs):
    monkeypatch.setattr("koikoi_net.cli.commands.backup.in_terminal", lambda: True)
    log.unlink()
    _, out, _ = koikoi("backup", saved, "--yes", typed=answer, variable=WORDS)
    assert f"match {log.name[:8]}" in out and len(records_in(saved)) == 1 + logs


def test_a_damaged_log_in_an_old_backup_replaces_nothing_and_is_named(koikoi, new, saved, log):
    as_release_1_1(saved, spoil=DAMAGE["bit in a proof"])
    code, out, _ = koikoi("restore", saved, typed=WORDS)
    assert (code, log.read_bytes()) == (0, resigned(0).log) and "The one here is kept" in out
    code, _, err = koikoi("restore", saved, typed=WORDS, home=new)
    assert code == 5 and f"{log.name} is damaged" in err


def test_a_log_that_is_being_played_is_not_replaced(koikoi, home, saved, log):
    stored = StoredMatch(home.matches_folder, resigned(0).header.id, 0)
    stored.secrets_path.touch()
    log.write_bytes(start := DAMAGE["last entry gone"](resigned(0).log))
    with stored.lock():
        assert_fails(koikoi("restore", saved, typed=WORDS), 1, "open in another")
    assert log.read_bytes() == start


@pytest.mark.parametrize("name", ["friends.json", "identity.key", "config.toml"])
def test_restore_mends_the_other_files_and_keeps_each_damaged_one(koikoi, home, saved, name):
    def belongings():
        return Friends(home).all(), home.identity().secret, home.config().token

    before = belongings()
    for time, aside in enumerate((f"{name}.damaged", f"{name}.damaged-2")):
        (home.path / name).write_bytes(b"{\0" * (9 + time))
        code, out, _ = koikoi("restore", saved, typed=WORDS)
        assert code == 0 and f"kept as {aside}." in out
        assert (home.path / aside).read_bytes() == b"{\0" * (9 + time)
        assert belongings() == before and default_rules(home).rounds == 7


def test_what_a_newer_release_wrote_is_not_taken_for_damage(koikoi, home, saved):
    home.friends_path.write_text('{"version": 99}')
    home.config_path.write_text("=")
    before = files_of(home.path)
    assert_fails(koikoi("restore", saved, typed=WORDS), 5, "newer release")
    assert files_of(home.path) == before


def test_restore_says_what_differed(koikoi, home, saved, log):
    Friends(home).keep_secrets(resigned(0).identities[1].public, [])
    koikoi("friends", "rename", "Ben", "Dad"), koikoi("config", "name", "Akiko")
    out = koikoi("restore", saved, typed=WORDS)[1]
    assert [(f.name, f.secrets) for f in Friends(home).all()] == [("Dad", (b"s" * 32,))]
    assert out.splitlines()[-3:] == [
        "The secret by which you meet Dad is back.",
        "Dad keeps that name, and is called Ben in the backup.",
        "These settings differ from the backup's, and stay as they are: name",
    ]


def test_a_damaged_list_of_friends_is_given_its_place(koikoi, home, saved):
    text = home.friends_path.read_text()
    home.friends_path.write_text(text.replace('"name":', '"name"'))
    assert_fails(koikoi("friends"), 5, "damaged at line 6, column 11", "koikoi restore")
    stored = json.loads(text)
    stored["friends"].append({"name": "Cho"})
    home.friends_path.write_text(json.dumps(stored))
    assert_fails(koikoi("friends"), 5, "damaged at friend 2")


@pytest.mark.parametrize("had_it", [True, False, "release 1.1"])
def test_the_lesson_does_not_come_again(koikoi, home, new, saved, log, had_it):
    if had_it is True:
        home.note_lesson()
        koikoi("backup", saved, "--yes", typed=WORDS)
    elif had_it:
        as_release_1_1(saved)
    assert koikoi("restore", saved, typed=WORDS, home=new)[0] == 0
    assert new.has_had_lesson() == bool(had_it)


def test_a_file_that_changes_midway_is_not_said_to_have_changed_nothing(
    koikoi, new, saved, monkeypatch
):
    monkeypatch.setattr(restoring, "_put_damage_aside", lambda home: saved.write_bytes(b"") or [])
    code, _, err = koikoi("restore", saved, typed=WORDS, home=new)
    assert code == 5 and "changed while it was being read" in err and "nothing" not in err
