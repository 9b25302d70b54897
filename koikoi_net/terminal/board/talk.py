"""Chat at the table: what has been said, and the panel in which to answer."""

from collections import deque
from functools import partial

from rich.text import Text

from koikoi_net.language import _, pgettext
from koikoi_net.link.chat import MAX_CHAT, Phrase, Said, Unsaid
from koikoi_net.play.frontend import Chat
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, measurable, styled, wrapped
from koikoi_net.terminal.widgets.keyboard import PASTED_ENTER, types_text
from koikoi_net.terminal.widgets.line_editor import LineEditor
from koikoi_net.terminal.widgets.sheet import PAGE_WIDTH, Button, paint_buttons, push
from koikoi_net.wording.match import Names
from koikoi_net.wording.opponent import chat_text, phrase_text, why_unsaid

CHAT_KEY = "/"
KEPT_LINES = 50
# At 80x24 the panel covers just the hand and the keys, so play can still be followed.
_HEIGHT = 8


class Talk:
    """It lasts through rematches."""

    def __init__(self, chat: Chat, seat: int) -> None:
        self.is_open = False
        self.lines: deque[Said] = deque(maxlen=KEPT_LINES)
        self._chat, self._seat = chat, seat
        self._editor = LineEditor(MAX_CHAT)
        self._trouble: Unsaid | None = None
        self._unread = 0
        self._back = 0  # how many rows it is scrolled

    @property
    def available(self) -> bool:
        return self._chat.available

    def add(self, said: Said) -> None:
        self.lines.append(said)
        self._unread = 0 if self.is_open else min(self._unread + 1, KEPT_LINES)

    def headline(self, names: Names) -> Text | None:
        """Their latest line, until the panel has been opened."""
        if not self._unread:
            return None
        earlier = f"(+{self._unread - 1}) " if self._unread > 1 else ""
        latest = self._line(self.lines[-1], names)
        return Text.assemble((f" {CHAT_KEY} ", theme.CHOSEN), " ", earlier, latest)

    def mark_read(self) -> None:
        self._unread = 0

    def open(self) -> None:
        self.is_open, self._unread, self._back = True, 0, 0

    def close(self) -> None:
        """What is half typed is kept."""
        self.is_open, self._trouble = False, None

    def press(self, key: str) -> None:
        if types_text(key):
            self.paste(" " if key == "space" else key)
        elif not self.click(key):
            self._editor.edit(key)

    def click(self, key: str) -> bool:
        self._trouble = None
        return push(key, self._buttons())

    def paste(self, text: str) -> None:
        self._trouble = None if self._editor.insert(text) else Unsaid.TOO_LONG

    def _buttons(self) -> list[Button]:
        typed = self._editor.text.strip()
        mute = pgettext("key", "unmute") if self._chat.muted else pgettext("key", "mute")
        return [
            Button("enter", pgettext("key", "send"), self._send if typed else self.close),
            Button(PASTED_ENTER, "", self._send if typed else self.open),
            Button("up", "", partial(self._next_phrase, -1), paired=True),
            Button("down", pgettext("key", "phrases"), partial(self._next_phrase, 1)),
            Button("tab", mute, self._switch_mute),
            Button("escape", pgettext("key", "back"), self.close),
            Button("pageup", "", partial(self._scroll, 1), also=("wheel_up",)),
            Button("pagedown", "", partial(self._scroll, -1), also=("wheel_down",)),
            *(Button(f"say {phrase}", "", partial(self._say, phrase)) for phrase in Phrase),
        ]

    def _send(self) -> None:
        """The panel stays, so that a second line, or a second Enter, is no move."""
        self._trouble = self._chat.say(self._editor.text, self._phrase_in_line)
        if not self._trouble:
            self._editor.set("")
            self._back = 0

    @property
    def _phrase_in_line(self) -> Phrase | None:
        return next((phrase for phrase in Phrase if phrase_text(phrase) == self._editor.text), None)

    def _say(self, phrase: Phrase) -> None:
        self._trouble = self._chat.say(phrase_text(phrase), phrase)

    def _next_phrase(self, step: int) -> None:
        """A phrase never replaces what the player has typed."""
        if self._phrase_in_line or not self._editor.text:
            ring = [None, *Phrase]
            phrase = ring[(ring.index(self._phrase_in_line) + step) % len(ring)]
            self._editor.set(phrase_text(phrase) if phrase else "")

    def _switch_mute(self) -> None:
        self._chat.muted = not self._chat.muted

    def _scroll(self, step: int) -> None:
        self._back = max(self._back + 2 * step, 0)

    def paint(self, canvas: Canvas, names: Names) -> None:
        width = min(canvas.width, PAGE_WIDTH)
        box = Box((canvas.width - width) // 2, canvas.height - _HEIGHT, width, _HEIGHT)
        canvas.fill(box, theme.PANEL)
        canvas.targets.append((box, "none"))
        *rows, typing, keys = box.lines()
        paint_buttons(canvas, box._replace(y=keys.y, height=1), self._buttons())
        canvas.fill(box._replace(y=typing.y, height=1), theme.FELT)
        x = canvas.write(typing.x, typing.y, Text("> ", theme.GOLD))
        self._editor.paint(canvas, typing._replace(x=x, width=typing.right - x))
        for phrases in reversed(self._phrase_rows(typing.width)):
            x, y = rows.pop()[:2]
            for phrase in phrases:
                style = theme.CHOSEN if phrase is self._phrase_in_line else theme.MONTH
                x = canvas.link(x, y, Text(phrase_text(phrase), style), f"say {phrase}") + 1
        if status := self._status(names):
            canvas.flow([rows.pop()], Text(status, theme.DANGER))
        said: list[Text] = []
        for line in reversed(self.lines):
            if len(said) < len(rows) + self._back:
                said[:0] = wrapped(self._line(line, names), typing.width)
        self._back = min(self._back, max(len(said) - len(rows), 0))
        for row, text in zip(reversed(rows), said[::-1][self._back :], strict=False):
            canvas.write(row.x, row.y, text, row.width)

    def _status(self, names: Names) -> str:
        if self._trouble:
            return why_unsaid(self._trouble)
        muted = _("{name} is muted, and is not told.") if self._chat.muted else ""
        return muted.format(name=names[1 - self._seat])

    def _line(self, said: Said, names: Names) -> Text:
        name = Text(names[said.seat], theme.MUTED if said.seat == self._seat else theme.GOLD)
        return styled(_("{name}: {text}"), name=name, text=measurable(chat_text(said)))

    def _phrase_rows(self, width: int) -> list[list[Phrase]]:
        rows: list[list[Phrase]] = [[]]
        for phrase in Phrase:
            if Text(" ".join(map(phrase_text, [*rows[-1], phrase]))).cell_len > width:
                rows.append([])
            rows[-1].append(phrase)
        return rows
