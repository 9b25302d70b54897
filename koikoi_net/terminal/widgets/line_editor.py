"""One line of text that is being typed."""

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.safe_text import printable
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, measurable


class LineEditor:
    def __init__(self, longest: int) -> None:
        self._longest = longest
        self._before = self._after = ""  # the caret

    @property
    def text(self) -> str:
        return self._before + self._after

    def set(self, text: str) -> None:
        self._before, self._after = text, ""

    def insert(self, typed: str) -> bool:
        """Whether there was room for all of it. Line ends and other controls become spaces."""
        room = self._longest - len(self.text)
        self._before += "".join(c if printable(c) == c else " " for c in typed[:room])
        return len(typed) <= room

    def edit(self, key: str) -> None:
        before, after = self._before, self._after
        self._before, self._after = {
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "ctrl+u": ("", after),
            "ctrl+w": (before[: before.rstrip().rfind(" ") + 1], after),
        }.get(key, (before, after))

    def paint(self, canvas: Canvas, box: Box) -> None:
        """Scrolled, so that the caret stays in sight with room for an input method after it."""
        before, after = measurable(self._before), measurable(self._after) + " "
        while cell_len(before) > box.width * 3 // 4:
            before = "…" + before[2:]
        line = Text.assemble(before, (after[0], theme.CHOSEN), after[1:])
        canvas.write(box.x, box.y, line, box.width)
        canvas.caret = box.x + cell_len(before), box.y
