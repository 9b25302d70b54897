from datetime import datetime, timedelta

import pytest

from koikoi_net.bots.review import Move, judge
from koikoi_net.coaching.drill import Graded, Position, attempted
from koikoi_net.wording.drill import question
from koikoi_net.wording.review import after_trying
from tests.support.positions import plays, position

MONDAY = datetime(2026, 3, 2, 23, 50)
TUESDAY, FRIDAY = MONDAY + timedelta(minutes=20), MONDAY + timedelta(days=4)


def after(*tries):
    attempts = None
    for right, now in tries:
        attempts = attempted(attempts, right, now)
    return attempts


@pytest.mark.parametrize(
    ("tries", "due_on"),
    [
        ([(True, MONDAY)], []),
        ([(False, MONDAY)], [MONDAY, TUESDAY, FRIDAY]),
        ([(False, MONDAY), (True, MONDAY)], [TUESDAY, FRIDAY]),
        ([(False, MONDAY), (True, MONDAY), (True, MONDAY)], [TUESDAY, FRIDAY]),
        ([(False, MONDAY), (True, MONDAY), (True, TUESDAY)], []),
        ([(False, MONDAY), (True, MONDAY), (False, TUESDAY), (True, TUESDAY)], [FRIDAY]),
    ],
)
def test_what_was_wrong_comes_back_until_it_is_right_on_two_days(tries, due_on):
    later = [day for day in (MONDAY, TUESDAY, FRIDAY) if day >= tries[-1][1]]
    assert [day for day in later if after(*tries).is_due(day.date())] == due_on


def thrown_moon():
    view = position("8-1 4-3 5-3 7-3 3-1", "1-3 12-3", theirs="9-1 9-3 3-3 3-4")
    decision = judge(Move(0, view, plays("8-1")))
    return Position("id", 0, ("Aki", "Ben"), view, decision)


def graded(card):
    answer = thrown_moon().tried(plays(card))
    return Graded(thrown_moon(), answer, attempted(None, not answer.mistake, MONDAY))


def test_any_choice_that_is_nearly_as_good_is_taken():
    safe = [graded(card) for card in ("4-3", "5-3", "7-3")]
    assert all(it.right for it in safe) and any(it.answer.loss for it in safe)
    assert not graded("8-1").right


def test_the_reason_speaks_of_the_answer_and_then_of_the_match():
    assert "moon" not in question(thrown_moon())
    wrong = graded("3-1")
    yours, why, then = after_trying(wrong.answer, wrong.position.decision)
    assert yours.startswith("Your choice: discard 3-1 curtain. That is a mistake")
    assert "Best: discard" in why and "curtain" in why and "moon" not in why
    assert then.startswith("In the match: discard 8-1 moon, which cost")
