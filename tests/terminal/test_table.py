"""What the table shows, and what each key does, with no event loop."""

from random import Random

import pytest
from rich.cells import cell_len

from koikoi_net.bots.advice import advise
from koikoi_net.bots.levels import random_bot
from koikoi_net.game.cards import DECK, kind, month
from koikoi_net.game.cards import parse_card as card
from koikoi_net.game.choices import KOIKOI, STOP, Play, Resign, Take
from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.game.simulation import shuffled
from koikoi_net.terminal.table.table import LONG_WAIT
from koikoi_net.wording.advice import hint
from tests.support.full_screen import (
    VIEWING,
    Sitting,
    at_first_turn,
    at_koikoi_prompt,
    crowded,
    stacked,
)
from tests.support.matches import ONE_ROUND

AWKWARD_NAMES = ("花札" * 16, "[/bold][red]x[/] \\[a] :cat: e\u0301")
SIZES = [(80, 24), (81, 25), (96, 30), (112, 35), (120, 40), (200, 60)]


def cards_shown(canvas):
    return {target for _, target in canvas.targets if isinstance(target, int)}


def test_the_cursor_starts_on_a_card_that_captures_and_previews_it():
    sitting = at_first_turn()
    assert "Your turn Month 2: your chaff takes the table's poetry ribbon." in sitting.words
    assert "Month 1: nothing matches" in sitting.press("left").words


def test_typing_a_month_goes_to_its_cards():
    sitting = at_first_turn()
    assert "Month 11: your swallow takes the table's rain man" in sitting.press("1", "1").words
    assert "Month 8: your chaff takes the moon or the geese" in sitting.press("8").words
    assert "Month 12: nothing matches, so your phoenix" in sitting.press("1", "2").words


def test_two_matches_are_chosen_between_and_escape_goes_back():
    sitting = at_first_turn().press("8", "enter")
    assert "Take the moon?" in sitting.words
    assert "Your turn" in sitting.press("escape").words
    assert sitting.choices == []
    sitting.press("enter", "right", "enter")
    assert sitting.choices == [Play(card("8-3"), card("8-2"))]


def test_a_drawn_card_that_matches_two_is_shown_and_cannot_be_taken_back():
    sitting = at_first_turn(stacked("1-2", table="8-1 8-2", stock="8-3")).press("1", "enter")
    sitting.settle().press("escape")
    assert "drawn" in sitting.text
    assert "8 chaff matches two cards" in sitting.words
    assert sitting.press("right", "enter").choices[-1] == Take(card("8-2"))


def test_a_click_on_a_table_card_takes_it():
    sitting = at_first_turn().click(card("8-3"))
    assert sitting.choices == []
    assert sitting.click(card("8-2")).choices == [Play(card("8-3"), card("8-2"))]


def test_under_must_match_only_captures_can_be_reached():
    sitting = at_first_turn(rules=ONE_ROUND.changed({"must_match": True}))
    assert "Must capture" in sitting.text
    for _ in sitting.view.hand:
        assert "matches nothing" not in sitting.press("right").text
    assert sitting.click(card("12-1")).click(card("12-1")).choices == []


def test_the_opponents_turn_comes_step_by_step_and_stays_readable():
    sitting = at_first_turn().press("8", "enter", "enter")
    seen = []
    while sitting.window.waiting:
        seen.append(sitting.words)
        assert len(sitting.press("enter").choices) == 1
        sitting.window.tick()
    assert [("Ben played" in text, "then drew" in text) for text in seen] == [
        (False, False), (False, True), (True, False), (True, True),
    ]  # fmt: skip
    assert "Ben played 2 warbler, took poetry ribbon" in sitting.words
    assert "then drew 7 boar, no match" in sitting.words
    assert "Ben draws 7-1 boar to the table." in sitting.press("p", "right").text


def test_both_piles_show_their_progress():
    text = at_first_turn().press("8", "enter", "enter").settle().words
    for line in (
        "1/3 brights month 8",
        "1/2 Moon Viewing",
        "1/5 animals month 2",
        "1/3 Poetry Ribbons",
    ):
        assert line in text


def test_the_koikoi_prompt_gives_the_stakes_and_has_no_default():
    sitting = at_koikoi_prompt()
    for stake in ("Moon Viewing (5)", "take 5 points", "6 turns", "are paid x2"):
        assert stake in sitting.text
    assert len(sitting.press("enter", "space", "right", "enter").choices) == 2
    assert len(sitting.press("k").choices) == 2
    assert sitting.press("enter").choices[-1] == KOIKOI
    assert "KOI-KOI" in sitting.settle().text


@pytest.mark.parametrize(
    ("options", "risk"),
    [({"double_after_call": False}, "the round."), ({"double_at": 5}, "are paid x4.")],
)
def test_the_risk_of_a_call_follows_the_rules(options, risk):
    assert risk in at_koikoi_prompt(rules=ONE_ROUND.changed(options)).text


def test_the_score_is_itemised_and_read_before_the_ending():
    sitting = (
        at_koikoi_prompt(rules=ONE_ROUND.changed({"double_at": 5})).press("s", "enter").settle()
    )
    text = sitting.words.replace(".", "")
    assert "Aki wins round 1 for 10 points" in text
    for item in ("Moon Viewing 5", "Yaku worth 5 or more x2", "Total 10"):
        assert item in " ".join(text.split())
    assert "You win the match" in sitting.press("enter").text
    assert "Aki wins 10 to 0 after 1 round" in sitting.text
    assert "1 +10 - Moon Viewing 5" in sitting.press("tab").words
    assert sitting.press("escape").left == []
    assert sitting.press("x", "escape", "escape").left == []
    assert sitting.press("q", "enter").left == [False]


def test_the_numbers_in_a_pile_are_said_to_be_months():
    words = at_koikoi_prompt().words
    assert "brights month 8" in words and "animals months 4 9" in words


def test_the_monthly_cards_are_those_of_the_round():
    rules = ONE_ROUND.changed({"points.tsukifuda": 4})
    sitting = at_first_turn(stacked("1-2", table="1-1"), rules=rules).press("1", "enter").settle()
    assert "2/4 Monthly Cards" in sitting.words
    assert "Monthly Cards tsuki-fuda 4" in sitting.press("?").words


def test_a_viewing_yaku_that_needs_another_is_shown_waiting():
    sitting = at_koikoi_prompt(rules=ONE_ROUND.changed({"viewing_needs_yaku": True}))
    assert "2/2 Moon Viewing waits" in sitting.words
    assert "Your turn" in sitting.words


def test_a_lucky_hand_is_shown():
    sitting = at_first_turn(stacked(theirs="1-1 1-2 1-3 1-4", hand="2-1 3-1"))
    assert "Lucky hand: a whole month" in sitting.text
    assert "1 bright 1 ribbon 1 chaff 1 chaff" in sitting.words


def test_the_total_does_not_change_before_the_winning_card_is_seen():
    sitting = at_first_turn(
        rules=ONE_ROUND.changed({"max_calls": 1}), opponent=lambda view: view.legal[-1]
    )
    sitting.press("8", "enter", "enter").settle().press("9", "enter").settle()
    sitting.press("k", "enter")
    sitting.settle().press("3", "enter")
    assert sitting.view.match.totals == (20, 0)
    while sitting.window.waiting:
        assert "20 pts" not in sitting.text
        sitting.window.tick()
    assert "20 points" in sitting.text


def test_a_hint_points_at_its_card_and_only_in_practice():
    sitting = at_first_turn(hints=True)
    advice = advise(sitting.view)
    assert "Thinking" in sitting.press("h").text
    assert hint(advice)[:40] in sitting.think().words
    assert sitting.press("enter").choices == [advice.choice]
    assert "hint" not in at_first_turn().press("h").text.lower()


def test_a_hint_that_comes_late_does_not_move_the_cursor():
    sitting = at_first_turn(hints=True).press("h", "1", "2").think()
    assert sitting.press("enter").choices == [Play(card("12-1"))]


def test_a_hint_does_not_answer_the_koikoi_prompt():
    sitting = at_koikoi_prompt(hints=True).press("h").think()
    assert hint(advise(sitting.view)) in sitting.words
    assert not {STOP, KOIKOI} & set(sitting.choices)


def test_quitting_asks_first_and_is_no_resignation():
    sitting = at_first_turn().press("q")
    assert "koikoi resume" in sitting.text
    assert sitting.press("left", "enter").left == []
    assert (sitting.press("q", "enter").left, sitting.choices) == ([False], [])


def test_resigning_asks_first():
    sitting = at_first_turn()
    assert sitting.press("r", "enter", "r", "right", "escape").choices == []
    assert sitting.press("r", "right", "enter").choices == [Resign()]
    assert "Ben wins" in sitting.settle().text


@pytest.mark.parametrize(
    ("keys", "answers"), [("r right enter", [Resign()]), ("r right enter r enter", [])]
)
def test_a_resignation_out_of_turn_is_held_and_can_be_withdrawn(keys, answers):
    sitting = at_first_turn()
    sitting.viewer.withdraw()
    assert sitting.press(*keys.split()).choices == []
    sitting.viewer.ask(sitting.view, sitting.choices.append)
    assert sitting.choices == answers


def test_the_bell_rings_only_after_a_long_wait():
    sitting = at_first_turn().press("8", "enter", "enter")
    assert sitting.window.bells == 0
    sitting.window.last_input -= LONG_WAIT + 1
    sitting.choose(Play(card("12-1")))
    assert sitting.window.bells == 1


def test_any_key_dismisses_the_lesson_which_fits_one_screen():
    sitting = Sitting(VIEWING, lesson=True)
    assert "3. Stop, or call koi-koi" in sitting.text
    assert "↓" not in sitting.text
    assert "Your turn" in sitting.press("x").settle().text


def test_help_gives_this_matchs_yaku_and_rules():
    sitting = at_first_turn(rules=PRESETS["sdin"]).press("?")
    assert "Five Brights goko 15" in sitting.words
    assert "Moon Viewing" not in sitting.text
    assert "sdin rules, 12 rounds" in sitting.click("page rules").text
    assert "Your turn" in sitting.press("escape").text


def test_every_card_can_be_scrolled_to_in_the_help():
    sitting, seen = at_first_turn().press("?", "right"), ""
    for _ in range(30):
        seen += sitting.press("wheel_down").words.replace(" ", "")
    assert all(f"{month(c)}{kind(c)}" in seen for c in DECK)


def test_a_command_in_a_notice_is_shown_whole_and_copied():
    command = 'koikoi resume 0123456789abcdef --address "https://relay.example.org/k"'
    sitting = at_first_turn()
    sitting.viewer.notice("Your friend continues with:", command)
    assert command in [line.strip() for line in sitting.text.splitlines()]
    assert sitting.press("c").window.copied == command
    sitting.viewer.set_link("back")
    assert "Your turn" in sitting.text
    assert command in sitting.press("m").text


def test_another_notice_waits_in_the_header():
    notice = "The router has a great deal to say, " * 3 + "and this is its end."
    sitting = at_first_turn()
    sitting.viewer.notice(notice)
    assert "The router has" in sitting.text
    assert "Your turn" in sitting.text
    assert notice in sitting.press("m").words


def test_a_lost_link_is_shown_and_a_move_can_still_be_chosen():
    sitting = at_first_turn()
    sitting.viewer.set_link("lost")
    assert "link lost" in sitting.text
    assert sitting.press("enter").choices


def test_scores_pass_by_themselves_when_a_bot_has_the_seat():
    sitting = Sitting(VIEWING, bot=random_bot(Random(1))).settle()
    assert "after 1 round" in sitting.text


def test_a_small_terminal_says_so_decides_nothing_and_loses_nothing():
    sitting = at_first_turn().press("8", "enter")
    before, sitting.size = sitting.text, (79, 24)
    assert "too small: 79x24" in sitting.press("enter").text
    assert "Quit for now?" in sitting.press("q").text
    sitting.press("escape").size = (80, 24)
    assert (sitting.text, sitting.choices) == (before, [])


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (5, 3), (200, 2)])
def test_no_terminal_is_too_small_to_quit(size):
    assert at_first_turn(size=size).press("q", "enter").left == [False]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("cards", range(12, 18))
def test_a_crowded_table_hides_no_card(size, cards):
    sitting = at_first_turn(size=size)
    view = crowded(sitting.view, cards)
    sitting.viewer.withdraw()
    sitting.viewer.ask(view, sitting.choices.append)
    canvas = sitting.settle().canvas
    spots = {target: box for box, target in canvas.targets if isinstance(target, int)}
    assert set(spots) == {*view.table, *view.hand}
    for shown in view.table:
        box = spots[shown]
        assert 0 <= box.x < box.right <= canvas.width
        assert canvas.target_at(box.x, box.y) == canvas.target_at(box.right - 1, box.y) == shown
        label = "".join(text for text, _ in canvas.rows[box.bottom - 1][box.x : box.right])
        assert label.replace(" ", "").startswith(f"{month(shown)}{kind(shown)[:3]}")


def test_text_cards_use_no_block_characters():
    sitting = at_first_turn().press("t")
    assert "moon" in sitting.text
    assert sitting.text.isascii()


def test_names_that_are_cut_short_are_still_told_apart():
    sitting = at_first_turn(names=("Aleksandra-Maria A", "Aleksandra-Maria B"))
    assert "Round Aleksandr… 1 Aleksandr… 2" in sitting.press("tab").words


def test_a_japanese_name_is_whole_beside_every_badge():
    names = ("山田　はなこ", "Ben")
    sitting = at_koikoi_prompt(names=names)
    assert f"{names[0]} dealer" in sitting.text.replace("  ", " ").replace("  ", " ")
    assert names[0] in sitting.press("k", "enter").text
    assert "KOI-KOI" in sitting.settle().text
    assert "は…" not in sitting.text


def test_names_stay_text():
    text = at_first_turn(names=AWKWARD_NAMES).press("tab").text
    assert all(name in text for name in AWKWARD_NAMES)


@pytest.mark.parametrize("seed", range(len(SIZES)))
def test_random_keys_finish_a_match_with_every_card_and_row_in_place(seed):
    random = Random(seed)
    rules = [*PRESETS.values(), STANDARD.changed({"must_match": True}), STANDARD][seed]
    sitting = Sitting(
        *(shuffled(random) for _ in range(2)),
        rules=rules.changed({"rounds": 2}),
        opponent=random_bot(random),
        names=AWKWARD_NAMES,
        size=SIZES[seed],
        seat=seed % 2,
    )
    keys = "left right enter enter enter escape up down 1 t"
    while not sitting.left:
        sitting.press(random.choice(keys.split()))
        if sitting.window.waiting:
            sitting.window.tick()
        canvas, scene = sitting.canvas, sitting.viewer.scene
        assert {cell_len("".join(text for text, _ in row)) for row in canvas.rows} == {canvas.width}
        if not sitting.viewer.sheets:
            hand = scene.snapshot.hands[seed % 2]
            assert cards_shown(canvas) == {*scene.table, *hand, scene.laid} - {None}
    assert sitting.view.match.over
