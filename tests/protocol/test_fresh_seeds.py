"""A player whose seeds are drawn one deal at a time."""

from random import Random

import pytest

from koikoi_net.game.choices import Resign
from koikoi_net.protocol.player import Player
from koikoi_net.protocol.verify import verify_log
from tests.support.matches import ONE_ROUND, Table

RANDOM = Random(0).randbytes(32)


def restored(table, frames, seed):
    player = Player(table.header, 0, table.identities[0], table.masters[0], seed)
    player.restore(frames)
    return player


@pytest.fixture(scope="module")
def match():
    """Seat 0 draws its seed, and seat 1 derives its own as the first release did."""
    table = Table(rules=ONE_ROUND.changed({"lucky_hands": "off"})).play(until="key")
    assert [player.needs_seed for player in table.players] == [True, False]
    seed = table.players[0].draw_seed(RANDOM)
    table.play(until="play")
    in_play, hand = list(table.frames), table.players[0].view.hand
    table.step(Resign())
    return table.play(), seed, in_play, hand


def test_the_seed_that_is_opened_is_the_one_that_was_drawn(match):
    table, seed, _, _ = match
    verdict = verify_log(table.log)
    assert (verdict.verdict, verdict.log.deals[-1].seeds[0]) == ("valid", seed)


def test_the_stored_seed_gives_back_the_hand(match):
    table, seed, in_play, hand = match
    player = restored(table, in_play, seed)
    assert (player.lacks_seed, player.view.hand, len(hand)) == (False, hand, 8)


def test_without_it_a_player_knows_that_it_cannot_play_until_the_deal_is_open(match):
    table, _, in_play, _ = match
    player = restored(table, in_play, bytes(32))
    player.prepare_turn()
    assert (player.lacks_seed, player.view.hand) == (True, ())
    for frame in table.frames[len(in_play) :]:
        player.referee.push(frame)
    assert not player.lacks_seed


def test_a_deal_that_the_first_release_began_is_continued(match):
    table, _, in_play, _ = match
    player = Player(table.header, 1, table.identities[1], table.masters[1], bytes(32))
    player.restore(in_play)
    assert (player.lacks_seed, len(player.view.hand)) == (False, 8)


def test_a_seed_that_was_stored_but_never_committed_to_is_not_used(match):
    table, seed, in_play, _ = match
    player = restored(table, in_play[:2], seed)
    assert not player.lacks_seed
    assert player.act() != in_play[2]
    player = restored(table, in_play[:2], b"left over")
    assert (player.draw_seed(RANDOM), player.act()) == (seed, in_play[2])
