"""A player's figures across matches, as sections that any screen can lay out."""

from collections.abc import Sequence
from typing import NamedTuple

from koikoi_net.coaching.stats import (
    ENOUGH_MATCHES,
    Direction,
    Results,
    Stats,
    Stretch,
    Trend,
    brights_by_chance,
)
from koikoi_net.language import N_, _, ngettext, pgettext
from koikoi_net.text import joined
from koikoi_net.wording.habits import slip_name, worst_habit
from koikoi_net.wording.match import day, points
from koikoi_net.wording.yaku import yaku_name

_DIRECTIONS = {
    Direction.FALLING: N_(
        "You are getting better: it fell from {earlier} in the earlier half of them to {later} in "
        "the later."
    ),
    Direction.STEADY: N_(
        "It was {earlier} in the earlier half of them and {later} in the later, which is too close "
        "to tell apart."
    ),
    Direction.RISING: N_(
        "It rose from {earlier} in the earlier half of them to {later} in the later."
    ),
}


class Bar(NamedTuple):
    value: float
    figure: str  # the value, as it is written
    first: str  # the days of its first and last matches
    last: str


class Section(NamedTuple):
    title: str
    sentences: Sequence[str]
    table: Sequence[Sequence[str]] = ()  # its first row and its first column are headings
    bars: Sequence[Bar] = ()  # the oldest first


def scope(count: int, first: int) -> str:
    return ngettext(
        "You have finished {count} match, on {date}.",
        "You have finished {count} matches since {date}.",
        count,
    ).format(count=count, date=day(first))


def counted(stats: Stats) -> list[Section]:
    """All that needs no review."""
    total = stats.total
    if not total.rounds:
        return [_record(stats)]
    return [_record(stats), _calls(total), _yaku(total), _brights(total)]


def judged(stats: Stats) -> list[Section]:
    """What the reviews that have been made say."""
    if stats.trend is None:
        return []
    return [_cost(stats.trend), _habits(stats)]


def unsound(file: str) -> str:
    return _("{file} is left out: it is damaged, or its match has no end.").format(file=file)


def against_oneself(count: int) -> str:
    return ngettext(
        "{count} match is left out, since you had both of its seats.",
        "{count} matches are left out, since you had both of their seats.",
        count,
    ).format(count=count)


def still_unreviewed(count: int) -> str:
    return ngettext(
        "{count} match is not reviewed yet, and is left out of the costs.",
        "{count} matches are not reviewed yet, and are left out of the costs.",
        count,
    ).format(count=count)


def bot(level: str) -> str:
    return _("the {level} bot").format(level=level)


def _record(stats: Stats) -> Section:
    table = [
        [
            pgettext("a column of opponents", "Against"),
            pgettext("a column of matches", "Won"),
            pgettext("a column of matches", "Lost"),
            pgettext("a column of matches", "Tied"),
            pgettext("a column", "Rounds"),
            _("Points a round"),
        ]
    ]
    for level, results in stats.opponents.items():
        against = _("people") if level is None else bot(level)
        table.append(_record_row(against, results))
    if len(stats.opponents) > 1:
        table.append(_record_row(pgettext("opponents", "everybody"), stats.total))
    said = [_("Points a round are what you won, less what your opponent won.")]
    if stats.too_few:
        said.append(_too_few())
    return Section(_("Your record"), said, table)


def _record_row(against: str, results: Results) -> list[str]:
    counts = (results.won, results.lost, results.tied, results.rounds)
    return [against, *map(str, counts), f"{round(results.points_a_round, 1) + 0.0:+.1f}"]


def _too_few() -> str:
    said = _("These are too few matches to tell much: that takes {count} or more.")
    return said.format(count=ENOUGH_MATCHES)


def _calls(total: Results) -> Section:
    title, ours = _("Your koi-koi calls"), total.ours
    if not ours.calls:
        return Section(title, [_("You have not called koi-koi.")])
    ended = ngettext(
        "You called in {calls} of {count} round: {won} won, {lost} lost and {drawn} drawn.",
        "You called in {calls} of {count} rounds: {won} won, {lost} lost and {drawn} drawn.",
        total.rounds,
    ).format(
        calls=ours.calls, count=total.rounds, won=ours.calls_won, lost=ours.calls_lost,
        drawn=ours.calls - ours.calls_won - ours.calls_lost,
    )  # fmt: skip
    if ours.calls_gain > 0:
        gain = _("In all, that brought you {points} more than stopping would have.")
    elif ours.calls_gain < 0:
        gain = _("In all, stopping would have left you {points} better off.")
    else:
        gain = _("In all, stopping would have come to the same.")
    return Section(title, [joined(ended, gain.format(points=points(abs(ours.calls_gain))))])


def _yaku(total: Results) -> Section:
    title, ours, theirs = _("Rounds won with each yaku"), total.ours.yaku, total.theirs.yaku
    rows = [
        [yaku_name(id), str(ours.get(id, 0)), str(theirs.get(id, 0))] for id in {**ours, **theirs}
    ]
    if not rows:
        return Section(title, [_("No round has been won with a yaku.")])
    headings = [pgettext("a column", "Yaku"), _("By you"), _("Against you")]
    return Section(title, [], [headings, *rows])


def _brights(total: Results) -> Section:
    least, most = brights_by_chance(total.rounds)
    dealt = ngettext(
        "Your hands held {count} bright.", "Your hands held {count} brights.", total.ours.brights
    ).format(count=total.ours.brights)
    chance = _("In this many rounds, chance gives {least} to {most}, nineteen times in twenty.")
    proof = _("Whatever the count, it is each match's log that proves the shuffles fair.")
    return Section(_("Your cards"), [joined(dealt, chance.format(least=least, most=most), proof)])


def _cost(trend: Trend) -> Section:
    cost = ngettext(
        "In {count} reviewed match, your choices cost {cost} points a round.",
        "In {count} reviewed matches, your choices cost {cost} points a round.",
        trend.whole.matches,
    ).format(count=trend.whole.matches, cost=_figure(trend.whole))
    if trend.halves:
        earlier, later = map(_figure, trend.halves)
        direction = _(_DIRECTIONS[trend.direction]).format(earlier=earlier, later=later)
    else:
        direction = _too_few()
    bars = [Bar(it.cost, _figure(it), day(it.first), day(it.last)) for it in trend.bars]
    return Section(_("Your cost a round"), [joined(cost, direction)], bars=bars if bars[1:] else ())


def _figure(stretch: Stretch) -> str:
    return f"{stretch.cost:.1f}"


def _habits(stats: Stats) -> Section:
    title = _("Your mistakes")
    if not stats.habits:
        return Section(title, [_("The review found no mistake.")])
    headings = [_("Kind of mistake"), pgettext("how often", "Times"), _("Points lost")]
    rows = [[slip_name(it.slip), str(it.times), f"{it.cost:.0f}"] for it in stats.habits]
    return Section(title, [worst_habit(stats.habits[0])], [headings, *rows])
