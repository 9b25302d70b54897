"""People type words at the table. None of them may decide anything."""

from functools import partial

import pytest

from koikoi_net.game.choices import KOIKOI, STOP
from koikoi_net.link.news import Wishes
from koikoi_net.link.people import Standing
from koikoi_net.play.frontend import Rematch
from tests.support.full_screen import (
    VIEWING,
    Sitting,
    at_first_turn,
    at_koikoi_prompt,
    at_the_end,
    ben,
    replay,
)

WORDS = "sorry hurry ok kk yes quit query nice thanks and/or :) ｓｏｒｒｙ ごめん 好的 ry qy c++"
FRIEND = {"friend": ben()}
SCREENS = {
    "turn": partial(at_first_turn, **FRIEND),
    "practice": partial(at_first_turn, hints=True),
    "two matches": lambda: at_first_turn(**FRIEND).press("8", "enter"),
    "koi-koi": partial(at_koikoi_prompt, **FRIEND),
    "quit": lambda: at_first_turn(**FRIEND).press("q"),
    "resign": lambda: at_first_turn(**FRIEND).press("r", "right"),
    "new key": lambda: at_first_turn(friend=ben(Standing.NEW_KEY)).press("right"),
    "help": lambda: at_koikoi_prompt(**FRIEND).press("?"),
    "lesson": lambda: Sitting(VIEWING, lesson=True),
    "too small": partial(at_first_turn, size=(40, 10)),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_no_word_decides_anything_even_with_enter_after_it(screen):
    for word in WORDS.split():
        sitting = SCREENS[screen]()
        made = list(sitting.choices)
        sitting.canvas  # noqa: B018 (the size is learnt by painting)
        for n, key in enumerate([*word, "enter", "enter"]):
            sitting.viewer.press(key, 100 + n / 10)
        assert (sitting.choices, sitting.left, sitting.sent) == (made, [], []), word


@pytest.mark.parametrize("word", ["sorry", "hurry", "ok", "yes", "quit", "thanks"])
def test_nor_does_a_word_that_is_typed_slowly(word):
    sitting = at_koikoi_prompt(**FRIEND).type(f"{word}\n", gap=2)
    assert (len(sitting.choices), sitting.left) == (2, [])


def test_words_neither_leave_the_ending_nor_ask_for_a_rematch():
    rematch = Rematch(Wishes(theirs=True))
    sitting = at_the_end(rematch=rematch, **FRIEND)
    for word in ("gg", "quite", "c++", "x", "bye"):
        sitting.type(f"{word}\n")
    assert (sitting.left, rematch.wishes.ours) == ([], False)
    assert "You win the match" in sitting.text


def test_words_do_not_leave_a_replay():
    desk = replay("valid-host-deals").type("quit\n").type("iraq\n")
    assert not desk.window.exited
    assert desk.type("q\n").window.exited


def test_a_word_is_answered_with_the_way_to_chat_and_the_next_key_works():
    sitting = at_first_turn(**FRIEND).type("really\n")
    assert "To chat, press / first" in sitting.text
    assert "Resign the match?" not in sitting.text
    assert sitting.press("enter").choices
    assert "To chat" not in sitting.text


def test_a_paste_is_a_word():
    sitting = at_koikoi_prompt().press("s")
    sitting.viewer.paste("s")
    assert len(sitting.press("enter", "enter").choices) == 2


@pytest.mark.parametrize(
    ("keys", "choice"), [("s\n", STOP), ("k\n", KOIKOI), ("ｋ\n", KOIKOI), ("S\n", STOP)]
)
def test_a_letter_alone_and_enter_answer_the_question(keys, choice):
    assert at_koikoi_prompt().type(keys).choices[2] == choice


@pytest.mark.parametrize(
    ("key", "shown"),
    [("ｑ", "Quit for now?"), ("？", "Five Brights"), ("８", "the geese"), ("・", "phrases")],
)
def test_full_width_keys_are_their_twins(key, shown):
    assert shown in at_first_turn(**FRIEND).press(key).text
