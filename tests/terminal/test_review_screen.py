"""The review in the replay, and at the end of a match."""

import pytest

from koikoi_net.game.round import Phase
from koikoi_net.language import languages, speaking
from koikoi_net.link.news import Wishes
from koikoi_net.play.frontend import Ending, Rematch
from koikoi_net.wording.review import (
    caveat,
    grade,
    option_label,
    option_value,
    real_choice,
    summary,
)
from tests.support.careers import review_of_vector
from tests.support.full_screen import LOG_PATH, at_first_turn, ben, checked, replay

NAME = "valid-nintendo"


def result():
    return review_of_vector("nintendo")


@pytest.fixture
def desk():
    return replay(NAME, reviewed=True)


def marks(desk):
    return sum(map(desk.text.splitlines()[0].count, "▲▼"))


def test_the_replay_works_before_the_review_is_ready_and_then_marks_the_mistakes(desk):
    assert "turn 1" in desk.press("down").text
    assert marks(desk) == 0
    assert "Thinking" in desk.press("n").text
    assert summary(result(), None, ("Aki", "Ben"), None)[0] in desk.think().words
    assert caveat()[:40] in desk.words
    assert 0 < marks(desk) <= len(result().mistakes)


def test_one_key_goes_through_the_mistakes_and_then_to_the_summary(desk):
    desk.think()
    assert [desk.press("n").viewer.study.decision for _ in result().mistakes] == result().mistakes
    assert desk.press("b").viewer.study.decision == result().mistakes[-2]
    assert "The worst mistakes" in desk.press("n", "n").text
    assert desk.press("1").viewer.study.decision == result().worst()[0]


def test_it_is_about_its_reader_and_the_other_player_is_a_key_away():
    desk = replay(NAME, reviewed=True, reader=1).think()
    ours, theirs = result().mistakes_of(1), result().mistakes_of(0)
    words = desk.press("r").words
    assert words.index("Ben's choices cost") < words.index("Aki's choices cost")
    assert "Ben's costliest choices" in words and "Aki gave up" not in words
    assert desk.text.splitlines()[0].count("▼") == marks(desk) == len(ours)
    assert [desk.press("n").viewer.study.decision for _ in ours] == ours
    assert "Aki's costliest choices" in desk.press("o").words
    assert desk.press("n").viewer.study.decision == theirs[0]


def test_one_players_view_leaves_out_the_others_choices(desk):
    assert "Ben's costliest choices" in desk.think().press("v", "v", "r").words
    assert desk.press("n").viewer.study.decision.seat == 1


@pytest.mark.parametrize("key", ["n", "1"])
def test_the_first_mistake_is_a_question_before_it_is_an_answer(desk, key):
    assert "Best" not in desk.think().press("r").text
    assert "What would you do" in desk.press(key).text and "Best" not in desk.text
    assert "Best:" in desk.press("y").text and "Best:" in desk.press("b").press("n").text


@pytest.mark.parametrize("language", languages())
def test_the_summary_fits_80_by_24(language):
    with speaking(language):
        desk = replay("valid-steps", reviewed=True, reader=0).think().press("r")
        assert marks(desk) == 3 and not desk.viewer.sheets[-1].overflows


def test_a_mark_can_be_clicked_and_leaving_it_stays_there_in_the_replay(desk):
    mistake, watcher = result().worst()[0], desk.think().viewer
    position = watcher.settled[mistake.snapshot]
    assert desk.click(f"at {position}").viewer.study.decision == mistake
    assert (desk.press("escape").viewer.study, watcher.position) == (None, position)


def test_every_position_shows_its_values_and_only_what_its_player_saw(desk):
    desk.think().press("e")
    for decision in result().decisions:
        assert desk.viewer.study.decision == decision
        assert set(desk.viewer.scene.snapshot.hands[1 - decision.seat]) <= {None}
        assert option_value(decision.best) in desk.text
        listing = desk.press("enter").words
        assert all(f"{option_value(o)} {option_label(o)}" in listing for o in decision.options)
        desk.press("escape", "right")


def test_trying_it_hides_the_answer_until_the_reader_has_picked(desk):
    desk.think().press("y")
    while (decision := desk.viewer.study.decision).kind is not Phase.PLAY:
        desk.press("n")
    assert "What would you do" in desk.text
    assert not any(option_value(option) in desk.text for option in decision.options)
    assert "best" not in desk.text.lower()
    for _ in range(2):  # to point at the card, and to play it
        if "What would you do" in desk.text:
            desk.click(decision.best.choice.card)
    assert grade(decision, decision.best) in desk.words
    assert real_choice(decision) in desk.words
    assert option_value(decision.best) in desk.text
    assert "What would you do" in desk.press("n").text


def test_every_choice_can_be_tried(desk):
    desk.think().press("e", "y")
    for decision in result().decisions:
        assert desk.viewer.study.decision == decision
        if desk.press("up", "enter").viewer.turn:
            desk.press("enter")
        assert real_choice(decision) in desk.words
        desk.press("right")


def test_an_unreviewed_replay_has_none_of_it():
    desk = replay("incomplete-mid-round")
    assert "review" not in desk.press("r", "n").text.lower()
    assert desk.window.thoughts == []


def test_the_end_of_a_match_opens_the_review_and_comes_back(desk):
    sitting, rematch = at_first_turn(friend=ben()), Rematch(Wishes())
    assert "review" not in sitting.text
    sitting.table.finish(Ending(checked(NAME).log, LOG_PATH, opponent=ben(), rematch=rematch))
    assert "Thinking" in sitting.press("r").text
    assert "Aki's costliest choices" in sitting.think().text
    sitting.chat.hear("gg", None)
    rematch.change(theirs=True)
    sitting.table.hear_of_rematch()
    assert "Ben wants a rematch" in sitting.press("n").text
    assert "Ben: gg" in sitting.text
    assert "wins the match" in sitting.press("q", "q").text
    assert (sitting.left, sitting.window.exited) == ([], False)


def test_the_top_line_counts_the_match_once_its_result_is_shown():
    sitting = at_first_turn(friend=ben(record=(3, 2)))
    assert "You lead Ben 3-2" in sitting.text.splitlines()[0]
    sitting.table.finish(Ending(checked(NAME).log, LOG_PATH, opponent=ben(record=(3, 3))))
    assert "level at 3-3" in sitting.text.splitlines()[0]


@pytest.mark.parametrize(
    ("seat", "said", "unsaid"),
    [(0, "Stay at this level", "--level"), (1, "koikoi practice --level normal", "Stay")],
)
def test_the_end_of_a_practice_advises_by_its_result(seat, said, unsaid):
    sitting = at_first_turn(seat=seat)
    sitting.table.finish(Ending(checked(NAME).log, LOG_PATH, seat, level="easy"))
    assert said in sitting.words and unsaid not in sitting.words
