import json
import pickle
from functools import cache
from random import Random

import pytest

from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.review import Move, Review, judge, moves, review
from koikoi_net.formats.record_check import check_record
from koikoi_net.formats.reviews import REVIEW_VERSION, dump_review, load_review, review_json
from koikoi_net.game.choices import KOIKOI, STOP
from koikoi_net.game.deal import Deal
from koikoi_net.game.events import Played
from koikoi_net.game.match import CHOOSING, Match
from koikoi_net.game.records import PlayedDeal, Record
from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.game.simulation import deal_steps, record_match, shuffled
from koikoi_net.protocol.snapshots import snapshots_of_log, snapshots_of_record
from koikoi_net.protocol.verify import verify_log
from koikoi_net.wording.review import commentary, grade, question, summary
from tests.support.matches import GENERATED_RECORDS, vector
from tests.support.positions import plays, position, with_a_viewing

NAMES = ("Aki", "Ben")


def match_of(first, second, rules=STANDARD, rounds=2, seed=5):
    random = Random(seed)
    bots = (LEVELS[first](random), LEVELS[second](random))
    return record_match(rules.changed({"rounds": rounds}), bots, random)


@cache
def careless():
    return review(match_of("random", "easy", seed=6))


def judged(view, choice):
    return judge(Move(0, view, choice))


@pytest.mark.parametrize("preset", PRESETS)
def test_normal_loses_nothing_and_random_loses_much(preset):
    found = review(match_of("normal", "random", PRESETS[preset]))
    assert found.lost[0] == 0
    assert all(d.chosen == d.best for d in found.decisions if d.seat == 0)
    assert found.lost[1] > 2


def test_the_cards_that_a_player_had_not_seen_change_nothing():
    random = Random(2)
    deal = shuffled(random)
    # Seat 1 keeps the cards that it will play first, and the first draws stay on top.
    hidden = [*deal.hands[1][3:], *deal.stock[6:]]
    random.shuffle(hidden)
    other = Deal(
        (deal.hands[0], (*deal.hands[1][:3], *hidden[:5])),
        deal.table,
        (*deal.stock[:6], *hidden[5:]),
    )

    def first_choices(deal):
        def in_order(view):
            if view.asked != "play":
                return view.legal[-1]
            return min(view.legal, key=lambda play: deal.hands[view.seat].index(play.card))

        steps = deal_steps(Match.begin(STANDARD, 0), deal, (in_order, in_order))
        found = review(Record(steps[-1], (PlayedDeal(deal, steps),))).decisions
        return [[d for d in found if d.seat == seat and d.turn <= 7] for seat in (0, 1)]

    (mine, theirs), (mine_again, theirs_again) = first_choices(deal), first_choices(other)
    assert len(mine) >= 4 and mine == mine_again
    assert theirs != theirs_again


def with_the_moon(**match):
    return position("8-1 4-3 5-3 7-3 2-3", "1-3 12-3", theirs="9-1 9-3 3-3 3-4", **match)


def test_throwing_away_the_moon_is_a_mistake():
    decision = judged(with_the_moon(), plays("8-1"))
    assert decision.mistake
    assert (
        "Laying the moon would feed your opponent's Moon Viewing."
        in commentary(decision, NAMES)[-1]
    )


@pytest.mark.parametrize("totals", [(200, 0), (0, 200), (25, 0), (0, 25)])
@pytest.mark.parametrize("number", [2, 12])
def test_a_loss_is_in_the_rounds_points_however_the_match_stands(totals, number):
    level = judged(with_the_moon(), plays("8-1")).loss
    found = judged(with_the_moon(totals=totals, number=number), plays("8-1")).loss
    assert found == pytest.approx(level, rel=0.1)


@pytest.mark.parametrize("behind", [6, 60])
def test_in_the_last_round_a_stop_for_a_loss_is_marked_and_a_call_is_free(behind):
    view = with_a_viewing("9-1 1-3", number=12, totals=(20, 20 + behind))
    assert judged(view, STOP).mistake
    assert judged(view, KOIKOI).loss == 0
    assert judged(with_a_viewing("9-1 1-3", number=2), KOIKOI).mistake


def test_a_stop_that_wins_the_match_is_free_however_much_more_was_to_be_had():
    assert judged(with_a_viewing(number=2), STOP).mistake
    assert judged(with_a_viewing(number=12, totals=(20, 24)), STOP).loss == 0


def test_a_small_difference_is_no_mistake():
    view = position("4-3 5-3 7-3 2-3", "4-4 5-2 1-3")
    decision = judged(view, plays("5-3"))
    assert decision.loss > 0 and not decision.mistake
    assert "mistake" not in grade(decision, decision.chosen)


def test_making_a_yaku_that_could_have_waited_is_no_mistake():
    view = position(
        "3-1 5-2 6-2 8-4", "2-2 3-3 4-3 6-3 8-1 11-3",
        "1-1 1-3 8-2 8-3 9-1 9-3 10-3 10-4", "3-2 3-4 7-1 7-3 11-1 11-2 12-1 12-2",
    )  # fmt: skip
    assert not judged(view, plays("8-4")).mistake


def test_every_choice_of_a_record_is_found():
    record = check_record(json.loads(GENERATED_RECORDS.read_text("utf-8").splitlines()[0]))
    choices = (move.choice for move in moves(record))
    for _, steps in record.deals:
        for index, step in enumerate(steps):
            if step.round.phase in CHOOSING:
                assert step.choose(next(choices)) == steps[index + 1]
    assert next(choices, None) is None


@pytest.mark.parametrize(
    "name", ["steps", "misdeal", "hand-redeal", "lucky-four", "lucky-off", "resigned"]
)
def test_a_log_and_its_record_give_the_same_choices_each_at_its_snapshot(name):
    log = verify_log(vector(f"valid-{name}")).log
    record = check_record(log.record().to_json())
    found = [list(moves(source)) for source in (log.record(), record)]
    if name != "resigned":  # a record leaves out the round that was given up
        assert [move.choice for move in found[0]] == [move.choice for move in found[1]]
    for made, shown in zip(
        found, (snapshots_of_log(log), snapshots_of_record(record)), strict=True
    ):
        for index, view, choice in made:
            assert shown[index].hands[view.seat] == view.hand
            assert shown[index + 1].match == view.match.choose(choice)
        plays_shown = sum(isinstance(it.match.events[0], Played) for it in shown)
        assert plays_shown == sum(move.view.asked == "play" for move in made)


def test_a_review_is_the_same_every_time_and_reports_its_progress():
    seen = []
    again = review(match_of("random", "easy", seed=6), lambda *counts: seen.append(counts))
    assert again == careless()
    assert seen == [(done + 1, len(seen)) for done in range(len(again.decisions))]


def test_a_review_can_be_kept_and_sent_to_another_process():
    assert {str(decision.kind) for decision in careless().decisions} == {"play", "take", "decide"}
    for found in (careless(), careless()._replace(players=("あき", "Ben"))):
        assert load_review(dump_review(found)) == found == pickle.loads(pickle.dumps(found))
        assert review_json(load_review(dump_review(found)), None) == review_json(found, None)


def test_a_kept_review_of_another_version_or_a_damaged_one_is_not_used():
    kept = dump_review(careless())
    newer = json.dumps([REVIEW_VERSION + 1, *json.loads(kept)[1:]])
    for stored in (newer, kept[:-9], "", "{}", b"\xff", kept.replace('"play"', '"dance"')):
        assert load_review(stored) is None


def test_the_summary_opens_with_its_reader():
    decision = judged(with_the_moon(), plays("8-1"))
    decision = decision._replace(chosen=decision.chosen._replace(value=decision.best.value - 4))
    found = Review(NAMES, 10, (decision,))
    costs, free = (
        "Aki's choices cost about 4 points, with 1 mistake.",
        "Ben's choices cost nothing.",
    )
    assert summary(found, None, NAMES, None)[:2] == [costs, free]
    assert summary(found, None, NAMES, 1)[:2] == [free, costs]
    assert summary(found, None, NAMES, 0)[0].startswith(
        f"{costs} The costliest kind of mistake was discarding the wrong card, at about 4 points."
    )
    assert (found.worst(seat=0), found.worst(seat=1)) == ([decision], [])
    assert found.left_to_the_cards == 14
    assert question(decision, NAMES) == "What would you do in Aki's place?"


def test_with_a_stake_a_payment_counts_once_in_the_margin():
    record = match_of("random", "random", PRESETS["koikoi-japan"], rounds=1)
    first, second = record.match.totals
    assert 0 != review(record).margin == (first - second) / 2
