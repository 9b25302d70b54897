from functools import cache
from random import Random

import pytest

from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.review import Move, Review, judge
from koikoi_net.coaching.luck import luck_of
from koikoi_net.game.match import Match
from koikoi_net.game.records import Record
from koikoi_net.game.rules import PRESETS, STANDARD, Points
from koikoi_net.game.simulation import record_match
from koikoi_net.wording.luck import account
from tests.support.positions import plays, position

NAMES = ("Aki", "Ben")


@cache
def played(rules=STANDARD, rounds=3):
    random = Random(5)
    bots = (LEVELS["easy"](random), LEVELS["easy"](random))
    return record_match(rules.changed({"rounds": rounds}), bots, random)


def luck(margin, cost=0, record=None):
    """`cost` is seat 0's."""
    decision = judge(Move(0, position("4-3 5-3", "4-4"), plays("5-3")))
    decision = decision._replace(chosen=decision.chosen._replace(value=decision.best.value - cost))
    return luck_of(record or played(), Review(NAMES, margin, (decision,)))


@pytest.mark.parametrize(
    ("margin", "start", "end"),
    [
        (10, "Aki won 10 points more than Ben.", "about 14 points to the cards, in Aki's favour."),
        (-1, "Ben won 1 point more than Aki.", "about 3 points to the cards, in Aki's favour."),
        (-4, "Ben won 4 points more than Aki.", "nothing to the cards."),
        (-9, "Ben won 9 points more than Aki.", "about 5 points to the cards, in Ben's favour."),
        (0, "Both won the same number of points.", "about 4 points to the cards, in Aki's favour."),
    ],
)
def test_it_leaves_to_the_cards_what_the_choices_do_not_explain(margin, start, end):
    said = f"{start} Ben's choices were better by about 4 points. That leaves {end}"
    assert account(luck(margin, cost=4), NAMES)[0] == said


def test_the_verdict_turns_rare_at_the_very_figure_that_is_given():
    usual, rare = luck(0).usual, luck(0).rare
    assert 0 < usual < rare
    found = [luck(margin) for margin in (usual, rare - 1, rare, -rare, 900)]
    assert [it.fortune for it in found] == ["ordinary", "strong", "rare", "rare", "rare"]
    said = [account(it, NAMES)[1] for it in found]
    assert all(f"about {usual} points either way, and {rare} points or more" in it for it in said)
    assert said[0].endswith("ordinary luck, as in about 1 match in 2.")
    assert said[-1].endswith("under 1 match in 200.")


def test_the_swing_follows_the_rules_the_length_and_the_looseness_of_play():
    usual = luck(0).rare
    assert luck(0, record=played(rounds=12)).rare > 1.5 * usual
    assert luck(0, record=played(PRESETS["koikoi-japan"])).rare < 0.7 * usual
    assert luck(0, cost=30).rare > usual


def test_rules_with_no_yaku_leave_nothing_to_swing():
    nothing = {f"points.{yaku}": 0 for yaku in Points._fields} | {"lucky_hands": "off"}
    found = luck(0, record=played(STANDARD.changed(nothing)))
    assert (found.usual, found.fortune) == (0, "ordinary")


def test_there_is_no_account_before_a_round_is_finished():
    assert luck(0, record=Record(Match.begin(STANDARD, 0), ())) is None
