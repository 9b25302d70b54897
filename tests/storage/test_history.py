"""The index of matches, and the record that is counted from it."""

import pytest

from koikoi_net.link.people import Tally
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.history import against, is_practice, last_rules, tally
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.storage.matches import StoredMatch
from tests.support.homes import resigned, store
from tests.support.matches import ONE_ROUND, Table


def test_both_homes_count_the_same_record(home, tmp_path):
    tables = [resigned(0), resigned(1, started=5), resigned(1, started=6)]
    other = Home(tmp_path / "other")
    for table in tables:
        store(table, 0, home), store(table, 1, other)
    store(resigned(0, seed=1, names=("Aki", "Cat")))
    store(open_table := Table(started=1_800_000_000).play(until="play")).secrets_path.touch()
    with_ben = against(indexed_matches(home), Friends(home).find("Ben"))
    with_aki = against(indexed_matches(other), Friends(other).find("Aki"))
    assert tally(with_ben) == Tally(won=2, lost=1, last=1_790_000_000)
    assert tally(with_aki) == Tally(won=1, lost=2, last=1_790_000_000)
    assert [match.id for match in with_ben if match.resumable] == [open_table.header.id]
    assert (last_rules(with_ben), last_rules([])) == (ONE_ROUND, None)


def test_a_tie_is_neither_won_nor_lost(home):
    store(resigned(0))
    (match,) = indexed_matches(home)
    assert tally([match._replace(summary=match.summary._replace(winner=None))])[:3] == (0, 0, 1)


def test_a_person_cannot_hide_a_loss_behind_a_bots_name(home):
    store(resigned(1, seed=2, names=("Aki", "Normal bot")), met=False)
    (match,) = indexed_matches(home)
    assert is_practice(match, [])
    store(resigned(1, seed=2, names=("Aki", "Normal bot")))
    assert not is_practice(match, Friends(home).all())


def test_a_log_is_read_once_until_it_changes(home, monkeypatch):
    table = resigned(0)
    stored = store(table)
    stored.log_path.write_bytes(table.log[:-10])
    assert not indexed_matches(home)[0].summary.finished
    stored.log_path.write_bytes(table.log)
    whole = indexed_matches(home)
    assert whole[0].summary.finished
    monkeypatch.delattr(StoredMatch, "progress")
    assert indexed_matches(home) == whole
    stored.log_path.unlink()
    assert indexed_matches(home) == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: "",
        lambda text: "[]",
        lambda text: text[:-9],
        lambda text: text.replace("Ben", "Bem"),
        lambda text: text.replace('"version": 1', '"version": 2'),
    ],
)
def test_a_damaged_index_is_rebuilt(home, spoil):
    store(resigned(0))
    whole, text = indexed_matches(home), home.index_path.read_text()
    home.index_path.write_text(spoil(text))
    assert indexed_matches(home) == whole
    assert home.index_path.read_text() == text


def test_a_read_only_home_is_still_listed(home, monkeypatch):
    def refuse(path, data):
        raise CannotWrite

    store(resigned(0))
    monkeypatch.setattr("koikoi_net.storage.match_index.write_file", refuse)
    assert len(indexed_matches(home)) == 1


def test_a_damaged_log_does_not_hide_the_others(home):
    store(resigned(0))
    store(resigned(1, started=5)).log_path.write_bytes(b"no log")
    damage = []
    assert len(indexed_matches(home, damage.append)) == len(damage) == 1
