"""A drill at the full-screen table."""

import pytest

from koikoi_net.language import languages, speaking
from koikoi_net.storage.career import Career
from koikoi_net.storage.drilling import Drill
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.terminal.replay.drilling import Drilling
from koikoi_net.wording.drill import question, schedule
from koikoi_net.wording.review import real_choice
from tests.support.careers import keep
from tests.support.full_screen import Desk


@pytest.fixture
def drill():
    keep("steps", 0)
    home = Home.locate()
    (drill := Drill(Career(home, indexed_matches(home), []), 2)).begin()
    return drill


def test_the_answer_shows_only_after_the_choice_and_enter_does_not_skip_it(drill):
    desk = Desk(Drilling(drill, drill.next_position()))
    assert "Position 1 of 2" in desk.text and "Best" not in desk.text
    assert set(desk.viewer.scene.snapshot.hands[1]) == {None}
    assert "Not this time." in desk.press("k", "enter").text
    assert "Best: stop." in desk.words and "In the match: call koi-koi" in desk.words
    assert "Expected points" in desk.press("enter").text and len(drill.results) == 1

    assert "What is best here?" in desk.press("escape", "n").words
    best = drill.next_position().decision.best.choice
    while desk.viewer.turn:
        desk.click(best.capture if desk.viewer.turn.laid is not None else best.card)
    assert "Right." in desk.text and not desk.window.exited
    assert desk.press("n").window.exited
    assert [graded.right for graded in drill.results] == [False, True]


def test_leaving_asks_first(drill):
    desk = Desk(Drilling(drill, drill.next_position()))
    assert not desk.press("q").window.exited
    assert desk.press("enter").window.exited and drill.results == []


@pytest.mark.parametrize("language", languages())
def test_its_sentences_are_whole_at_80_columns(drill, language):
    def shows(said):
        return "".join(said.split()) in "".join(desk.text.split())

    with speaking(language):
        desk = Desk(Drilling(drill, drill.next_position())).press("k", "enter")
        graded = drill.results[0]
        assert shows(schedule(graded)) and shows(real_choice(graded.position.decision))
        assert question(drill.next_position())[-4:] in desk.press("n").text
