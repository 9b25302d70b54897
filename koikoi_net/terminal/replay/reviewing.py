"""A replay with a review: its summary, its timeline, and the ways from there into a choice."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from koikoi_net.bots.review import Decision, Review, moves, review
from koikoi_net.game.choices import Choice
from koikoi_net.game.events import Dealt
from koikoi_net.game.records import Record
from koikoi_net.language import _, pgettext
from koikoi_net.protocol.snapshots import Snapshot
from koikoi_net.terminal.board.board import COVERED, Board
from koikoi_net.terminal.board.layout import lay_out
from koikoi_net.terminal.board.manual import BLANK, heading
from koikoi_net.terminal.board.phrases import turn_number
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.replay.replay import Replay
from koikoi_net.terminal.replay.study import SHEET_WIDTH, Study
from koikoi_net.terminal.replay.timeline import Timeline, clicked_position
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, wrapped
from koikoi_net.terminal.widgets.sheet import Block, Button, Hanging, Sheet, paint_buttons
from koikoi_net.wording.match import Names
from koikoi_net.wording.review import caveat, headline, question, summary, worst_heading


class Reviewing(Replay):
    """While there is a `study`, it is shown in place of the replay's own scene."""

    def __init__(
        self,
        record: Record,
        snapshots: Sequence[Snapshot],
        names: Names,
        heading: str,
        closing: list[str],
    ) -> None:
        super().__init__(snapshots, names, heading, closing)
        self.review: Review | None = None
        self._record, self._snapshots = record, snapshots
        self._begun = False
        self._summary: Sheet | None = None
        self._table: Viewer | None = None
        self._table_news: Callable[[], Text | None] = lambda: None
        starts = [n for n, scene in enumerate(self.scenes) if isinstance(scene.event, Dealt)]
        self._timeline = Timeline(len(self.scenes), starts, {})

    def belong_to(self, table: Viewer, news: Callable[[], Text | None]) -> None:
        """It is opened at the end of a match, whose friend may still talk or want another."""
        self._table, self._table_news, self.talk = table, news, table.talk
        self.seat = self.near = table.near

    def advance(self) -> None:
        super().advance()
        if not self._begun:
            self._begun = True
            self.window.think(partial(review, self._record), self._done)

    def _done(self, result: Review) -> None:
        self.review = result
        mistakes = sorted(result.mistakes, key=lambda decision: decision.loss)
        marks = {self._position_of(decision): decision.seat for decision in mistakes}
        self._timeline = self._timeline._replace(mistakes=marks)
        self._summary = self.swap(self._summary, self._summary_sheet())

    def _position_of(self, decision: Decision) -> int:
        return self.settled[decision.snapshot]

    def go(self, position: int) -> None:
        super().go(position)
        self.study: Study | None = None
        self.turn, self._trying = None, False

    def _open(self, decision: Decision, *, trying: bool) -> None:
        self.go(self._position_of(decision))
        self.playing, self.sheets, self.near = False, [], decision.seat
        self.scene = Scene(self._snapshots[decision.snapshot]).seen_by(decision.seat)
        self.study, self._trying = Study(decision, self.short_names), trying
        if trying:
            move = next(move for move in moves(self._record) if move.snapshot == decision.snapshot)
            self.begin_turn(move.view, partial(self._pick, self.study))

    def _pick(self, study: Study, choice: Choice) -> None:
        study.pick(choice)
        self.turn = None

    def _seek(self, step: int, *, mistakes: bool = True, trying: bool = False) -> None:
        """Past the last, a study ends on the summary, and the replay goes round to the first."""
        among = self.review and (self.review.mistakes if mistakes else self.review.decisions)
        ordered = list(among or ())[::step]
        if self.study:
            here = self.study.decision.snapshot
            ahead = [d for d in ordered if (d.snapshot - here) * step > 0]
        else:
            here = self.position
            ahead = [d for d in ordered if (self._position_of(d) - here) * step >= (step < 0)]
            ahead += ordered
        if ahead:
            return self._open(ahead[0], trying=trying or self._trying)
        if self.study:
            self.go(0)
        self.open_summary()

    def _try(self) -> None:
        if self.study:
            self._open(self.study.decision, trying=not self._trying)
        else:
            self._seek(1, mistakes=bool(self.review and self.review.mistakes), trying=True)

    def act(self, key: str) -> bool:
        if (position := clicked_position(key)) is None:
            return super().act(key)
        mistakes = self.review.mistakes if self.review else []
        if there := [decision for decision in mistakes if self._position_of(decision) == position]:
            self._open(there[0], trying=self._trying)
        else:
            self.playing = False
            self.go(position)
        return True

    def keys(self) -> list[tuple[str, str]]:
        *stepping, leaving = super().keys()
        return [
            *stepping,
            ("r", _("the review: what each player's choices cost")),
            ("n b", _("the next mistake, and the one before")),
            ("e", _("the value of each choice, at the next one to be made")),
            ("y", _("try it yourself: pick first, and then see the answer")),
            ("▲ ▼", _("on the timeline, a mistake by the player at the top, or at the bottom")),
            leaving,
        ]

    def buttons(self, *more: Button) -> list[Button]:
        earlier, later = (partial(self._seek, step, mistakes=False) for step in (-1, 1))
        trying = pgettext("key", "show answers") if self._trying else pgettext("key", "try it")
        reviewing = [
            Button("n", pgettext("key", "mistake"), partial(self._seek, 1)),
            Button("b", "", partial(self._seek, -1)),
            Button("e", "", later),
            Button("y", trying if self.study else "", self._try),
            Button("r", "" if self.study else pgettext("key", "review"), self.open_summary),
        ]
        if not (study := self.study):
            return super().buttons(*reviewing, *more)
        values = partial(study.values_sheet, self.close)
        browsing = [
            Button("left", "", earlier, paired=True),
            Button("right", pgettext("key", "choices"), later),
            Button("enter", pgettext("key", "all values"), lambda: self.sheets.append(values())),
            Button("escape", "", self.quit),
        ]
        return [
            *(self.turn.buttons() if self.turn else browsing),
            *reviewing,
            Button("q", pgettext("key", "replay"), self.quit),
            Button("?", pgettext("key", "help"), partial(self.open_page, "keys")),
        ]

    def quit_button(self) -> Button:
        back = Button("q", pgettext("key", "back"), self.quit)
        return back if self._table else super().quit_button()

    def leave(self) -> None:
        self.playing, self.sheets = False, []
        if self._table:
            self.window.show(self._table)
        else:
            super().leave()

    def quit(self) -> None:
        if self.study:
            self.sheets = []
            self.go(self.position)
        elif self._table:
            self.leave()
        else:
            super().quit()

    def interrupt(self) -> None:
        if self._table:
            return self._table.interrupt()
        super().interrupt()

    def paint_table(self, canvas: Canvas) -> None:
        study, turn, names = self.study, self.turn, self.short_names
        if not study:
            return super().paint_table(canvas)
        layout = lay_out(canvas.width, canvas.height, len(self.scene.table), replay=False)
        room = layout if turn else layout.around_band()
        board = Board(canvas, room, self.scene, self.near, self.window.pictures)
        if turn:
            asked = Text(question(study.decision, names), theme.GOLD)
            story = wrapped(asked, layout.story.width - 2)
            board.paint(COVERED if self.sheets else turn.marks, self.names, story)
            turn.paint(canvas, layout, names[1 - self.near])
        else:
            board.paint(COVERED if self.sheets else study.marks(), self.names)
            study.paint_comments(canvas, layout)
        place = Text(f"{turn_number(study.decision.turn)} ", theme.MUTED)
        self.paint_middle(canvas, board.header(place))
        paint_buttons(canvas, layout.keys, self.buttons())

    def paint_middle(self, canvas: Canvas, box: Box) -> None:
        """What the friend has to say comes before the timeline."""
        said = self.talk.headline(self.short_names) if self.talk else None
        if news := Text(" ").join(filter(None, [self._table_news(), said])):
            width = min(news.cell_len, box.width)
            canvas.write(box.x, box.y, news, width)
            box = box._replace(x=box.x + width + 1, width=box.width - width - 1)
        if box.width > 0:
            self._timeline.paint(canvas, box, self.position, self.near)

    def open_summary(self) -> None:
        self.go(self.position)
        self.playing, self._summary = False, self._summary_sheet()
        self.sheets.append(self._summary)

    def _summary_sheet(self) -> Sheet:
        result, names = self.review, self.short_names
        blocks: list[Block] = [Text(_("Thinking..."))]
        buttons = []
        if result:
            blocks = [*map(Text, summary(result, names)), BLANK, heading(worst_heading(result))]
            for number, decision in enumerate(result.worst(), 1):
                key = Text.assemble((f" {number} ", theme.KEY), " ")
                blocks.append(Hanging(key, Text(headline(decision, names))))
                buttons.append(Button(str(number), "", partial(self._open, decision, trying=False)))
            if result.mistakes:
                buttons.append(Button("n", pgettext("key", "next mistake"), partial(self._seek, 1)))
            if result.decisions:
                buttons.append(Button("y", pgettext("key", "try it yourself"), self._try))
        buttons.append(Button("enter", pgettext("key", "replay"), self.close, also=("escape", "r")))
        blocks += [BLANK, Text(caveat(), theme.MUTED)]
        return Sheet(_("Review"), blocks, [*buttons, self.quit_button()], SHEET_WIDTH)
