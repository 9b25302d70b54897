"""The Textual application: it passes input to a viewer, and repaints the rows that changed."""

import sys
import unicodedata
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import ClassVar, TypeVar

from textual import constants, events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.board.window import Window
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas
from koikoi_net.terminal.widgets.glyphs import is_unicode

T = TypeVar("T")

# Under that protocol a phrase from an input method comes as one long escape sequence, which
# Textual gives up on and hands over as keys.
constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]


class Surface(Widget):
    ALLOW_SELECT = False

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        self.canvas = Canvas(0, 0, theme.FELT)

    def redraw(self) -> None:
        before, (width, height) = self.canvas, self.size
        self.canvas = self._window.viewer.paint(width, height)
        if self.canvas.caret:  # An input method shows what is being composed there.
            self.app.cursor_position = Offset(*self.canvas.caret)
        resized = (before.width, before.height) != (width, height)
        if resized or before.stand_ins is not self.canvas.stand_ins:
            self.refresh()
        elif changed := [y for y, row in enumerate(self.canvas.rows) if row != before.rows[y]]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, theme.FELT)
        return Strip(self.canvas.segments(y), self.canvas.width)

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if isinstance(target, int) and self._window.viewer.point(target, click=False):
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self._window.viewer.click(self.canvas.target_at(event.x, event.y))
            self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.press("wheel_up")

    def on_mouse_scroll_down(self) -> None:
        self.press("wheel_down")

    def press(self, key: str, typed_at: float = 0) -> None:
        self._window.viewer.press(key, typed_at)
        self.redraw()


class TableApp(App[None], inherit_bindings=False):
    """The viewers' `Window`."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        # Textual's screens would keep these for moving the focus and for copying.
        *(Binding(key, f"press('{key}')", priority=True) for key in ("tab", "shift+tab", "ctrl+c")),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, viewer: Viewer, mounted: Callable[["TableApp"], None] | None = None) -> None:
        # The inks are indexes into the 256 colours, and need no converting.
        super().__init__(ansi_color=True)
        self.viewer, viewer.window = viewer, self
        self.surface = Surface(self)
        self.encoding = sys.stderr.encoding
        # Sixteen colours turn the pictures to mud.
        colourful = not self.no_color and self.console.color_system in ("256", "truecolor")
        self.pictures = colourful and is_unicode(self.encoding)
        self.failure: BaseException | None = None
        self._tell_mounted = mounted
        self._alarm: Timer | None = None

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        else:  # noqa: RET505 (for mypy)
            from koikoi_net.terminal.fullscreen.driver import SturdyDriver

            return SturdyDriver

    def _fatal_error(self) -> None:
        """Textual would print a traceback with every local variable, the hand among them."""
        self.failure = sys.exception()
        self.panic()

    def compose(self) -> ComposeResult:
        yield self.surface

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.surface.refresh())  # after Ctrl-Z
        self.viewer.advance()
        if self._tell_mounted:
            self._tell_mounted(self)

    def on_key(self, event: events.Key) -> None:
        typed = event.character
        if not typed or len(typed) > 1 or unicodedata.category(typed) == "Cc":
            typed = event.key
        # A busy machine may have kept the key waiting, and must not break up a word.
        self.surface.press(typed, event.time)

    def on_paste(self, event: events.Paste) -> None:
        self.viewer.paste(event.text)
        self.redraw()

    def action_press(self, key: str) -> None:
        self.surface.press(key)

    def redraw(self) -> None:
        self.surface.redraw()

    def show(self, viewer: Viewer) -> None:
        self.viewer, viewer.window = viewer, self
        viewer.advance()

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        def ring() -> None:
            if self._alarm is alarm:
                action()
                self.redraw()

        if self._alarm:
            self._alarm.stop()
        alarm = self._alarm = self.set_timer(seconds, ring)

    def think(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        future: Future[T] = Future()

        def hand_over() -> None:
            done(future.result())
            self.redraw()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            with suppress(RuntimeError):  # the loop has closed meanwhile
                self.call_later(hand_over)

        # Not one of Textual's workers, for which leaving would have to wait.
        Thread(target=run, daemon=True).start()
