from collections import Counter
from math import comb
from random import Random

import pytest

from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.review import Move, Review, judge, moves
from koikoi_net.coaching.counts import Counts, counts_of
from koikoi_net.coaching.mistakes import Costs, Habit, Slip, costs_of, slip_of
from koikoi_net.coaching.next_step import is_heavy_loss, stronger_level
from koikoi_net.coaching.stats import Played, brights_by_chance, stats_of
from koikoi_net.game.choices import KOIKOI, STOP
from koikoi_net.game.match import Match
from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.game.simulation import record_match
from koikoi_net.wording.stats import counted, judged
from tests.support.counting import count_from_records
from tests.support.positions import plays, position, with_a_viewing


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_counts_agree_with_the_written_record(preset, seat):
    random = Random(preset)
    bots = (LEVELS["easy"](random), LEVELS["random"](random))
    record = record_match(PRESETS[preset].changed({"rounds": 40, "stake": 0}), bots, random)
    counts, plain = counts_of(record, seat), count_from_records([(record.to_json(), seat)])
    assert counts.calls > 0
    assert (counts.calls, counts.calls_won, counts.calls_lost) == plain["calls"]
    assert (counts.paid, counts.brights) == (plain["points"], plain["brights"])
    assert counts.yaku == plain["yaku"]


def test_a_call_gains_what_the_round_brought_beyond_the_first_stop_on_offer():
    random, offers = Random(3), {}

    def bold(view):
        if view.stop_pays is None:
            return LEVELS["easy"](random)(view)
        offers.setdefault(view.match.number, view.stop_pays)
        return KOIKOI

    record = record_match(STANDARD, (bold, LEVELS["easy"](random)), random)
    brought = sum(r.points[0] - r.points[1] for r in record.match.results if r.number in offers)
    assert len(offers) > 2
    assert counts_of(record, 0).calls_gain == brought - sum(offers.values())


def test_the_range_of_brights_holds_about_nineteen_players_in_twenty():
    hand = {n: comb(5, n) * comb(43, 8 - n) / comb(48, 8) for n in range(6)}
    chances = {0: 1.0}
    for rounds in range(1, 101):
        before, chances = chances, Counter()
        for total, chance in before.items():
            for more, share in hand.items():
                chances[total + more] += chance * share
        least, most = brights_by_chance(rounds)
        assert 0.945 < sum(chances[n] for n in range(least, most + 1)) < 0.995
        assert sum(chances[n] for n in range(least + 1, most)) < 0.955


def career(costs, rounds=3):
    return [
        Played(n, "easy", True, rounds, Counts(), Counts(), Costs(cost * rounds, (), ()))
        for n, cost in enumerate(costs)
    ]


@pytest.mark.parametrize(
    ("costs", "direction"),
    [
        ([5, 4, 6, 0, 0], "too_few"),
        ([5, 4, 6, 0, 0, 0], "falling"),
        ([0, 1, 0, 5, 4, 6], "rising"),
        ([9, 1, 5, 1, 7, 3], "steady"),
        ([0.1] * 9 + [0] * 9, "steady"),
    ],
)
def test_a_trend_is_told_only_when_it_is_sure(costs, direction):
    assert stats_of(career(costs)).trend.direction == direction


def test_the_trend_falls_for_a_player_who_changes_from_easy_to_normal():
    random, played = Random(0), []
    for level in ["easy"] * 5 + ["normal"] * 5:
        bots = (LEVELS[level](random), LEVELS["random"](random))
        record = record_match(STANDARD.changed({"rounds": 2}), bots, random)
        ours = (move for move in moves(record) if move.view.seat == 0 and move.view.legal[1:])
        costs = costs_of(Review(None, 0, tuple(map(judge, ours))), 0)
        played.append(Played(0, "random", True, 2, Counts(), Counts(), costs))
    trend = stats_of(played).trend
    assert trend.direction == "falling"
    assert [bar.cost > 0 for bar in trend.bars] == [True] * 5 + [False] * 5


def test_a_player_who_does_not_change_is_seldom_told_otherwise():
    random = Random(1)
    careers = (career([random.gammavariate(3, 1.5) for _ in range(12)]) for _ in range(400))
    assert sum(stats_of(played).trend.direction != "steady" for played in careers) < 0.07 * 400


def test_the_bars_share_out_every_reviewed_match_in_order():
    played = [*career(range(47)), Played(99, None, None, 3, Counts(), Counts())]
    stats = stats_of(played)
    bars = stats.trend.bars
    assert (len(bars), sum(bar.matches for bar in bars), stats.unreviewed) == (20, 47, 1)
    assert sorted(bars, key=lambda bar: bar.cost) == list(bars)
    assert list(stats.opponents) == [None, "easy"]


def test_a_match_with_no_finished_round_divides_by_nothing():
    stats = stats_of([Played(0, None, False, 0, Counts(), Counts(), Costs(2.0, (), ()))])
    (record,) = [*counted(stats), *judged(stats)]
    assert "too few matches" in record.sentences[-1]


def test_the_costliest_kind_is_by_points_and_not_by_number():
    habits = [(Habit(Slip.RASH_CALL, 1, 9.0),), *[(Habit(Slip.EARLY_STOP, 2, 2.5),)] * 3]
    played = [
        it._replace(costs=Costs(9, h, ())) for it, h in zip(career([1] * 4), habits, strict=True)
    ]
    assert stats_of(played).habits == ((Slip.RASH_CALL, 1, 9.0), (Slip.EARLY_STOP, 6, 7.5))


@pytest.mark.parametrize(
    ("view", "choice", "slip"),
    [
        (with_a_viewing("9-1 1-3", number=2), KOIKOI, Slip.RASH_CALL),
        (with_a_viewing(number=2), STOP, Slip.EARLY_STOP),
        (position("8-1 4-3 5-3", "1-3 12-3", theirs="9-1 9-3"), plays("8-1"), Slip.RISKY_DISCARD),
        (position("8-3 4-3 5-3", "8-1 12-3", "9-1 9-3"), plays("4-3"), Slip.MISSED_CAPTURE),
        (position("8-3 4-3 5-3", "8-1 4-4", "9-1 9-3"), plays("4-3"), Slip.WEAKER_CAPTURE),
        (
            position("3-3 4-3 5-3", "3-2 4-4", theirs="1-2 1-3 2-2 2-3"),
            plays("4-3"),
            Slip.MISSED_BLOCK,
        ),
    ],
)
def test_each_mistake_has_its_kind(view, choice, slip):
    decision = judge(Move(0, view, choice))
    assert decision.loss > 0 and slip_of(decision) is slip


@pytest.mark.parametrize(
    ("totals", "level", "stronger", "heavy"),
    [
        ((0, 44), "easy", None, True),
        ((5, 6), "easy", None, False),
        ((5, 5), "easy", None, False),
        ((6, 5), "easy", "normal", False),
        ((6, 5), "random", "easy", False),
        ((44, 0), "normal", None, False),
    ],
)
def test_only_a_win_leads_to_a_stronger_bot(totals, level, stronger, heavy):
    match = Match.begin(STANDARD, 0)._replace(totals=totals)
    assert (stronger_level(match, 0, level), is_heavy_loss(match, 0)) == (stronger, heavy)
