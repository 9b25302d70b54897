"""The whole match in one row: where the reader is, where rounds begin, and each mistake."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas


class Timeline(NamedTuple):
    length: int  # in positions
    rounds: Sequence[int]  # where each begins
    mistakes: Mapping[int, int]  # whose, by position; the worst last

    def paint(self, canvas: Canvas, box: Box, position: int, near: int) -> None:
        """A mistake points to its player's side of the table. A click goes to it."""

        def column(of: int) -> int:
            return min(of * box.width // self.length, box.width - 1)

        cells = [("-", theme.MUTED, -(-x * self.length // box.width)) for x in range(box.width)]
        for start in self.rounds:
            cells[column(start)] = ("+", theme.MUTED, start)
        for place, seat in self.mistakes.items():
            mark = ("▼", theme.DANGER) if seat == near else ("▲", theme.GOLD)
            cells[column(place)] = (*mark, place)
        for x, (text, style, place) in enumerate(cells):
            here = x == column(position)
            canvas.write(box.x + x, box.y, Text(text, theme.KEY if here else style))
            canvas.targets.append((Box(box.x + x, box.y, 1, 1), f"at {place}"))


def clicked_position(target: str) -> int | None:
    return int(target[3:]) if target.startswith("at ") else None
