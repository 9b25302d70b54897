"""Advice after a practice."""

from koikoi_net.coaching.next_step import is_heavy_loss, stronger_level
from koikoi_net.game.match import Match
from koikoi_net.language import _


def after_a_loss(match: Match, seat: int) -> str:
    """Nothing, unless this seat lost."""
    if is_heavy_loss(match, seat):
        return _(
            "Stay at this level for now. The review shows where the points went, and in your next "
            "practice a hint gives the best move and its reason whenever you ask."
        )
    return _("The review shows where the points went.") if match.winner == 1 - seat else ""


def next_practice(match: Match, seat: int, level: str | None) -> str:
    """For a terminal, which names the command. It may be nothing."""
    if level and (stronger := stronger_level(match, seat, level)):
        said = _("For a stronger opponent: {command}")
        return said.format(command=f"koikoi practice --level {stronger}")
    return after_a_loss(match, seat)
