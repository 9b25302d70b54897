"""A position to try again, how an answer is graded, and when the position comes back."""

from datetime import date, datetime
from typing import NamedTuple

from koikoi_net.bots.advice import reasons
from koikoi_net.bots.review import Decision, moves
from koikoi_net.bots.values import weigh
from koikoi_net.game.choices import Choice
from koikoi_net.game.view import View
from koikoi_net.protocol.verdict import Log

# Right twice in one sitting may be only a memory of the answer.
DAYS_TO_LEARN = 2
# A few minutes' worth.
USUAL_COUNT = 10


class Attempts(NamedTuple):
    """How a position has gone so far."""

    last: int  # when it was last tried, in Unix time
    owed: int  # on how many more days it must be got right
    right_on: str = ""  # the player's own date, if the last try was right

    def is_due(self, today: date) -> bool:
        return self.owed > 0 and self.right_on != today.isoformat()


def attempted(before: Attempts | None, right: bool, now: datetime) -> Attempts:
    """One that is right at the first try does not come back."""
    if not right:
        return Attempts(int(now.timestamp()), DAYS_TO_LEARN)
    owed = before.owed - before.is_due(now.date()) if before else 0
    return Attempts(int(now.timestamp()), owed, now.date().isoformat())


class Position(NamedTuple):
    match: str  # its id
    started: int
    names: tuple[str, str]
    view: View  # all that the player saw
    decision: Decision  # with what they chose then

    def tried(self, choice: Choice) -> Decision:
        """The decision as it would stand had they made this legal choice."""
        options, best = self.decision.options, self.decision.best
        chosen = next(option for option in options if option.choice == choice)
        if chosen in (best, self.decision.chosen):
            return self.decision._replace(chosen=chosen)
        why = reasons(self.view, weigh(self.view), chosen)
        return self.decision._replace(chosen=chosen, reasons=why)


def position_at(log: Log, names: tuple[str, str], decision: Decision) -> Position:
    view = next(it.view for it in moves(log.record()) if it.snapshot == decision.snapshot)
    return Position(log.header.id, log.header.started, names, view, decision)


class Graded(NamedTuple):
    position: Position
    answer: Decision  # with what they chose now
    attempts: Attempts

    @property
    def right(self) -> bool:
        return not self.answer.mistake
