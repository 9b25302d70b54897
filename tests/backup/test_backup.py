"""`koikoi backup` and `koikoi restore`."""

import io

import msgpack
import pytest

from koikoi_net.backup import restoring
from koikoi_net.backup.contents import Belongings, SavedLog
from koikoi_net.backup.errors import BadBackup
from koikoi_net.backup.saving import Survey
from koikoi_net.backup.sealed_file import (
    key_for,
    new_head,
    read_head,
    read_sealed,
    write_sealed,
)
from koikoi_net.crypto.identity import Identity
from koikoi_net.link.people import Standing
from koikoi_net.storage.default_rules import default_rules
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.friends import Friends
from tests.support.backups import WORDS, records_in, seal
from tests.support.commands import assert_fails
from tests.support.homes import files_of, resigned, store


def test_a_new_laptop_has_all_but_the_unfinished_match(koikoi, home, new, saved):
    assert koikoi("restore", saved, typed="\ufeff花見 with sake\r\n", home=new)[0] == 0
    assert new.identity().secret == home.identity().secret
    assert koikoi("friends", "--json", home=new) == koikoi("friends", "--json")
    assert Friends(new).all() == Friends(home).all()
    assert koikoi("matches", home=new)[1].count("resigned") == 2
    ours, theirs = files_of(home.matches_folder), files_of(new.matches_folder)
    assert len(theirs) == 2 and theirs.items() < ours.items()
    times = [[(h.matches_folder / n).stat().st_mtime for n in theirs] for h in (home, new)]
    assert times[0] == times[1]
    config = new.config()
    assert (config.name, config.token, config.token_owner) == ("Aki", "sesame", "http://a.test")
    assert default_rules(new).rounds == 7

    before = files_of(new.path)
    assert koikoi("restore", saved, typed=WORDS, home=new)[0] == 0
    assert files_of(new.path) == before


def test_nothing_in_it_can_be_read_without_the_passphrase(koikoi, home, new, saved):
    data = saved.read_bytes()
    assert not any(part in data for part in (home.identity().secret, b"Aki", b"Ben", b"sesame"))
    assert "the master" not in repr(records_in(saved))
    assert_fails(koikoi("restore", saved, typed="guess", home=new), 5, "passphrase is wrong")
    assert_fails(koikoi("restore", saved, home=new), 2, "no passphrase", "KOIKOI_PASSPHRASE")
    assert not new.path.exists()


def test_another_key_is_replaced_only_with_a_yes_and_is_kept(koikoi, home, new, saved):
    other = resigned(0, seed=1)
    store(other, home=new)
    Friends(new).keep_secrets(other.identities[1].public, [b"n" * 32])
    for setting in (("name", "Temp"), ("server", "http://b.test")):
        koikoi("config", *setting, home=new)
    before = files_of(new.path)
    assert_fails(koikoi("restore", saved, typed=WORDS, home=new), 2, "another key", "--yes")
    assert files_of(new.path) == before

    assert koikoi("restore", saved, "--yes", typed=WORDS, home=new)[0] == 0
    assert (new.identity().public, new.config().name) == (home.identity().public, "Aki")
    assert new.identity_of(other.identities[0].public)
    # The Ben who was met here is not the Ben of the backup.
    assert Friends(new).recognise("Ben", other.identities[1].public).standing is Standing.NEW_KEY
    assert [friend.secrets for friend in Friends(new).all()] == [(), (b"s" * 32,)]


def test_a_lost_list_of_friends_is_brought_back(koikoi, home, saved):
    before = Friends(home).all()
    home.friends_path.unlink()
    assert koikoi("restore", saved, typed=WORDS)[0] == 0
    assert Friends(home).all() == before


def test_an_old_backup_takes_nothing_back(koikoi, home, saved):
    koikoi("friends", "rename", "Ben", "Dad")
    Friends(home).keep_secrets(resigned(0).identities[1].public, [b"n" * 32])
    for setting in (("token", "--unset"), ("server", "http://b.test"), ("name", "Akiko")):
        koikoi("config", *setting)
    assert koikoi("restore", saved, typed=WORDS)[0] == 0
    assert [(f.name, f.secrets) for f in Friends(home).all()] == [("Dad", (b"n" * 32,))]
    config = home.config()
    assert (config.name, config.server) == ("Akiko", "http://b.test")
    assert config.token_owner == "http://a.test"


def test_a_restore_that_is_cut_short_can_be_done_again(koikoi, home, new, saved, monkeypatch):
    def full(path, data):
        raise CannotWrite("the disk is full")

    first = new.identity().public
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "write_file", full)
        assert_fails(koikoi("restore", saved, "-y", typed=WORDS, home=new), 1, "full")
    assert new.identity().public == first
    assert koikoi("restore", saved, "-y", typed=WORDS, home=new)[0] == 0
    assert koikoi("friends", home=new) == koikoi("friends")


def test_a_backup_replaces_no_file_unasked(koikoi, home, new, saved):
    before = files_of(saved.parent)
    assert_fails(koikoi("backup", saved, typed=WORDS), 2, "earlier backup", "--yes")
    assert_fails(koikoi("backup", home.path / "identity.key", "-y", typed=WORDS), 2, "not a backup")
    assert_fails(koikoi("backup", home.path, "-y", typed=WORDS), 2, "not a backup")
    assert_fails(koikoi("backup", saved / "in" / "x", typed=WORDS), 2, "folder")
    assert_fails(koikoi("backup", saved, "-y", typed=WORDS, home=new), 2, "no key")
    assert files_of(saved.parent) == before
    saved.with_name("house.toml").write_text("rounds = 7")
    assert koikoi("backup", saved, "-y", typed=WORDS)[0] == 0
    assert saved.read_bytes() != before[saved.name]


def test_every_changed_cut_or_reordered_file_is_refused():
    write_sealed(file := io.BytesIO(), new_head(), key := bytes(32), [b"one", b"two"])
    data = file.getvalue()
    assert list(read_sealed(file, key)) == [b"one", b"two"]
    head, one, two, end = data[:25], data[25:48], data[48:71], data[71:]
    spoiled = [head + two + one + end, head + one + end, data + b"\0", data + end]
    for at in range(len(data)):
        spoiled += [data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]]
    for other in spoiled:
        with pytest.raises(BadBackup):
            list(read_sealed(io.BytesIO(other), key))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: resigned(0).log, "not a Koi-Koi backup"),
        (lambda data: data[:8] + b"\2" + data[9:], "newer release"),
        (lambda data: data.replace(b"\r\n", b"\n"), "damaged"),
        (lambda data: data[:-30], "cut short"),
    ],
)
def test_a_damaged_backup_writes_nothing(koikoi, new, saved, spoil, cause):
    saved.write_bytes(spoil(saved.read_bytes()))
    assert_fails(koikoi("restore", saved, typed=WORDS, home=new), 5, cause)
    assert not new.path.exists()


@pytest.mark.parametrize(
    ("record", "change"),
    [
        (0, {"keys": {"identity.key": bytes(32), "../outside.key": bytes(32)}}),
        (0, {"keys": {"identity.key": b"short"}}),
        (0, {"keys": {}}),
        (0, {"friends": b'{"version": 1, "friends": [7]}'}),
        (0, {"settings": {"name": "\x1b[2J"}}),
        (0, {"settings": {"token": "x" * 70_000}}),
        (0, {"settings": {"server": "http://" + "a." * 200}}),
        (0, {"settings": {"rules": "/etc/passwd"}}),
        (0, {"rules": b"#!/bin/sh\nrm"}),
        (0, {"files": ["lesson-seen"]}),
        (1, {"seat": 2}),
        (1, {"time": 2**64 - 1}),
        (1, {"log": b"#!/bin/sh"}),
        (1, {"log": 5}),
    ],
)
def test_nor_does_a_hostile_one(koikoi, home, tmp_path, record, change):
    sound = Belongings({"identity.key": Identity(bytes(32))}, [], home.config(), None)
    records = [sound.encode(), SavedLog("", 0, 0, resigned(0).log).encode()]
    records = list(map(msgpack.unpackb, records))
    records[record] |= change
    seal(path := tmp_path / "hostile", records, "words")
    assert_fails(koikoi("restore", path, typed="words"), 5, "does not hold what a backup holds")
    assert list(tmp_path.iterdir()) == [path]


def test_it_can_name_no_other_file_of_the_home(koikoi, new, saved):
    first, *logs = records_in(saved)
    seal(saved, [first | {"files": {"../outside": b"x", "known.json": b"x"}}, *logs])
    assert koikoi("restore", saved, typed=WORDS, home=new)[0] == 0
    assert not (new.path / "known.json").exists() and not (new.path.parent / "outside").exists()


@pytest.mark.parametrize("left_out_by", ["saving", "restoring"])
def test_in_memory_and_without_the_upload_token(home, new, saved, left_out_by):
    file, head = io.BytesIO(), new_head()
    Survey(home).write(file, head, key_for("words", head), with_token=left_out_by != "saving")
    key = key_for("words", read_head(file := io.BytesIO(file.getvalue())))
    restoring.Backup(file, key, with_token=left_out_by != "restoring").restore(new)
    assert new.identity().public == home.identity().public
    assert (new.config().server, len(Survey(new).finished)) == ("http://a.test", 2)
    assert not any(b"sesame" in data for data in files_of(new.path).values())
