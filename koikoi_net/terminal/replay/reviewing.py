"""A replay with a review: its summary, its timeline, and the ways from there into a choice."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from koikoi_net.bots.review import Decision, Review, moves
from koikoi_net.coaching.luck import Luck, luck_of
from koikoi_net.game.choices import Choice
from koikoi_net.game.events import Dealt
from koikoi_net.game.records import Record
from koikoi_net.language import _, pgettext
from koikoi_net.protocol.snapshots import Snapshot
from koikoi_net.terminal.board.manual import BLANK, heading
from koikoi_net.terminal.board.phrases import turn_number
from koikoi_net.terminal.board.picker import Picker
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.replay.replay import Replay
from koikoi_net.terminal.replay.study import SHEET_WIDTH, Study
from koikoi_net.terminal.replay.timeline import Timeline, clicked_position
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas
from koikoi_net.terminal.widgets.sheet import Block, Button, Hanging, Sheet, paint_buttons
from koikoi_net.wording.match import Names
from koikoi_net.wording.review import caveat, headline, question, summary, worst_heading

# Whatever the friend says, the marks keep this many columns.
_LEAST_TIMELINE = 16


class Reviewing(Replay):
    """While there is a `study`, it is shown in place of the replay's own scene."""

    def __init__(
        self,
        record: Record,
        snapshots: Sequence[Snapshot],
        names: Names,
        heading: str,
        closing: Sequence[str],
        make_review: Callable[[], Review],
        reader: int | None,
    ) -> None:
        super().__init__(snapshots, names, heading, closing)
        self.review: Review | None = None
        self.reader = reader  # whose choices it is about while both hands are shown; None is both
        self.seat = self.near = reader or 0
        self._luck: Luck | None = None
        self._make_review = make_review
        self._trying = True  # whether the reader picks before being shown an answer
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

    def advance(self) -> None:
        super().advance()
        if not self._begun:
            self._begun = True
            self.window.think(self._think, self._done)

    def _think(self) -> tuple[Review, Luck | None]:
        found = self._make_review()
        return found, luck_of(self._record, found)

    def _done(self, result: tuple[Review, Luck | None]) -> None:
        self.review, self._luck = result
        self._summary = self.swap(self._summary, self._summary_sheet())

    @property
    def _about(self) -> int | None:
        """In one player's view, the other's choices would show their hand."""
        return self.reader if self.only is None else self.only

    @property
    def _mistakes(self) -> list[Decision]:
        return self.review.mistakes_of(self._about) if self.review else []

    @property
    def _decisions(self) -> list[Decision]:
        every = self.review.decisions if self.review else ()
        return [decision for decision in every if self._about in (None, decision.seat)]

    def _switch_reader(self) -> None:
        other = 0 if self._about is None else 1 - self._about
        self.reader, self.only = other, None if self.only is None else other
        self.sheets = []
        self.open_summary()

    def _position_of(self, decision: Decision) -> int:
        return self.settled[decision.snapshot]

    def go(self, position: int) -> None:
        super().go(position)
        self.study: Study | None = None
        self.turn = None

    def _open(self, decision: Decision) -> None:
        self.go(self._position_of(decision))
        self.playing, self.sheets, self.near = False, [], decision.seat
        self.scene = Scene(self._snapshots[decision.snapshot]).seen_by(decision.seat)
        self.study = Study(decision, self.short_names)
        if self._trying:
            move = next(move for move in moves(self._record) if move.snapshot == decision.snapshot)
            self.begin_turn(move.view, partial(self._pick, self.study))

    def _pick(self, study: Study, choice: Choice) -> None:
        study.pick(choice)
        self.turn = None

    def _seek(self, step: int, *, mistakes: bool = True) -> None:
        """Past the last, a study ends on the summary, and the replay goes round to the first."""
        ordered = (self._mistakes if mistakes else self._decisions)[::step]
        if self.study:
            here = self.study.decision.snapshot
            ahead = [d for d in ordered if (d.snapshot - here) * step > 0]
        else:
            here = self.position
            ahead = [d for d in ordered if (self._position_of(d) - here) * step >= (step < 0)]
            ahead += ordered
        if ahead:
            return self._open(ahead[0])
        if self.study:
            self.go(0)
        self.open_summary()

    def _try(self) -> None:
        """In a study it switches between trying and being shown."""
        self._trying = not (self.study and self._trying)
        if self.study:
            self._open(self.study.decision)
        else:
            self._seek(1, mistakes=bool(self._mistakes))

    def _explain(self) -> None:
        if not self.study:
            self._trying = False
        self._seek(1, mistakes=False)

    def act(self, key: str) -> bool:
        if (position := clicked_position(key)) is None:
            return super().act(key)
        if there := [it for it in self._mistakes if self._position_of(it) == position]:
            self._open(there[0])
        else:
            self.playing = False
            self.go(position)
        return True

    def keys(self) -> list[tuple[str, str]]:
        *stepping, leaving = super().keys()
        return [
            *stepping,
            ("r", _("the review: what each player's choices cost")),
            ("o", _("the review of the other player's choices")),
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
            Button("e", "", self._explain),
            Button("o", "", self._switch_reader),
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
        ]
        backing_out = isinstance(self.turn, Picker) and self.turn.can_go_back
        return [
            *([] if backing_out else [Button("escape", "", self.quit)]),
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
        if not (study := self.study):
            return super().paint_table(canvas)
        asked = question(study.decision, self.short_names)
        board = study.paint(canvas, self, asked)
        place = Text(f"{turn_number(study.decision.turn)} ", theme.MUTED)
        self.paint_middle(canvas, board.header(place))
        paint_buttons(canvas, board.layout.keys, self.buttons())

    def paint_middle(self, canvas: Canvas, box: Box) -> None:
        """What the friend has to say comes before the timeline."""
        said = self.talk.headline(self.short_names) if self.talk else None
        if news := Text(" ").join(filter(None, [self._table_news(), said])):
            width = min(news.cell_len, box.width - _LEAST_TIMELINE - 1)
            canvas.write(box.x, box.y, news, width)
            box = box._replace(x=box.x + width + 1, width=box.width - width - 1)
        mistakes = sorted(self._mistakes, key=lambda decision: decision.loss)
        marks = {self._position_of(decision): decision.seat for decision in mistakes}
        self._timeline._replace(mistakes=marks).paint(canvas, box, self.position, self.near)

    def open_summary(self) -> None:
        self.go(self.position)
        self.playing, self._summary = False, self._summary_sheet()
        self.sheets.append(self._summary)

    def _summary_sheet(self) -> Sheet:
        result, names, about = self.review, self.short_names, self._about
        blocks: list[Block] = [Text(_("Thinking..."))]
        buttons = []
        if result:
            own, *whole = summary(result, self._luck, names, about)
            worst: list[Block] = [heading(worst_heading(result, names, about))]
            for number, decision in enumerate(result.worst(seat=about), 1):
                key = Text.assemble((f" {number} ", theme.KEY), " ")
                worst.append(Hanging(key, Text(headline(decision, names))))
                buttons.append(Button(str(number), "", partial(self._open, decision)))
            blocks = [Text(own, theme.STRONG), *map(Text, whole), BLANK, *worst]
            if self._decisions:
                buttons.append(Button("y", pgettext("key", "try it yourself"), self._try))
            if self._mistakes:
                buttons.append(Button("n", pgettext("key", "mistake"), partial(self._seek, 1)))
            other = names[0 if about is None else 1 - about]
            buttons.append(Button("o", other, self._switch_reader))
        buttons.append(Button("enter", pgettext("key", "replay"), self.close, also=("escape", "r")))
        blocks += [BLANK, Text(caveat(), theme.MUTED)]
        return Sheet(_("Review"), blocks, [*buttons, self.quit_button()], SHEET_WIDTH)
