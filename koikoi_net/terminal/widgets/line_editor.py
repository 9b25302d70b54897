"""One line of text that is being typed."""

import re

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.safe_text import UNSAFE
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
        """Whether there was room for all of it. Line ends and other controls become a space."""
        typed = re.sub(f"{UNSAFE.pattern}+", " ", typed)
        room = self._longest - len(self.text)
        if len(typed) > room:
            self._before += "".join(_characters(typed[: room + 1])[:-1])
            return False
        self._before += typed
        return True

    def edit(self, key: str) -> None:
        before, after = _characters(self._before), _characters(self._after)
        edited = {
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ([], before + after),
            "end": (before + after, []),
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "ctrl+u": ([], after),
            "ctrl+w": ([re.sub(r"\S*\s*$", "", self._before, count=1)], after),
        }.get(key, (before, after))
        self._before, self._after = map("".join, edited)

    def paint(self, canvas: Canvas, box: Box) -> None:
        """Scrolled, so that the caret stays in sight with room for an input method after it."""
        before = [*map(measurable, _characters(self._before))]
        under, *after = map(measurable, [*_characters(self._after), " "])
        while cell_len(shown := "".join(before)) > box.width * 3 // 4:
            before[:2] = ["…"]
        canvas.write(box.x, box.y, Text.assemble(shown, (under, theme.CHOSEN), *after), box.width)
        canvas.caret = box.x + cell_len(shown), box.y


def _characters(text: str) -> list[str]:
    """As a person counts them: a flag is one, and so is a letter with its accents."""
    from wcwidth import iter_graphemes  # slow to load, and the first screen does not need it

    return list(iter_graphemes(text))
