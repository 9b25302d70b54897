"""What a practice says about the next one."""

from koikoi_net.game.match import Match

_STRONGER = {"random": "easy", "easy": "normal"}
# About what `easy` loses to `normal` in a round under the gentlest preset: a whole level's gap.
_HEAVY_A_ROUND = 3


def stronger_level(match: Match, seat: int, level: str) -> str | None:
    """The next bot up, once this one is beaten."""
    return _STRONGER.get(level) if match.winner == seat else None


def is_heavy_loss(match: Match, seat: int) -> bool:
    behind = match.totals[1 - seat] - match.totals[seat]
    return behind >= _HEAVY_A_ROUND * max(len(match.results), 1) and match.winner != seat
