"""The table inside Textual, with `play` running beside it on trio."""

import asyncio
import gc
import os
import signal
import sys
import threading
from types import SimpleNamespace

import pytest
import trio

from koikoi_net.bots.advice import advise
from koikoi_net.game.choices import Play, Take
from koikoi_net.game.rules import STANDARD
from koikoi_net.link.news import Wishes
from koikoi_net.play.frontend import Left, Rematch
from koikoi_net.terminal.board import turn
from koikoi_net.terminal.fullscreen import run
from koikoi_net.terminal.fullscreen.app import TableApp
from koikoi_net.terminal.table import prompts, table
from tests.support.full_screen import PATIENCE, VIEWING, drive, opening, replay, stacked_match


def shown(pilot):
    """What Textual is given to draw."""
    surface = pilot.app.surface
    return "\n".join(surface.render_line(y).text for y in range(surface.size.height))


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """The steps of a turn follow at once, and the pilot does not watch the processor go idle."""
    monkeypatch.setattr(table, "pause", lambda scene, seat: 0)
    for module in ("app", "pilot"):
        monkeypatch.setattr(f"textual.{module}.wait_for_idle", lambda *_, **__: asyncio.sleep(0))


async def until(pilot, *phrases):
    await pilot.pause()
    while not (found := [phrase for phrase in phrases if phrase in shown(pilot)]):
        await pilot.pause()
    return found[0]


def place_of(pilot, target):
    box = next(box for box, found in pilot.app.surface.canvas.targets if found == target)
    return box.x + 1, box.y + box.height // 2


PROMPTS = ("Your turn", "Choose", "Koi-koi  ", "see the result")


def test_a_whole_round_is_played_by_keys():
    async def user(pilot):
        answers = iter("ks")
        while (prompt := await until(pilot, *PROMPTS)) != "see the result":
            await pilot.press(*[next(answers)] if prompt == "Koi-koi  " else [], "enter")
        await pilot.press("enter")
        await until(pilot, "after 1 round")
        await pilot.press("q", "enter")

    match = drive(stacked_match(VIEWING), user)
    assert match.over
    assert [t.decision for t in match.round.turns if t.decision and not t.seat] == [
        "koikoi",
        "stop",
    ]


def test_a_whole_round_is_played_by_mouse():
    made = []

    async def user(pilot):
        async def click(target):
            await pilot.hover(offset=place_of(pilot, target))
            await pilot.click(offset=place_of(pilot, target))

        await pilot.click(offset=(1, 1))  # on the lesson
        while (prompt := await until(pilot, *PROMPTS)) != "see the result":
            if prompt == "Koi-koi  ":
                await click("click stop")
                continue
            made.append(choice := views[-1].legal[-1])
            await click(choice.card)
            if isinstance(choice, Play) and choice.capture is not None:
                await click(choice.capture)
        await click("enter")
        await until(pilot, "after 1 round")
        await click("q")
        await click("answer 1")

    views = []
    match = drive(stacked_match(VIEWING, watch=views.append), user, (120, 40), lesson=True)
    assert match.over
    mine = [turn.play for turn in match.round.turns if turn.seat == 0]
    assert mine == [choice.card for choice in made if not isinstance(choice, Take)]


def test_resizing_keeps_a_half_made_choice():
    async def user(pilot):
        await until(pilot, "Your turn")
        await pilot.press("8", "enter", "right")
        for size, phrase in [((40, 10), "too small"), ((120, 40), "geese?"), ((80, 24), "geese?")]:
            await pilot.resize_terminal(*size)
            await until(pilot, phrase)
        await pilot.press("tab")
        await until(pilot, "fingerprint")
        await pilot.press("escape", "Q", "enter")

    with pytest.raises(Left):
        drive(stacked_match(VIEWING), user)


@pytest.mark.parametrize(("keys", "error"), [("q enter", Left), ("ctrl+c", KeyboardInterrupt)])
def test_leaving_cancels_play_and_lets_it_clean_up(keys, error):
    cleaned = []

    async def play(screen):
        screen.start(*opening(STANDARD))
        try:
            await trio.sleep_forever()
        finally:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(cleaned.append, True)

    async def user(pilot):
        await pilot.press(*keys.split())

    with pytest.raises(error):
        drive(play, user)
    assert cleaned


@pytest.mark.parametrize("key", ["q enter", "ctrl+c"])
def test_leaving_a_finished_match_is_no_error(key):
    async def user(pilot):
        await until(pilot, "Your turn")
        await pilot.press("r", "right", "enter")
        await until(pilot, "Ben wins")
        await pilot.press(*key.split())

    assert drive(stacked_match(VIEWING), user).resigned == 0


@pytest.mark.parametrize("once_shown", [False, True])
def test_an_error_in_play_closes_the_table_and_is_raised_unchanged(once_shown):
    error, up = OSError("the disk is full"), trio.Event()

    async def play(screen):
        screen.start(*opening(STANDARD))
        if once_shown:
            await up.wait()
        raise error

    async def user(pilot):
        up.set()

    with pytest.raises(OSError) as raised:
        drive(play, user)
    assert raised.value is error


def test_a_fault_in_the_table_is_raised_without_printing_the_hand(monkeypatch, capfd):
    async def run_app(app):
        async with asyncio.timeout(PATIENCE):
            await app.run_async(headless=True, size=(80, 24))

    monkeypatch.setattr(prompts, "link_badge", lambda *_: 1 // 0)
    playing = run.play_at_table(stacked_match(VIEWING), run_app, hints=False, lesson=False)
    with pytest.raises(ZeroDivisionError):
        asyncio.run(playing).unwrap()
    assert capfd.readouterr() == ("", "")


def test_a_rematch_begins_on_the_open_table_and_can_be_left():
    rematch = Rematch(Wishes(theirs=True))

    async def play(screen):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stacked_match(VIEWING, rematch=rematch), screen)
            await rematch.wait_until(lambda: rematch.wishes.agreed)
            nursery.cancel_scope.cancel()
        await stacked_match(VIEWING)(screen)

    async def user(pilot):
        await pilot.press("enter")
        await until(pilot, "Your turn")
        await pilot.press("r", "right", "enter")
        await until(pilot, "play again")
        await pilot.press("+")
        await until(pilot, "Your turn")
        await pilot.press("q", "enter")

    with pytest.raises(Left):
        drive(play, user, lesson=True)


def test_keys_are_answered_while_a_hint_is_worked_out(monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(turn, "advise", lambda view: go_on.wait(PATIENCE) and advise(view))

    async def user(pilot):
        await until(pilot, "Your turn")
        await pilot.press("h", "tab")
        await until(pilot, "fingerprint")
        await pilot.press("escape")
        await until(pilot, "Thinking")
        go_on.set()
        await until(pilot, "sake cup")
        await pilot.press("ctrl+c")

    with pytest.raises(KeyboardInterrupt):
        drive(stacked_match(VIEWING), user, hints=True)


def test_typing_ahead_is_thrown_away_on_windows(monkeypatch):
    waiting, seen = list("sorry"), []

    async def run_async():
        seen.append("".join(waiting))

    console = SimpleNamespace(kbhit=lambda: bool(waiting), getwch=waiting.pop)
    monkeypatch.setitem(sys.modules, "msvcrt", console)
    monkeypatch.setattr(os, "isatty", lambda descriptor: True)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    with monkeypatch.context() as windows, pytest.raises(StopIteration):
        windows.setattr(sys, "platform", "win32")
        run._take_terminal(SimpleNamespace(run_async=run_async)).send(None)
    assert seen == [""]


def test_ctrl_c_before_the_start_never_opens_the_table():
    opened, handler = [], signal.getsignal(signal.SIGINT)

    async def play(screen):
        signal.raise_signal(signal.SIGINT)
        await trio.sleep_forever()

    with pytest.raises(KeyboardInterrupt):
        drive(play, opened.append)
    assert not opened
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_replay_steps_both_ways_by_keys_and_by_mouse():
    async def watch():
        async with TableApp(replay("valid-host-deals").viewer).run_test() as pilot:
            await pilot.pause()
            first = shown(pilot)
            await pilot.press("right", "down")
            assert "turn 2 " in shown(pilot)
            await pilot.click(offset=place_of(pilot, "up"))
            assert "turn 1 " in shown(pilot)
            await pilot.press("left")
            assert shown(pilot) == first

    asyncio.run(watch())
