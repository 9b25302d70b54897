"""Positions that other programs have got wrong, under the standard rules."""

import pytest

from koikoi_net.game.cards import DECK, parse_card, parse_cards, pile
from koikoi_net.game.choices import KOIKOI, STOP, Play, Resign, Take
from koikoi_net.game.errors import IllegalMove
from koikoi_net.game.match import Match
from koikoi_net.game.payment import pay
from koikoi_net.game.round import Phase, Round, Turn
from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.game.view import View
from koikoi_net.game.yaku import score

TEN_CHAFF = "1-3 1-4 2-3 2-4 3-3 3-4 4-3 4-4 5-3 5-4"
PLAIN_TABLE = parse_cards("5-1 6-1 7-1 8-1 9-1 10-1 11-1 12-1")


def position(held, table, *, turn=4, calls=0, rules=STANDARD):
    """Seat 0 holds this pile and is to play."""
    round = Round(
        rules,
        dealer=0,
        table=parse_cards(table),
        piles=(pile(held), pile("")),
        yaku=(score(pile(held), rules, called=calls > 0), {}),
        calls=(calls, 0),
        turns=tuple(Turn(number % 2, 0, ()) for number in range(turn)),
    )
    return Match(rules, 0, (0, 0), round, number=1)


def turn(match, play, draw):
    return match.choose(Play(parse_card(play))).draw(parse_card(draw))


def test_a_fifth_ribbon_from_the_hand_offers_the_choice_though_the_draw_takes_nothing():
    match = turn(position("1-2 4-2 5-2 6-2", "7-3"), "7-2", "12-3")
    assert View(0, (), match).legal == [STOP, KOIKOI]


def test_a_yaku_on_the_last_hand_card_is_a_forced_stop():
    match = turn(position("1-2 4-2 5-2 6-2", "7-3", turn=14), "7-2", "12-3")
    assert match.round.turns[-1].decision == "stop"
    assert match.totals == (1, 0)


def test_a_turn_that_adds_nothing_after_a_call_does_not_ask_again():
    match = turn(position("1-2 2-2 3-2", "7-3", calls=1), "7-4", "12-3")
    assert (match.round.phase, match.round.mover) == (Phase.PLAY, 1)


def test_a_call_that_is_never_improved_is_a_draw():
    match = turn(position("1-2 2-2 3-2", "7-3", calls=1, turn=14), "7-4", "12-3")
    match = turn(match, "5-3", "6-3")
    assert (match.results[0].winner, match.totals) == (None, (0, 0))


def test_an_eleventh_chaff_after_a_call_offers_the_choice():
    match = turn(position(TEN_CHAFF, "6-1", calls=1), "6-3", "12-3")
    assert match.round.phase is Phase.DECIDE
    assert match.round.payment(0).base == 2


def test_only_the_best_bright_yaku_counts():
    yaku = score(pile("1-1 3-1 8-1 12-1"), STANDARD)
    assert yaku == {"shiko": 8}
    assert pay(STANDARD, yaku, 0, {}, 0).total == 16


def test_the_rain_man_does_not_make_three_brights():
    assert score(pile("1-1 3-1 11-1"), STANDARD) == {}


def test_the_sake_cup_makes_both_viewings():
    match = turn(position("3-1 8-1", "9-3"), "9-1", "12-3")
    assert match.round.yaku[0] == {"hanami": 5, "tsukimi": 5}


def test_a_yaku_worth_nothing_does_not_exist():
    assert score(pile("3-1 9-1"), STANDARD.changed({"points.hanami": 0})) == {}


def test_an_outranked_yaku_does_not_ask_again():
    rules = STANDARD.changed({"points.ame_shiko": 4})
    match = turn(position("1-1 3-1 8-1", "11-4", calls=1, rules=rules), "11-1", "12-3")
    assert (match.round.phase, match.round.yaku[0]) == (Phase.PLAY, {"sanko": 5})


def test_two_lucky_hands_are_a_draw_that_passes_the_deal():
    hands = (
        parse_cards("1-1 1-2 1-3 1-4 5-2 6-2 7-2 8-2"),
        parse_cards("2-1 2-2 3-1 3-2 4-1 4-2 5-3 5-4"),
    )
    rules = STANDARD.changed({"swap_after_draw": True, "dealer_privilege": 6})
    match = Match.begin(rules, 0).deal(PLAIN_TABLE).claim(hands)
    assert (match.results[0].winner, match.totals, match.dealer) == (None, (0, 0), 1)


def test_two_whole_months_pay_once():
    match = Match.begin(STANDARD, 0).deal(PLAIN_TABLE).claim((None, DECK[:8]))
    assert (match.totals, match.dealer) == ((0, 6), 1)


def test_a_drawn_fourth_pine_takes_all_three():
    round = turn(position("", "1-1 1-2 1-3 5-1"), "7-3", "1-4").round
    assert round.piles == (pile("1-1 1-2 1-3 1-4"), pile(""))
    assert round.table == parse_cards("5-1 7-3")


@pytest.mark.parametrize("choice", [Play(0), Take(0), STOP, KOIKOI, Resign()])
def test_no_move_follows_a_stop(choice):
    stopped = turn(position("3-1", "9-3"), "9-1", "12-3").choose(STOP)
    with pytest.raises(IllegalMove):
        stopped.choose(choice)
    with pytest.raises(IllegalMove):
        stopped.draw(0)


def test_the_drawn_card_may_take_the_card_just_discarded():
    assert turn(position("", "5-1"), "7-3", "7-1").round.piles[0] == pile("7-1 7-3")


def test_a_pile_loses_its_viewing_to_the_rain():
    rules = STANDARD.changed({"rain_out": True})
    match = turn(position("3-1 9-1", "11-4", calls=1, rules=rules), "11-1", "12-3")
    assert match.round.yaku[0] == {}


@pytest.mark.parametrize(
    ("preset", "base", "calls", "losers_base", "losers_calls", "total"),
    [
        ("standard", 6, 0, 0, 0, 6),
        ("standard", 7, 0, 5, 1, 28),
        ("standard", 7, 0, 7, 1, 28),
        ("standard", 1, 0, 7, 1, 4),
        ("nintendo", 1, 0, 7, 1, 2),
        ("koikoi-japan", 8, 3, 9, 1, 11),
        ("koikoi-japan", 8, 5, 0, 0, 24),
    ],
)
def test_payments(preset, base, calls, losers_base, losers_calls, total):
    paid = pay(PRESETS[preset], {"kasu": base}, calls, {"kasu": losers_base}, losers_calls)
    assert paid.total == total
