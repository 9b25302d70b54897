"""A replay's review: working it out, its summary, and the ways from there into a choice."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from koikoi_net.bots.review import Decision, Review, moves, review
from koikoi_net.game.events import Dealt
from koikoi_net.game.records import Record
from koikoi_net.game.view import View
from koikoi_net.language import _, pgettext
from koikoi_net.protocol.snapshots import Snapshot
from koikoi_net.terminal.board.manual import BLANK, heading
from koikoi_net.terminal.replay.study import Study
from koikoi_net.terminal.replay.timeline import Timeline
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas
from koikoi_net.terminal.widgets.sheet import Block, Button, Hanging, Sheet
from koikoi_net.wording.review import caveat, headline, summary, worst_heading

if TYPE_CHECKING:
    from koikoi_net.terminal.replay.replay import Replay

_WIDTH = 76


def review_keys() -> list[tuple[str, str]]:
    return [
        ("r", _("the review: what each player's choices cost")),
        ("n b", _("the next mistake, and the one before")),
        ("e", _("the value of each choice, at the next one to be made")),
        ("y", _("try it yourself: pick first, and then see the answer")),
        ("▲ ▼", _("on the timeline, a mistake by the player at the top, or at the bottom")),
    ]


class Reviewing:
    def __init__(self, replay: "Replay", snapshots: Sequence[Snapshot], record: Record) -> None:
        self.replay, self.snapshots = replay, snapshots
        self.review: Review | None = None
        self.trying = False
        self._record = record
        self._begun = False
        self._summary: Sheet | None = None
        starts = [n for n, scene in enumerate(replay.scenes) if isinstance(scene.event, Dealt)]
        self._timeline = Timeline(len(replay.scenes), starts, {})

    def begin(self) -> None:
        if not self._begun:
            self._begun = True
            self.replay.window.think(partial(review, self._record), self._done)

    def _done(self, result: Review) -> None:
        self.review = result
        mistakes = sorted(result.mistakes, key=lambda decision: decision.loss)
        marks = {self.position_of(decision): decision.seat for decision in mistakes}
        self._timeline = self._timeline._replace(mistakes=marks)
        sheets = self.replay.sheets
        if self._summary in sheets:
            place, self._summary = sheets.index(self._summary), self._summary_sheet()
            sheets[place] = self._summary

    def position_of(self, decision: Decision) -> int:
        return self.replay.settled[decision.snapshot]

    def view_at(self, decision: Decision) -> View:
        return next(move.view for move in moves(self._record) if move.snapshot == decision.snapshot)

    def buttons(self) -> list[Button]:
        return [
            Button("n", pgettext("key", "mistake"), partial(self._seek, 1)),
            Button("b", "", partial(self._seek, -1)),
            Button("e", "", partial(self._seek, 1, mistakes=False)),
            Button("y", "", self._try),
            Button("r", pgettext("key", "review"), self.replay.open_review),
        ]

    def _try(self) -> None:
        self.trying = True
        self._seek(1, mistakes=bool(self.review and self.review.mistakes))

    def _seek(self, step: int, *, mistakes: bool = True) -> None:
        """From the replay's position, and round to the other end if there is none further."""
        among = self.review and (self.review.mistakes if mistakes else self.review.decisions)
        if not among:
            return self.open_summary()
        here, ordered = self.replay.position, list(among)[::step]
        ahead = (d for d in ordered if (self.position_of(d) - here) * step >= (step < 0))
        self.study(next(ahead, ordered[0]))

    def visit(self, position: int) -> None:
        """A click on the timeline."""
        for decision in self.review.mistakes if self.review else ():
            if self.position_of(decision) == position:
                return self.study(decision)
        self.back_to(position)

    def study(self, decision: Decision) -> None:
        self.replay.playing = False
        self.replay.sheets.clear()
        self.replay.window.show(Study(self, decision))

    def back_to(self, position: int) -> None:
        self.trying = self.replay.playing = False
        self.replay.go(position)
        self.replay.window.show(self.replay)

    def paint_timeline(self, canvas: Canvas, box: Box, position: int, near: int) -> None:
        """What the friend has to say comes first."""
        if news := self.replay.news:
            width = min(news.cell_len, box.width)
            canvas.write(box.x, box.y, news, width)
            box = box._replace(x=box.x + width + 1, width=box.width - width - 1)
        if box.width > 0:
            self._timeline.paint(canvas, box, position, near)

    def open_summary(self) -> None:
        self._summary = self._summary_sheet()
        self.replay.sheets.append(self._summary)

    def _summary_sheet(self) -> Sheet:
        replay, result, names = self.replay, self.review, self.replay.short_names
        blocks: list[Block] = [Text(_("Thinking..."))]
        buttons = []
        if result:
            blocks = [*map(Text, summary(result, names)), BLANK, heading(worst_heading(result))]
            for number, decision in enumerate(result.worst(), 1):
                key = Text.assemble((f" {number} ", theme.KEY), " ")
                blocks.append(Hanging(key, Text(headline(decision, names))))
                buttons.append(Button(str(number), "", partial(self.study, decision)))
            if result.mistakes:
                buttons.append(Button("n", pgettext("key", "next mistake"), partial(self._seek, 1)))
            if result.decisions:
                buttons.append(Button("y", pgettext("key", "try it yourself"), self._try))
        buttons += [
            Button("enter", pgettext("key", "replay"), replay.close),
            *(Button(key, "", replay.close) for key in ("escape", "r")),
            *(button for button in replay.buttons() if button.key == "q"),
        ]
        return Sheet(_("Review"), [*blocks, BLANK, Text(caveat(), theme.MUTED)], buttons, _WIDTH)
