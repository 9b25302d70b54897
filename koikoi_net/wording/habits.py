"""The kinds of mistake, and what to do about each."""

from koikoi_net.coaching.mistakes import Habit, Slip
from koikoi_net.language import N_, _
from koikoi_net.text import joined
from koikoi_net.wording.match import points

_WORDS = {
    Slip.RASH_CALL: (
        N_("calling koi-koi too boldly"),
        N_("Before a call, see how near your opponent is to a yaku, and how many turns are left."),
    ),
    Slip.EARLY_STOP: (
        N_("stopping too soon"),
        N_("Play on when your opponent is far from every yaku and you are near another."),
    ),
    Slip.MISSED_BLOCK: (
        N_("leaving a card that the opponent needs"),
        N_("Look at your opponent's pile on every turn, and take what would complete a yaku."),
    ),
    Slip.MISSED_CAPTURE: (
        N_("discarding in place of a capture"),
        N_("Check each card in your hand against the table's months before you discard."),
    ),
    Slip.WEAKER_CAPTURE: (
        N_("making the weaker capture"),
        N_("Take first what brings a yaku nearer and might be gone by your next turn."),
    ),
    Slip.HASTY_CAPTURE: (
        N_("capturing when it was better to wait"),
        N_("Keep a card that can catch something better, when all it takes now is chaff."),
    ),
    Slip.RISKY_DISCARD: (
        N_("discarding the wrong card"),
        N_("Discard from a month whose good cards are gone, or one that you hold twice."),
    ),
}


def slip_name(slip: Slip) -> str:
    return _(_WORDS[slip][0])


def worst_habit(habit: Habit) -> str:
    said = _("The costliest kind of mistake was {kind}, at about {points}.")
    cost = said.format(kind=slip_name(habit.slip), points=points(round(habit.cost)))
    return joined(cost, _(_WORDS[habit.slip][1]))
