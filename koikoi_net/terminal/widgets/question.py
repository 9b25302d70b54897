"""A sheet with answers to choose from. A letter never gives one: it takes Enter, or a click."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from koikoi_net.language import pgettext
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas
from koikoi_net.terminal.widgets.sheet import Block, Button, Sheet

QUESTION_WIDTH = 68
_GAP = 3


class Answer(NamedTuple):
    label: str
    action: Callable[[], object]


class Question(Sheet):
    """The first answer is the harmless one. With no `chosen`, Enter does nothing at first."""

    def __init__(
        self,
        title: str,
        blocks: Sequence[Block],
        answers: Sequence[Answer],
        *,
        chosen: int | None,
        style: Style = theme.CHOSEN,
        urgent: bool = False,
    ) -> None:
        self._answers, self._chosen = answers, chosen
        self._insists = chosen is None
        buttons = [
            Button("left", "", partial(self._move, -1), paired=True),
            Button("right", pgettext("key", "choose"), partial(self._move, 1)),
            Button("enter", pgettext("key", "confirm"), self._confirm),
            *(Button(f"answer {n}", "", answer.action) for n, answer in enumerate(answers)),
        ]
        if not self._insists:
            buttons.append(Button("escape", pgettext("key", "back"), answers[0].action))
        super().__init__(title, blocks, buttons, QUESTION_WIDTH, style, urgent=urgent, reserved=2)

    def _move(self, step: int) -> None:
        self._chosen = max(0, min((self._chosen or 0) + step, len(self._answers) - 1))

    def _confirm(self) -> None:
        if self._chosen is not None:
            self._answers[self._chosen].action()

    def disarm(self) -> None:
        self._chosen = None if self._insists else 0

    def paint(self, canvas: Canvas, area: Box, pictures: bool) -> Box:
        box = super().paint(canvas, area, pictures)
        texts = [
            Text(f"> {label} <", theme.CHOSEN) if n == self._chosen else Text(f"[ {label} ]")
            for n, (label, _) in enumerate(self._answers)
        ]
        x = box.x + max(0, box.width + _GAP - sum(text.cell_len + _GAP for text in texts)) // 2
        for n, text in enumerate(texts):
            x = canvas.link(x, box.bottom - 3, text, f"answer {n}") + _GAP
        return box
