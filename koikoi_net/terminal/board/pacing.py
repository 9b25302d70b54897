"""Play does not wait for the screen, so its steps queue here and are shown one at a time."""

from collections import deque

from koikoi_net.game.events import (
    Claimed,
    Dealt,
    Drew,
    Formed,
    Misdealt,
    Played,
    Revealed,
    TurnEnded,
)
from koikoi_net.game.view import View
from koikoi_net.terminal.board.scene import Scene


def pause(scene: Scene, seat: int | None) -> float:
    """How many seconds a moment stays up. A player needs least time for what they did."""
    match scene.event:
        case Played(mover):
            return 0.4 if mover == seat else 1.0
        case Drew() | Revealed():
            return 0.9
        case TurnEnded(turn):
            return 0.6 if turn.seat == seat else 2.0
        case Formed(mover):
            return 0.9 if mover == seat else 1.8
        case Misdealt() | Claimed():
            return 3.0
        case Dealt():
            return 0.8
        case _:
            return 1.0


class Backlog:
    """The moments that have happened and are not yet shown."""

    def __init__(self, view: View) -> None:
        self.latest = view
        self._moments: deque[Scene] = deque()

    def add(self, view: View) -> None:
        # A step may be given twice: to be shown, and to be chosen from.
        if view.match != self.latest.match:
            self._moments += Scene.of(view).moments()
        self.latest = view

    def next(self) -> Scene:
        """The next moment, or else the table as it stands."""
        return self._moments.popleft() if self._moments else Scene.of(self.latest)
