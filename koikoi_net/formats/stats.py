"""A player's figures, and a drill's grades, as JSON."""

from typing import Any

from koikoi_net.coaching.drill import Graded
from koikoi_net.coaching.stats import Results, Stats, Trend, brights_by_chance
from koikoi_net.formats.asks import choice_json
from koikoi_net.language import ENGLISH, speaking
from koikoi_net.wording.review import why


def stats_json(stats: Stats) -> dict[str, Any]:
    total, ours = stats.total, stats.total.ours
    least, most = brights_by_chance(total.rounds)
    bots = {level: _results(results) for level, results in stats.opponents.items() if level}
    return {
        **_results(total),
        "people": _results(stats.opponents.get(None) or Results.of([])),
        "bots": bots,
        "too_few": stats.too_few,
        "calls": {
            "rounds": ours.calls,
            "won": ours.calls_won,
            "lost": ours.calls_lost,
            "gain": ours.calls_gain,
        },
        "yaku": ours.yaku,
        "yaku_conceded": total.theirs.yaku,
        "brights": {"dealt": ours.brights, "least": least, "most": most},
        "unreviewed": stats.unreviewed,
        "cost": stats.trend and _trend(stats.trend),
        "mistakes": [{"kind": it.slip, "times": it.times, "cost": it.cost} for it in stats.habits],
    }


def _results(results: Results) -> dict[str, Any]:
    return {
        "matches": results.matches,
        "won": results.won,
        "lost": results.lost,
        "tied": results.tied,
        "rounds": results.rounds,
        "points": results.ours.paid,
        "points_conceded": results.theirs.paid,
        "points_a_round": round(results.points_a_round, 2),
    }


def _trend(trend: Trend) -> dict[str, Any]:
    return {
        "matches": trend.whole.matches,
        "a_round": round(trend.whole.cost, 2),
        "direction": trend.direction,
        "trend": [
            {"first": first, "last": last, "matches": matches, "a_round": round(cost, 2)}
            for first, last, matches, cost in trend.bars
        ],
    }


def graded_json(graded: Graded) -> dict[str, Any]:
    """The same in every language."""
    answer, real = graded.answer, graded.position.decision
    with speaking(ENGLISH):
        return {
            "match": graded.position.match,
            "round": real.round,
            "turn": real.turn,
            "chosen": choice_json(answer.chosen.choice),
            "best": choice_json(answer.best.choice),
            "loss": answer.loss,
            "right": graded.right,
            "reason": why(answer),
            "played": choice_json(real.chosen.choice),
            "played_loss": real.loss,
            "days_owed": graded.attempts.owed,
        }
