"""Which positions a drill sets, and what is kept of it."""

from datetime import datetime, timedelta

import pytest

from koikoi_net.coaching.drill import Attempts
from koikoi_net.storage.career import Career, review_stored
from koikoi_net.storage.drill_file import note_attempts, read_progress
from koikoi_net.storage.drilling import Drill
from koikoi_net.storage.errors import DamagedHome
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import indexed_matches
from tests.support.careers import keep, skimmed
from tests.support.matches import ROOT

MONDAY = datetime(2026, 3, 2, 20)


def drill(count=10, day=0):
    home = Home.locate()
    return Drill(Career(home, indexed_matches(home), []), count, lambda: MONDAY + timedelta(day))


def sit(right, **options):
    """What each position's mistake had cost, in the order in which they were set."""
    session = drill(**options)
    session.begin()
    while position := session.next_position():
        decision = position.decision
        session.answer(position, (decision.best if right else decision.chosen).choice)
    return [graded.position.decision.loss for graded in session.results]


def test_only_your_own_clear_mistakes_are_set_and_the_costliest_first():
    keep("koikoi-japan", 0)
    assert sit(right=True) == [2.07, 2.04, 2.0]
    assert sit(right=True, day=1) == []


def test_a_position_holds_only_what_was_seen_then():
    keep("nintendo", 1)
    (session := drill()).begin()
    view = session.next_position().view
    deal = skimmed("nintendo").record().deals[view.match.number - 1].deal
    assert view.seat == 1 and set(view.hand) <= set(deal.hands[1])
    assert len(view.match.results) == view.match.number - 1


def test_what_was_wrong_comes_first_until_it_is_right_on_two_days():
    keep("steps", 0)
    assert sit(right=False, count=1) == [7.15]
    assert sit(right=True, count=2) == [7.15, 3.78]
    assert (drill().ready, drill().resting) == (1, 1)
    assert sit(right=True) == [2.57]
    assert sit(right=True, day=1) == [7.15]
    assert sit(right=True, day=2) == []


def test_it_waits_only_for_the_reviews_that_it_needs():
    keep("steps", 0, reviewed=False)
    newest = keep("stake-lost", 1, reviewed=False)
    session = drill(count=1)
    match, _ = session.wanted()
    assert match.stored == newest
    session.career.keep(match, review_stored(match.stored))
    assert session.wanted() == [] != drill(count=2).wanted()


def test_a_match_with_a_position_owed_is_reviewed_however_old_it_is():
    old = keep("steps", 0, reviewed=False)
    keep("nintendo", 1)
    assert drill(count=1).wanted() == []
    note_attempts(Home.locate(), f"{old.id} 1.1.play", Attempts(0, 2))
    assert [match.stored for match in drill(count=1).wanted()] == [old]


def test_the_first_version_of_the_file_opens():
    assert read_progress(Home(ROOT / "tests" / "fixtures" / "drills-1")) == {
        "3e37aa0c7d6c1b52 1.7.decide": Attempts(1772481600, 1, "2026-03-02")
    }


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "does not hold"),
        (b'{"version": 1, "positions": {"a": {"last": 1, "owed": 9, "right_on": ""}}}', "not hold"),
        (b'{"version": 2}', "newer"),
    ],
)
def test_a_damaged_file_is_named_and_left_as_it_is(data, cause):
    keep("steps", 0)
    (path := Home.locate().drills_path).write_bytes(data)
    with pytest.raises(DamagedHome, match=f"drills.json.*{cause}"):
        drill()
    assert path.read_bytes() == data
