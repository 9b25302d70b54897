from koikoi_net.game.cards import pile
from koikoi_net.game.progress import progress
from koikoi_net.game.rules import STANDARD


def near(held, lost="", rules=STANDARD):
    return [(p.yaku.id, p.have, p.needs) for p in progress(pile(held), pile(lost), rules)]


def test_the_nearest_yaku_comes_first_and_one_bright_yaku_stands_for_all():
    assert near("1-1 12-1 1-3") == [("sanko", 2, 3), ("kasu", 1, 10)]


def test_a_yaku_that_the_opponent_has_blocked_is_left_out():
    assert near("1-2 2-2", lost="3-2") == [("tan", 2, 5)]


def test_a_spoiled_viewing_is_left_out():
    rules = STANDARD.changed({"fog_out": True})
    assert "hanami" in [id for id, *_ in near("3-1", rules=rules)]
    assert "hanami" not in [id for id, *_ in near("3-1 12-3", rules=rules)]
