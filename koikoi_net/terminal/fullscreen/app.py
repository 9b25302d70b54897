"""The Textual application: it passes input to a viewer, and repaints the rows that changed."""

import asyncio
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from time import monotonic
from typing import ClassVar, TypeVar

import outcome
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.fullscreen.driver import SturdyDriver
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas
from koikoi_net.terminal.widgets.glyphs import is_unicode

T = TypeVar("T")


def name_of(key: events.Key) -> str:
    """What it types, or else a name such as `enter`."""
    typed = key.character or ""
    return typed if len(typed) == 1 and unicodedata.category(typed) != "Cc" else key.key


class Surface(Widget):
    ALLOW_SELECT = False
    canvas = Canvas(0, 0, theme.FELT)

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        if canvas.caret:  # An input method shows what is being composed there.
            self.app.cursor_position = Offset(*canvas.caret)
        resized = (before.width, before.height) != (canvas.width, canvas.height)
        if resized or before.stand_ins != canvas.stand_ins:
            self.refresh()
        elif changed := [y for y, row in enumerate(canvas.rows) if row != before.rows[y]]:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, theme.FELT)
        return Strip(self.canvas.segments(y), self.canvas.width)


class TableApp(App[None], inherit_bindings=False):
    """The viewers' `Window`."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        # Textual's screens would keep these for moving the focus and for copying.
        *(Binding(key, f"press('{key}')", priority=True) for key in ("tab", "shift+tab", "ctrl+c")),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, viewer: Viewer) -> None:
        # The inks are indexes into the 256 colours, and need no converting.
        super().__init__(SturdyDriver, ansi_color=True)
        self.viewer, viewer.window = viewer, self
        self.surface = Surface()
        self.encoding = sys.stderr.encoding
        # Sixteen colours turn the pictures to mud.
        colourful = not self.no_color and self.console.color_system in ("256", "truecolor")
        self.pictures = colourful and is_unicode(self.encoding)
        self.last_input = monotonic()
        self.failure: BaseException | None = None
        self._alarm: object = None
        self._stale = True

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Textual would print a fault with every local variable, the hand among them."""
        self._stale = True
        try:
            yield
        except Exception as error:
            self.failure = error
            self.exit()

    def soon(self, change: Callable[[], object]) -> None:
        """From any thread, and also before the app runs."""

        def make() -> None:
            with self._changing():
                change()

        self.call_later(make)

    def compose(self) -> ComposeResult:
        yield self.surface

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.surface.refresh())  # after Ctrl-Z
        self.soon(self.viewer.advance)

    def on_idle(self) -> None:
        """Changes that come together are painted once."""
        if self._stale and not self.failure:
            with self._changing():
                self.surface.show(self.viewer.paint(*self.size))
            self._stale = False

    def on_resize(self) -> None:
        self._stale = True

    def on_key(self, event: events.Key) -> None:
        # A busy machine may have kept the key waiting, and must not break up a word.
        self.action_press(name_of(event), event.time)

    def action_press(self, key: str, typed_at: float = 0) -> None:
        self.last_input = monotonic()
        with self._changing():
            self.viewer.press(key, typed_at)

    def on_paste(self, event: events.Paste) -> None:
        with self._changing():
            self.viewer.paste(event.text)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.last_input = monotonic()
        target = self.surface.canvas.target_at(event.x, event.y)
        self._stale |= isinstance(target, int) and self.viewer.hover(target)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            with self._changing():
                self.viewer.click(self.surface.canvas.target_at(event.x, event.y))

    def on_mouse_scroll_up(self) -> None:
        self.action_press("wheel_up")

    def on_mouse_scroll_down(self) -> None:
        self.action_press("wheel_down")

    def show(self, viewer: Viewer) -> None:
        self.viewer, viewer.window = viewer, self
        viewer.advance()

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        def ring() -> None:
            if self._alarm is ring:
                action()

        self._alarm = ring
        asyncio.get_running_loop().call_later(seconds, self.soon, ring)

    def think(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        def run() -> None:
            result = outcome.capture(work)
            with suppress(RuntimeError):  # the loop has closed meanwhile
                self.soon(lambda: done(result.unwrap()))

        # Not one of Textual's workers, for which leaving would have to wait.
        Thread(target=run, daemon=True).start()
