"""Stepping through a match that has been played."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from koikoi_net.game.events import Dealt, Misdealt, Played, RoundEnded
from koikoi_net.game.records import Record
from koikoi_net.language import _, pgettext
from koikoi_net.protocol.snapshots import Snapshot
from koikoi_net.terminal.board import phrases, reports
from koikoi_net.terminal.board.board import COVERED, Board, Marks
from koikoi_net.terminal.board.layout import lay_out
from koikoi_net.terminal.board.manual import BLANK
from koikoi_net.terminal.board.pacing import pause
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.viewer import Page, Viewer
from koikoi_net.terminal.replay.reviewing import Reviewing, review_keys
from koikoi_net.terminal.replay.timeline import clicked_position
from koikoi_net.terminal.table import dialogs
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, Target, wrapped
from koikoi_net.terminal.widgets.sheet import Block, Button, Sheet, paint_buttons
from koikoi_net.wording.match import Names

# Long enough to read an itemised score during autoplay.
_SCORE_PAUSE = 4.0


class Replay(Viewer):
    """The position after the last scene is the closing words."""

    def __init__(
        self,
        snapshots: Sequence[Snapshot],
        names: Names,
        heading: str,
        closing: list[str],
        *,
        invalid: bool = False,
        reviewed: Record | None = None,
    ) -> None:
        super().__init__(names, 0)
        self.position = 0
        self.only: int | None = None  # the seat whose view it is, or None for both hands
        self.playing = False
        self.interrupted = False
        self.scenes: list[Scene] = []
        self.settled: list[int] = []  # the last position of each snapshot
        for snapshot in snapshots:
            self.scenes += Scene(snapshot).moments()
            self.settled.append(len(self.scenes) - 1)
        self._heading, self._closing, self._invalid = heading, closing, invalid
        self._reviewing = Reviewing(self, snapshots, reviewed) if reviewed else None
        self._table: Viewer | None = None
        self._table_news: Callable[[], Text | None] = lambda: None
        self.go(0)

    def belong_to(self, table: Viewer, news: Callable[[], Text | None]) -> None:
        """It is opened at the end of a match, whose friend may still talk or want another."""
        self._table, self._table_news = table, news
        self.talk, self.near = table.talk, table.near

    @property
    def news(self) -> Text:
        said = self.talk.headline(self.short_names) if self.talk else None
        return Text(" ").join(filter(None, [self._table_news(), said]))

    def open_review(self) -> None:
        if self._reviewing:
            self.playing = False
            self._reviewing.open_summary()

    def go(self, position: int) -> None:
        self.position = max(0, min(position, len(self.scenes)))
        scene = self.scenes[min(self.position, len(self.scenes) - 1)]
        self.scene = scene if self.only is None else scene.seen_by(self.only)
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
        self.near = self.only or 0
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

        if self._reviewing:
            self._reviewing.begin()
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
            *(review_keys() if self._reviewing else []),
            ("q Esc", _("leave the replay")),
        ]

    def buttons(self) -> list[Button]:
        turn, round, whole = (Played, RoundEnded), (Dealt, Misdealt), (type(None),)
        help, score = self.page_buttons()
        roomy = self._reviewing is None
        play = pgettext("autoplay", "stop") if self.playing else pgettext("autoplay", "play")
        leave = pgettext("key", "back") if self._table else pgettext("key", "quit")
        return [
            Button("left", "", partial(self._jump, -1), paired=True),
            Button("right", pgettext("key", "step"), partial(self._jump, 1)),
            Button("up", "", partial(self._jump, -1, *turn), paired=roomy),
            Button("down", pgettext("key", "turn") * roomy, partial(self._jump, 1, *turn)),
            Button("[", "", partial(self._jump, -1, *round), paired=True),
            Button("]", pgettext("key", "round"), partial(self._jump, 1, *round)),
            Button("pageup", "", partial(self._jump, -1, *round)),
            Button("pagedown", "", partial(self._jump, 1, *round)),
            Button("home", "", partial(self._jump, -1, *whole)),
            Button("end", "", partial(self._jump, 1, *whole)),
            Button("wheel_up", "", partial(self._jump, -1)),
            Button("wheel_down", "", partial(self._jump, 1)),
            Button("space", play, self._switch_autoplay),
            Button("v", "", self._switch_view),
            *(self._reviewing.buttons() if self._reviewing else []),
            help._replace(action=partial(self.open_page, "keys")),
            Button("q", leave, self.quit),
            Button("escape", "", self._leave),
            score,
        ]

    def _leave(self) -> None:
        self.playing = False
        if self._table:
            self.sheets.clear()
            self.window.show(self._table)
        else:
            self.window.exit()

    def quit(self) -> None:
        if self._table:
            return self._leave()
        words = _("Esc leaves the replay without asking.")
        self.sheets.append(dialogs.leave(self, _("Leave the replay?"), words, self._leave))

    def interrupt(self) -> None:
        if self._table:
            return self._table.interrupt()
        self.interrupted = True
        self.window.exit()

    def pages(self) -> dict[str, Page]:
        return {"verdict": Page(pgettext("tab", "Verdict"), self._verdict), **super().pages()}

    def act(self, key: str) -> bool:
        report = None if self.sheets else self._report
        return bool(report and report.overflows and report.scroll(key)) or super().act(key)

    def click(self, target: Target | None) -> None:
        if (position := clicked_position(target)) is not None and self._reviewing:
            self._reviewing.visit(position)
        else:
            super().click(target)

    def paint_table(self, canvas: Canvas) -> None:
        layout = lay_out(canvas.width, canvas.height, len(self.scene.table), replay=True)
        board = Board(canvas, layout, self.scene, self.near, self.pictures)
        story = phrases.story(self.scene, self.short_names)
        board.paint(COVERED if self._report else Marks(), self.names, story)
        verdict = Text(self._heading, theme.DANGER if self._invalid else theme.STRONG)
        if self._report:
            top = layout.header.bottom
            area = Box(0, top, canvas.width, layout.keys.y - top)
            self._report.paint(canvas, area, self.pictures)
        elif self.position == 0:
            # The header may have room for only the start of it.
            box = layout.prompt._replace(y=layout.story.y, height=layout.story.height + 1)
            canvas.fill(box, theme.BAR)
            lines = wrapped(verdict, box.width - 2)[: box.height]
            for y, line in enumerate(lines, box.y + (box.height - len(lines)) // 2):
                canvas.centre(box._replace(y=y), line)
        else:
            canvas.centre(layout.prompt, phrases.announcement(self.scene, self.short_names))
        canvas.targets.append((layout.header, "v"))
        middle = board.header(self._whereabouts())
        if self._reviewing:
            self._reviewing.paint_timeline(canvas, middle, self.position, self.near)
        else:
            canvas.write(middle.x, middle.y, verdict, middle.width)
            canvas.targets.append((middle, "end"))
        paint_buttons(canvas, layout.keys, self.buttons())

    def _whereabouts(self) -> Text:
        view = _("both hands")
        if self.only is not None:
            view = _("{name}'s view").format(name=self.short_names[self.only])
        turn = phrases.turn_number(len(self.scene.turns))
        return Text.assemble((f"{turn} ", theme.MUTED), (" v ", theme.KEY), f" {view} ")
