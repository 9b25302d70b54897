"""The other player at the table: who it is, chat, leaving and the rematch."""

import pytest

from koikoi_net.crypto.identity import grouped
from koikoi_net.link.chat import MAX_CHAT, Phrase, Said
from koikoi_net.link.news import Wishes
from koikoi_net.link.people import Standing
from koikoi_net.play.frontend import Rematch
from koikoi_net.terminal.board.talk import KEPT_LINES
from tests.support.full_screen import at_first_turn, at_the_end, ben

FINGERPRINT = grouped(ben().fingerprint)


def top_line(sitting):
    return sitting.text.splitlines()[0]


def with_ben():
    return at_first_turn(friend=ben())


def test_a_known_key_and_the_record_stand_on_the_top_line_in_place_of_the_fingerprint():
    sitting = at_first_turn(friend=ben(record=(3, 2)))
    assert "known key" in top_line(sitting)
    assert "You lead Ben 3-2" in top_line(sitting)
    assert FINGERPRINT not in sitting.words
    assert f"Ben fingerprint {FINGERPRINT}" in sitting.press("tab").words


def test_a_first_meeting_gives_the_fingerprint_until_play_begins():
    sitting = at_first_turn(friend=ben(Standing.FIRST_TIME))
    assert FINGERPRINT in sitting.words
    assert FINGERPRINT not in sitting.press("enter").settle().words
    assert "first time" in top_line(sitting)


def test_a_long_name_does_not_push_the_fingerprint_off():
    friend = ben(Standing.FIRST_TIME)._replace(name="Aleksandra-Maria Ivanova")
    assert FINGERPRINT in at_first_turn(friend=friend).words


def test_a_new_key_must_be_answered_and_says_how_to_settle_it():
    sitting = at_first_turn(friend=ben(Standing.NEW_KEY)).press("enter", "space", "escape")
    assert "Ben has a new key" in sitting.words
    assert "koikoi friends same" in sitting.words
    assert "Your turn" in sitting.press("left", "enter").settle().text
    assert "NEW KEY" in top_line(sitting)
    assert at_first_turn(friend=ben(Standing.NEW_KEY)).press("right", "enter").left == [False]


def test_a_line_is_typed_edited_and_sent_as_it_is():
    sitting = with_ben().press("/").type("Ｑ sorry　ごめんね")
    sitting.press("backspace", "home", "delete", "!", "enter", "enter")
    assert sitting.sent == [("! sorry　ごめん", None)]
    assert (sitting.choices, "phrases" in sitting.text) == ([], False)
    assert "Aki: ! sorry" in sitting.press("/").text


def test_a_paste_becomes_one_line_and_stops_at_the_limit():
    sitting = with_ben().press("/")
    sitting.viewer.paste("one\r\ntwo\x07" + "花" * 10_000)
    assert "200 characters" in sitting.text
    assert sitting.canvas.caret[0] < 79
    ((text, _),) = sitting.press("enter").sent
    assert (text[:9], len(text)) == ("one two 花", MAX_CHAT)


CHARACTERS = "🇯🇵 👨\u200d👩\u200d👧 👍🏽 e\u0301 か\u3099 ﾊﾟ ❤\ufe0f \u1112\u1161\u11ab"


@pytest.mark.parametrize("one", CHARACTERS.split(), ids=ascii)
def test_a_line_is_edited_by_what_a_person_sees_as_one_character(one):
    def edited(keys):
        sitting = with_ben().press("/")
        sitting.viewer.paste(one * 3)
        return sitting.press(*keys.split(), "enter").sent[0][0]

    assert edited("backspace") == edited("home delete") == one * 2
    assert edited("left x") == edited("home right right x") == f"{one}{one}x{one}"


def test_the_limit_never_takes_half_a_character():
    sitting = with_ben().press("/")
    sitting.viewer.paste("x" * (MAX_CHAT - 1) + "🇯🇵")
    assert sitting.press("enter").sent == [("x" * (MAX_CHAT - 1), None)]


@pytest.mark.parametrize("typed", ["good luck", "good\u3000luck  "])
def test_ctrl_w_takes_back_a_word(typed):
    sitting = with_ben().press("/")
    sitting.viewer.paste(typed)
    assert sitting.press("ctrl+w", "enter").sent == [("good", None)]


def test_set_phrases_need_no_typing_and_never_replace_any():
    sitting = with_ben().press("/", "down", "down", "enter").click("say ouch")
    sitting.press("h", "i", "down", "enter")
    assert sitting.sent == [("Good luck!", "good-luck"), ("Ouch!", "ouch"), ("hi", None)]


def test_a_line_that_cannot_be_sent_is_kept():
    sitting = with_ben()
    sitting.chat.linked = False
    assert "not connected" in sitting.press("/").type("hello\n").text
    assert "> hello" in sitting.text


def test_their_line_shows_on_the_top_line_and_stays_text():
    sitting = with_ben()
    sitting.chat.hear("[bold]hi[/] {name} \x1b[2J", None)
    assert "Ben: [bold]hi[/] {name} \\x1b[2J" in top_line(sitting)
    sitting.chat.hear("again", None)
    assert "(+1) Ben: again" in top_line(sitting)
    assert "Ben: again" not in sitting.press("/", "escape").text


def test_muting_drops_their_lines_and_says_so():
    sitting = with_ben().press("/", "tab")
    sitting.chat.hear("hello", None)
    assert "Ben is muted" in sitting.text
    assert "hello" not in sitting.text
    sitting.press("tab").chat.hear("hello", None)
    assert "Ben: hello" in sitting.text


def test_a_flood_changes_only_the_top_line_and_is_not_kept():
    sitting = with_ben().press("8", "enter")
    before = sitting.text.splitlines()[1:]
    for number in range(2000):
        sitting.table.talk.add(Said(1, f"{number} " + "花" * 190))
    assert sitting.text.splitlines()[1:] == before
    assert (len(sitting.table.talk.lines), sitting.window.bells) == (KEPT_LINES, 0)


def test_earlier_lines_can_be_scrolled_to():
    sitting = with_ben().press("/")
    for number in range(10):
        sitting.table.talk.add(Said(1, f"line {number}", None))
    assert "line 0" not in sitting.text
    assert "line 0" in sitting.press(*["pageup"] * 9).text


def test_play_goes_on_behind_the_chat():
    sitting = with_ben().press("enter", "/", "h")
    assert "Ben played" in sitting.settle().text
    assert "> h" in sitting.text


def test_there_is_no_chat_in_practice_or_with_a_released_peer():
    old = with_ben()
    old.chat.available = False
    for sitting in (old, at_first_turn(hints=True)):
        assert "chat" not in sitting.text
        assert "phrases" not in sitting.press("/").text


def test_a_friend_who_leaves_is_no_fault():
    sitting = with_ben()
    sitting.table.set_link("left")
    assert "Ben has left" in sitting.words
    assert "koikoi resume" in sitting.words
    assert "has left" in top_line(sitting.press("enter"))
    sitting.table.set_link("back")
    assert "has left" not in sitting.text


def test_the_ending_gives_the_record_and_follows_the_wishes_for_a_rematch():
    rematch = Rematch(Wishes())
    sitting = at_the_end(friend=ben(record=(1, 4)), rematch=rematch)
    assert "Ben leads you 4-1" in sitting.text.partition("You win the match")[2]
    rematch.change(theirs=True)
    sitting.table.hear_of_rematch()
    assert "Ben wants a rematch" in sitting.text
    assert "about to begin" in sitting.press("+").text
    assert rematch.wishes.agreed


def test_no_rematch_is_offered_once_they_have_gone():
    rematch = Rematch(Wishes())
    sitting = at_the_end(friend=ben(), rematch=rematch)
    rematch.change(possible=False)
    sitting.table.hear_of_rematch()
    assert "Ben has left" in sitting.text
    assert "rematch" not in sitting.press("+").text
    assert not rematch.wishes.ours


@pytest.mark.parametrize("asked", [True, False])
def test_the_next_match_waits_to_be_looked_at_unless_it_was_asked_for_here(asked):
    sitting = at_the_end(friend=ben(), rematch=Rematch(Wishes(theirs=True))).press(*"+" * asked)
    following = at_first_turn().table
    sitting.table.hand_over(following)
    assert (sitting.viewer is following) == asked
    assert asked or sitting.press("enter").viewer is following


def test_chat_works_at_the_end():
    sitting = at_the_end(friend=ben()).press("/", "up", "enter")
    assert sitting.sent[0][1] == Phrase.GOOD_GAME
