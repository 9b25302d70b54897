"""What a drill says, for every kind of screen."""

from collections.abc import Sequence

from koikoi_net.coaching.drill import Graded, Position
from koikoi_net.coaching.mistakes import CLEAR_MISTAKE
from koikoi_net.language import _, ngettext
from koikoi_net.text import joined
from koikoi_net.wording.match import day, points


def heading(number: int, count: int) -> str:
    return _("Position {number} of {count}").format(number=number, count=count)


def question(position: Position) -> str:
    """It gives nothing away."""
    source = _("From your match against {name} on {date}.").format(
        name=position.names[1 - position.view.seat], date=day(position.started)
    )
    return joined(source, _("What is best here?"))


def verdict(graded: Graded) -> str:
    return _("Right.") if graded.right else _("Not this time.")


def schedule(graded: Graded) -> str:
    # Translators: each of these follows "Right." or "Not this time." within 64 cells.
    if not graded.right:
        return _("It comes back until you are right on two days.")
    if graded.attempts.owed:
        return _("It comes back once more, on another day.")
    return _("It will not come back.")


def closing(results: Sequence[Graded], waiting: int) -> str:
    """`waiting` is how many positions are known to be ready for another drill."""
    score = _("You got {right} of {count} right.").format(
        right=sum(graded.right for graded in results), count=len(results)
    )
    more = ngettext(
        "{count} position is ready for your next drill.",
        "{count} positions are ready for your next drill.",
        waiting,
    )
    return joined(score if results else "", more.format(count=waiting) if waiting else "")


def nothing_to_drill(has_matches: bool, owed: int) -> str:
    """`owed` is how many positions wait for another day."""
    if not has_matches:
        return _("A drill is made of your own mistakes, so finish a match first.")
    if not owed:
        clear = _("A drill sets only those that gave up {points} or more.")
        return joined(
            _("Your finished matches hold no clear mistake that is left to practise."),
            clear.format(points=points(round(CLEAR_MISTAKE))),
        )
    return ngettext(
        "That is all for today. {count} position comes back tomorrow.",
        "That is all for today. {count} positions come back tomorrow.",
        owed,
    ).format(count=owed)
