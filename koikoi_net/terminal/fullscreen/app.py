"""The Textual application: it passes input to a viewer, and repaints the rows that changed."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from koikoi_net.terminal.fullscreen import theme
from koikoi_net.terminal.fullscreen.canvas import Canvas
from koikoi_net.terminal.fullscreen.viewer import Viewer


class Surface(Widget):
    ALLOW_SELECT = False

    def __init__(self, viewer: Viewer) -> None:
        super().__init__()
        self.viewer = viewer
        self.canvas = Canvas(0, 0, theme.FELT)

    def redraw(self) -> None:
        before, (width, height) = self.canvas, self.size
        self.canvas = self.viewer.paint(width, height)
        if (before.width, before.height) != (width, height):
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
        if isinstance(target, int) and self.viewer.point(target, click=False):
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self.viewer.click(self.canvas.target_at(event.x, event.y))
            self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.press("wheel_up")

    def on_mouse_scroll_down(self) -> None:
        self.press("wheel_down")

    def press(self, key: str) -> None:
        self.viewer.press(key)
        self.redraw()


class TableApp(App[None], inherit_bindings=False):
    """The viewer's `Window`."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        # Textual's screens would keep these for moving the focus and for copying.
        *(Binding(key, f"press('{key}')", priority=True) for key in ("tab", "shift+tab", "ctrl+c")),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, viewer: Viewer, mounted: Callable[["TableApp"], None] | None = None) -> None:
        # The inks are indexes into the 256 colours, and need no converting.
        super().__init__(ansi_color=True)
        self.surface = Surface(viewer)
        self._tell_mounted = mounted
        self._alarm: Timer | None = None
        viewer.window = self
        # Sixteen colours turn the pictures to mud.
        viewer.pictures = not self.no_color and self.console.color_system in ("256", "truecolor")

    def compose(self) -> ComposeResult:
        yield self.surface

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.surface.refresh())  # after Ctrl-Z
        self.surface.viewer.advance()
        if self._tell_mounted:
            self._tell_mounted(self)

    def on_key(self, event: events.Key) -> None:
        typed = event.character if event.is_printable and event.key != "space" else None
        self.surface.press(typed.lower() if typed else event.key)

    def action_press(self, key: str) -> None:
        self.surface.press(key)

    def redraw(self) -> None:
        self.surface.redraw()

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        def ring() -> None:
            if self._alarm is alarm:
                action()
                self.redraw()

        if self._alarm:
            self._alarm.stop()
        alarm = self._alarm = self.set_timer(seconds, ring)
