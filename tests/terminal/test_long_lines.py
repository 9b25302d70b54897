"""A line of any length on standard input is refused for what it is, and the match goes on."""

import json
import os
from dataclasses import replace

import pytest

from koikoi_net.play.frontend import InputEnded
from koikoi_net.terminal import answers
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.json_lines import JsonLines
from koikoi_net.terminal.plain.screen import PlainScreen
from tests.support.full_screen import at_first_turn, ben


@pytest.fixture
def piped(tmp_path):
    def answers_of(*lines):
        (path := tmp_path / "input").write_bytes("\n".join(lines).encode())
        opened.append(os.open(path, os.O_RDONLY))
        return Answers(opened[-1])

    opened = []
    yield answers_of
    os.close(*opened)


async def choice_at(screen):
    sitting = at_first_turn(friend=ben())
    screen.start(replace(sitting.opening, chat=sitting.chat, log_path="log"), sitting.view)
    return sitting.view.legal.index(await screen.choose(sitting.view)), sitting.sent


@pytest.mark.parametrize("count", [700, 5000])
async def test_a_long_say_in_json_is_refused(piped, capsys, count):
    lines = ({"say": "あ" * count}, {"say": "あ" * 200}, {"play": "1-2"})
    assert await choice_at(JsonLines(piped(*map(json.dumps, lines)))) == (0, [("あ" * 200, None)])
    events = map(json.loads, capsys.readouterr().out.splitlines())
    (error,) = [event for event in events if event["event"] == "error"]
    assert (error["fatal"], "200 characters" in error["message"]) == (False, True)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [("say " + "あ" * 5000, "200 characters"), ("1" + " " * 5000 + "1", "not one of the choices")],
    ids=["say", "answer"],
)
async def test_a_long_line_in_plain_play_is_refused(piped, capsys, line, refusal):
    assert await choice_at(PlainScreen(piped(line, "2"), print)) == (1, [])
    assert refusal in capsys.readouterr().out


async def test_an_endless_line_is_given_up(piped, monkeypatch):
    monkeypatch.setattr(answers, "MAX_LINE", 100)
    with pytest.raises(InputEnded, match="over 100 bytes"):
        await piped("x" * 1000).next()


async def test_a_pipe_is_utf_8_with_or_without_a_mark(piped):
    lines = piped("\ufeff花\r", "札")
    assert [await lines.next(), await lines.next()] == ["花", "札"]
