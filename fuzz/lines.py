"""A line of standard input under `--json`, and a line of chat from either side."""

import json
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from fuzz.target import Target
from koikoi_net.formats.asks import choice_from, question_json
from koikoi_net.game.choices import Resign
from koikoi_net.link.chat import Said
from koikoi_net.safe_text import printable
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.json_lines import JsonLines, _decoded
from tests.support.chat import LoneChat
from tests.support.matches import Table


def line(folder: Path) -> Target:
    table = Table().play(until="play")
    view = table.players[table.due.seat].view

    def run(data: bytes) -> None:
        screen, text = JsonLines(Answers()), data.decode(errors="replace")

        def show(said: Said) -> None:
            assert said.text == printable(said.text)
            assert len(said.text.splitlines()) <= 1
            screen.chat(said)

        screen._chat = chat = LoneChat(show, view.seat)
        with redirect_stdout(StringIO()) as output:
            if not screen._talk(answer := _decoded(text)):
                assert choice_from(answer, view) in (*view.legal, Resign(), None)
            chat.hear(text, answer)
        for event in output.getvalue().encode().splitlines():
            assert json.loads(event)["event"] in ("chat", "error")

    answers = [{"say": "やあ \x1b[2J \ud83c"}, {"mute": True}, {"resign": True}, "hello"]
    return Target(run, [json.dumps(a).encode() for a in (*answers, *question_json(view)["legal"])])
