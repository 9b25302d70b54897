"""Stepping through a match that has been played."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from koikoi_net.game.events import Dealt, Misdealt, Played, RoundEnded
from koikoi_net.language import _, pgettext
from koikoi_net.protocol.snapshots import Snapshot
from koikoi_net.terminal.board import phrases, reports
from koikoi_net.terminal.board.board import COVERED, Board, Marks
from koikoi_net.terminal.board.layout import lay_out
from koikoi_net.terminal.board.manual import BLANK
from koikoi_net.terminal.board.pacing import pause
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.viewer import Page, Viewer
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, wrapped
from koikoi_net.terminal.widgets.sheet import Block, Button, Sheet, paint_buttons
from koikoi_net.wording.match import Names

# Long enough to read an itemised score during autoplay.
_SCORE_PAUSE = 4.0


class Replay(Viewer):
    """The position after the last scene is the closing words."""

    def __init__(
        self, snapshots: Sequence[Snapshot], names: Names, heading: str, closing: Sequence[str]
    ) -> None:
        super().__init__(names, 0)
        self.position = 0
        self.only: int | None = None  # the seat whose view it is, or None for both hands
        self.seat = 0  # the one at the bottom, while both hands are shown
        self.playing = self.interrupted = self.invalid = False
        self.scenes: list[Scene] = []
        self.settled: list[int] = []  # the last position of each snapshot
        for snapshot in snapshots:
            self.scenes += Scene(snapshot).moments()
            self.settled.append(len(self.scenes) - 1)
        self._heading, self._closing = heading, closing
        self.go(0)

    def go(self, position: int) -> None:
        self.position = max(0, min(position, len(self.scenes)))
        scene = self.scenes[min(self.position, len(self.scenes) - 1)]
        self.scene = scene if self.only is None else scene.seen_by(self.only)
        self.near = self.seat if self.only is None else self.only
        self._report: Sheet | None = None
        if self.position == len(self.scenes):
            again = self._move("home", pgettext("key", "start again"))
            self._report = Sheet(_("The end"), self._verdict(), [again])
        elif isinstance(scene.event, RoundEnded):
            self._report = reports.round_sheet(scene, scene.event, self.short_names)
            self._report.buttons = [self._move("right", pgettext("key", "go on"))]

    def _move(self, key: str, label: str) -> Button:
        return Button(key, label, partial(self.click, key))

    def _verdict(self) -> list[Block]:
        blocks: list[Block] = [Text(self._heading, theme.STRONG)]
        for words in self._closing:
            blocks += [] if words == self._heading else [BLANK, Text(words)]
        return blocks

    def _jump(self, step: int, *stops: type) -> None:
        """Go by hand to the nearest scene of one of these events, or of any."""
        self.playing = False
        position = self.position + step
        while stops and 0 < position < len(self.scenes):
            if isinstance(self.scenes[position].event, stops):
                break
            position += step
        self.go(position)

    def _switch_view(self) -> None:
        self.only = {None: 0, 0: 1, 1: None}[self.only]
        self.go(self.position)

    def _switch_autoplay(self) -> None:
        self.playing = not self.playing
        if self.playing:
            self._step(0 if self.position == len(self.scenes) else self.position + 1)

    def _step(self, position: int) -> None:
        self.go(position)
        self.playing = self.position < len(self.scenes)
        self.advance()

    def advance(self) -> None:
        def onward() -> None:
            if self.playing and not self.sheets:
                self._step(self.position + 1)

        if self.playing:
            self.window.later(_SCORE_PAUSE if self._report else pause(self.scene, None), onward)

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("← →", _("one step back or forward")),
            ("↑ ↓", _("one turn back or forward")),
            ("[ ]", _("one round back or forward; so do Page Up and Page Down")),
            ("Home End", _("the first step, and how the match ends")),
            ("Space", _("start or stop autoplay")),
            ("v", _("show both hands, or only what one player saw")),
            ("q Esc", _("leave the replay")),
        ]

    def buttons(self, *more: Button) -> list[Button]:
        turn, round, whole = (Played, RoundEnded), (Dealt, Misdealt), (type(None),)
        back, on = partial(self._jump, -1), partial(self._jump, 1)
        help, score = self.page_buttons()
        play = pgettext("autoplay", "stop") if self.playing else pgettext("autoplay", "play")
        return [
            Button("left", "", back, paired=True, also=("wheel_up",)),
            Button("right", pgettext("key", "step"), on, also=("wheel_down",)),
            Button("up", "", partial(back, *turn), paired=not more),
            Button("down", "" if more else pgettext("key", "turn"), partial(on, *turn)),
            Button("[", "", partial(back, *round), paired=True, also=("pageup",)),
            Button("]", pgettext("key", "round"), partial(on, *round), also=("pagedown",)),
            Button("home", "", partial(back, *whole)),
            Button("end", "", partial(on, *whole)),
            Button("space", play, self._switch_autoplay),
            Button("v", "", self._switch_view),
            *more,
            help._replace(action=partial(self.open_page, "keys")),
            self.quit_button(),
            Button("escape", "", self.leave),
            score,
        ]

    def quit_button(self) -> Button:
        return Button("q", pgettext("key", "quit"), self.quit)

    def leave(self) -> None:
        self.window.exit()

    def quit(self) -> None:
        words = _("Esc leaves the replay without asking.")
        self.ask_to_leave(_("Leave the replay?"), words, self.leave)

    def interrupt(self) -> None:
        self.interrupted = True
        self.window.exit()

    def pages(self) -> dict[str, Page]:
        return {"verdict": Page(pgettext("tab", "Verdict"), self._verdict), **super().pages()}

    def act(self, key: str) -> bool:
        report = None if self.sheets else self._report
        return bool(report and report.overflows and report.scroll(key)) or super().act(key)

    def paint_table(self, canvas: Canvas) -> None:
        layout = lay_out(canvas.width, canvas.height, len(self.scene.table), replay=True)
        board = Board(canvas, layout, self.scene, self.near, self.window.pictures)
        story = phrases.story(self.scene, self.short_names)
        board.paint(COVERED if self._report else Marks(), self.names, story)
        if self._report:
            top = layout.header.bottom
            area = Box(0, top, canvas.width, layout.keys.y - top)
            self._report.paint(canvas, area, self.window.pictures)
        elif self.position == 0:
            # The header may have room for only the start of it.
            box = layout.prompt._replace(y=layout.story.y, height=layout.story.height + 1)
            canvas.fill(box, theme.BAR)
            lines = wrapped(self._headline, box.width - 2)[: box.height]
            for y, line in enumerate(lines, box.y + (box.height - len(lines)) // 2):
                canvas.centre(box._replace(y=y), line)
        else:
            canvas.centre(layout.prompt, phrases.announcement(self.scene, self.short_names))
        canvas.targets.append((layout.header, "v"))
        self.paint_middle(canvas, board.header(self._whereabouts()))
        paint_buttons(canvas, layout.keys, self.buttons())

    def paint_middle(self, canvas: Canvas, box: Box) -> None:
        """Of the top line."""
        canvas.write(box.x, box.y, self._headline, box.width)
        canvas.targets.append((box, "end"))

    @property
    def _headline(self) -> Text:
        return Text(self._heading, theme.DANGER if self.invalid else theme.STRONG)

    def _whereabouts(self) -> Text:
        view = _("both hands")
        if self.only is not None:
            view = _("{name}'s view").format(name=self.short_names[self.only])
        turn = phrases.turn_number(len(self.scene.turns))
        return Text.assemble((f"{turn} ", theme.MUTED), (" v ", theme.KEY), f" {view} ")
