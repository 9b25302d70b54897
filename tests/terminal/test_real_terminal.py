"""The installed command in a pseudo-terminal, which every kind of exit must leave as it was."""

import os
import re
import shlex
import shutil
import signal
import sys

import pytest

from tests.support.matches import VECTORS
from tests.support.needs import require

pytest.importorskip("termios", reason="there are no pseudo-terminals on Windows")

from tests.support.pseudo_terminal import (
    CTRL_C,
    CTRL_Z,
    ENTER,
    LEFT,
    QUIT,
    RIGHT,
    UP,
    Terminal,
)

FULL_SCREEN = b"\x1b[?1049h"
PRACTICE = ("practice", "--name", "Aki", "--level", "random", "--set", "lucky_hands=off")
REPLAY = ("replay", VECTORS / "valid-host-deals.koikoi")
HOST = ("host", "--name", "Aki", "--bind", "127.0.0.1", "--port", "0")


def past_the_lesson(terminal):
    terminal.wait_for("in one minute")
    terminal.type(ENTER)
    terminal.wait_for("stock 2")  # The lesson speaks of the stock too, but not of its count.
    return terminal


def test_a_practice_match_ends_on_its_result_which_stays_in_the_scrollback():
    with Terminal(*PRACTICE, "--rounds", "1") as terminal:
        past_the_lesson(terminal).wait_for("▀")
        keys = {"hurry": " ", "> s": ENTER, "Koi-koi  ": UP}
        keys |= dict.fromkeys(["Your turn", "Choose", "see the result"], ENTER)
        while (prompt := terminal.wait_for("after 1 round", *keys)) in keys:
            terminal.press(keys[prompt])
        terminal.type(QUIT)
        assert terminal.wait_for_exit() == 0
        assert terminal.is_restored
        assert "after 1 round" in terminal.scrollback


@pytest.mark.parametrize(
    ("leave", "code"),
    [
        pytest.param(lambda terminal: terminal.type(QUIT), 4, id="quit"),
        pytest.param(lambda terminal: terminal.type(CTRL_C), 130, id="ctrl-c"),
        pytest.param(lambda t: t.process.send_signal(signal.SIGTERM), 130, id="terminated"),
        pytest.param(lambda t: t.process.send_signal(signal.SIGHUP), 130, id="hung up"),
    ],
)
def test_leaving_restores_the_terminal_and_says_how_to_resume(leave, code):
    with Terminal(*PRACTICE) as terminal:
        assert not past_the_lesson(terminal).is_restored
        assert not re.search(rb"\x1b\[>\d+u", terminal.output)  # kitty's keyboard protocol
        leave(terminal)
        assert terminal.wait_for_exit() == code
        assert terminal.is_restored
        assert "koikoi resume" in terminal.scrollback
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("command", [PRACTICE, REPLAY], ids=["practice", "replay"])
def test_closing_the_window_ends_the_process(command):
    with Terminal(*command) as terminal:
        terminal.wait_for("in one minute", "stock")
        terminal.hang_up()
        assert terminal.process.wait(60) != 0


def test_closing_the_window_ends_the_process_also_if_sighup_is_ignored():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)  # The child inherits that.
    try:
        terminal = Terminal(*PRACTICE)
    finally:
        signal.signal(signal.SIGHUP, before)
    with terminal:
        past_the_lesson(terminal).hang_up()
        assert terminal.process.wait(60) == 130


def test_after_ctrl_z_the_table_comes_back_or_can_be_killed():
    require(shutil.which("bash"), "bash")
    command = shlex.join([sys.executable, "-m", "koikoi_net", *map(str, REPLAY)])
    with Terminal(program=[shutil.which("bash"), "--norc", "-ib"], HISTFILE=os.devnull) as shell:
        for words in (command, "fg"):
            seen = len(shell.output)
            shell.type(f"{words}{ENTER}")
            shell.wait_for_output(b"stock 24", seen)
            shell.type(CTRL_Z)
            shell.wait_for_output(b"Stopped", seen)
        shell.type(f"kill %1{ENTER}")
        shell.wait_for_output(b"Terminated", seen)


def test_bytes_that_are_no_text_are_passed_over_and_full_width_keys_work():
    with Terminal(*REPLAY) as terminal:
        terminal.wait_for("stock 24")
        terminal.type(bytes.fromhex("1b5b4d43842a 82a0 ff"))
        terminal.type(RIGHT * 2)
        terminal.wait_for("stock 23")
        terminal.type(f"ｑ{ENTER}")
        assert terminal.wait_for_exit() == 0


def test_under_a_legacy_encoding_the_cards_are_text_and_keys_are_read_in_it():
    with Terminal(*REPLAY, PYTHONIOENCODING="euc-jp") as terminal:
        terminal.wait_for("stock 24")
        terminal.type("t")
        terminal.wait_for("Words do nothing")
        terminal.type(RIGHT * 2)
        terminal.wait_for("stock 23")
        terminal.type(f"ｑ{ENTER}".encode("euc-jp"))
        assert terminal.wait_for_exit() == 0
        assert terminal.output.isascii()
        assert b"\\u" not in terminal.output


def test_the_invite_stays_in_the_ordinary_terminal_and_an_error_restores_it():
    with Terminal(*HOST) as host:
        host.wait_for("koikoi join")
        assert host.is_restored
        invite = re.search(r'koikoi join "(.+?)"', host.text)[1]
        with Terminal("join", invite, "--name", "Ben", "--yes") as guest:
            host.wait_for("in one minute")
            guest.wait_for("in one minute", "stock")
            past_the_lesson(host).wait_for("direct")
            host.type("/")
            host.wait_for("phrases")
            host.type("hello\r\r\rsecond\x1b[27;2;13~ paragraph")
            host.wait_for("> hello second paragraph")
            host.type("\x1b")
            host.wait_for("resign")
        host.wait_for("link lost")
        host.type(QUIT)
        assert host.wait_for_exit() == 4
    with Terminal("resume", "--port", "0", "--bind", "127.0.0.1", "--timeout", "1") as host:
        assert host.wait_for_exit() == 4
        assert FULL_SCREEN in host.output
        assert host.is_restored
        assert "did not come" in host.scrollback


def test_ctrl_c_while_waiting_for_a_guest_never_takes_the_terminal():
    with Terminal(*HOST) as host:
        host.wait_for("koikoi join")
        host.type(CTRL_C)
        assert host.wait_for_exit() == 130
        assert FULL_SCREEN not in host.output
        assert b"Traceback" not in host.output


def test_a_replay_without_colour_has_text_cards_and_survives_resizing():
    with Terminal(*REPLAY, NO_COLOR="1") as terminal:
        terminal.wait_for("stock 24")
        terminal.type(RIGHT * 2)
        terminal.wait_for("stock 23")
        terminal.resize(60, 20)
        terminal.wait_for("too small: 60x20")
        terminal.resize(120, 40)
        terminal.wait_for("stock 23")
        terminal.type(LEFT)
        terminal.wait_for("stock 24")
        assert "▀".encode() not in terminal.output
        assert not re.search(rb"[\[;][34]8;[25];", terminal.output)
        terminal.type(QUIT)
        assert terminal.wait_for_exit() == 0
        assert terminal.is_restored


def test_a_terminated_replay_restores_the_terminal():
    with Terminal(*REPLAY) as terminal:
        terminal.wait_for("stock 24")
        terminal.process.terminate()
        assert terminal.wait_for_exit() != 0
        assert terminal.is_restored


def test_in_plain_play_what_was_typed_out_of_turn_is_not_a_move():
    rules = ["--set", "first_dealer=host", "--set", "lucky_hands=off"]
    with Terminal("practice", "--plain", "--name", "Aki", *rules) as terminal:
        terminal.type(f"1{ENTER}")
        terminal.wait_for("Your choice")
        terminal.type(f"score{ENTER}")
        terminal.wait_for("No score yet")
        assert b"Aki plays" not in terminal.output
