"""One choice of a reviewed match, as its player saw it, with what each option was worth."""

from functools import partial
from typing import TYPE_CHECKING

from rich.style import Style
from rich.text import Text

from koikoi_net.bots.review import Decision
from koikoi_net.bots.values import MISTAKE, Option
from koikoi_net.game.cards import Card
from koikoi_net.game.choices import Choice, Play, Take
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.board.board import COVERED, Board, Marks
from koikoi_net.terminal.board.layout import Layout, lay_out
from koikoi_net.terminal.board.manual import BLANK, heading
from koikoi_net.terminal.board.phrases import turn_number
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.turn import Turn
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.replay.timeline import clicked_position
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas, Target, wrapped
from koikoi_net.terminal.widgets.sheet import Block, Button, Hanging, Sheet, paint_buttons
from koikoi_net.text import joined, with_commas
from koikoi_net.wording import review as wording

if TYPE_CHECKING:
    from koikoi_net.terminal.replay.reviewing import Reviewing

_WIDTH = 76


class Study(Viewer):
    def __init__(self, reviewing: "Reviewing", decision: Decision) -> None:
        self._reviewing, self._replay = reviewing, reviewing.replay
        super().__init__(self._replay.names, decision.seat, self._replay.talk)
        self.decision = decision
        snapshot = reviewing.snapshots[decision.snapshot]
        self.scene = Scene(snapshot).seen_by(decision.seat)
        self._picked: Option | None = None
        self._turn: Turn | None = None  # while the reader picks
        if reviewing.trying:
            self._turn = Turn(reviewing.view_at(decision), self._pick)

    def _pick(self, choice: Choice | None) -> None:
        if choice is not None:
            self._picked = next(o for o in self.decision.options if o.choice == choice)
            self._turn = None

    def _go(self, step: int, *, mistakes: bool) -> None:
        """Past the last comes the summary."""
        result, here = self._reviewing.review, self.decision.snapshot
        assert result
        among = list(result.mistakes if mistakes else result.decisions)[::step]
        if found := next((d for d in among if (d.snapshot - here) * step > 0), None):
            self._reviewing.study(found)
        else:
            self._summary(0)

    def _summary(self, position: int) -> None:
        self._reviewing.back_to(position)
        self._replay.open_review()

    def _switch_trying(self) -> None:
        self._reviewing.trying = not self._reviewing.trying
        self._reviewing.study(self.decision)

    @property
    def _position(self) -> int:
        return self._reviewing.position_of(self.decision)

    def quit(self) -> None:
        self._reviewing.back_to(self._position)

    def interrupt(self) -> None:
        self._replay.interrupt()

    def disarm(self) -> None:
        if self._turn:
            self._turn.disarm()

    def point(self, card: Card, *, click: bool) -> bool:
        return self._turn is not None and self._turn.point(card, click=click)

    def click(self, target: Target | None) -> None:
        if (position := clicked_position(target)) is not None:
            self._reviewing.visit(position)
        else:
            super().click(target)

    def keys(self) -> list[tuple[str, str]]:
        return self._replay.keys()

    def buttons(self) -> list[Button]:
        earlier, later = (partial(self._go, step, mistakes=False) for step in (-1, 1))
        trying = pgettext("key", "try it")
        if self._reviewing.trying:
            trying = pgettext("key", "show answers")
        own = [
            Button("left", "", earlier, paired=True),
            Button("right", pgettext("key", "choices"), later),
            Button("enter", pgettext("key", "all values"), self._open_values),
            Button("escape", "", self.quit),
        ]
        return [
            *(self._turn.buttons() if self._turn else own),
            Button("n", pgettext("key", "mistake"), partial(self._go, 1, mistakes=True)),
            Button("b", "", partial(self._go, -1, mistakes=True)),
            Button("e", "", later),
            Button("y", trying, self._switch_trying),
            Button("r", "", partial(self._summary, self._position)),
            Button("q", pgettext("key", "replay"), self.quit),
            Button("?", pgettext("key", "help"), partial(self.open_page, "keys")),
        ]

    def _style(self, option: Option) -> Style:
        if option == self.decision.best:
            return theme.BEST
        if option == (self._picked or self.decision.chosen):
            return theme.ALARM if self.decision.loss_of(option) >= MISTAKE else theme.CHOSEN
        return theme.MONTH

    def _marks(self) -> Marks:
        """A card that could take either of two shows the better, unless the other was chosen."""
        decision, values, flags = self.decision, {}, {}
        made = self._picked or decision.chosen
        ranked = sorted(decision.options, key=lambda o: (o == decision.best, o == made, o.value))
        for option in ranked:
            if isinstance(option.choice, Play | Take):
                values[option.choice.card] = Text(wording.option_value(option), self._style(option))
        for flagged, word in (
            (decision.chosen, pgettext("on a card", "played")),
            (self._picked, pgettext("on a card", "yours")),
            (decision.best, pgettext("on a card", "best")),
        ):
            if flagged and isinstance(flagged.choice, Play | Take):
                flags[flagged.choice.card] = Text(word, self._style(flagged))
        return Marks(framed=decision.best.captures, values=values, flags=flags)

    def _comments(self) -> list[str]:
        played, *about_best = wording.commentary(self.decision, self.short_names)
        if self._picked is None:
            return [played, *about_best]
        decision, label = self.decision, wording.option_label
        yours = _("Your choice: {choice}.").format(choice=label(self._picked))
        best = _("Best: {choice}.").format(choice=label(decision.best))
        return [
            joined(yours, wording.grade(decision, self._picked)),
            *([] if self._picked == decision.best else [best]),
            wording.why(decision),
        ]

    def _open_values(self) -> None:
        decision = self.decision
        blocks: list[Block] = [heading(wording.values_heading())]
        for option in sorted(decision.options, key=lambda option: -option.value):
            value = Text(f" {wording.option_value(option):>5} ", self._style(option))
            blocks.append(Hanging(Text.assemble(value, " "), Text(wording.option_label(option))))
        blocks += [BLANK, *map(Text, wording.commentary(decision, self.short_names))]
        blocks.append(Text(wording.caveat(), theme.MUTED))
        back = Button("escape", pgettext("key", "back"), self.close)
        buttons = [back, Button("enter", "", self.close)]
        self.sheets.append(Sheet(wording.place(decision), blocks, buttons, _WIDTH))

    def paint_table(self, canvas: Canvas) -> None:
        layout = lay_out(canvas.width, canvas.height, len(self.scene.table), replay=False)
        turn, names = self._turn, self.short_names
        board = Board(
            canvas, layout if turn else layout.around_band(), self.scene, self.near, self.pictures
        )
        if turn:
            question = Text(wording.question(self.decision, names), theme.GOLD)
            story = wrapped(question, layout.story.width - 2)
            board.paint(COVERED if self.sheets else turn.marks, self.names, story)
            turn.paint(canvas, layout, names[1 - self.near])
        else:
            board.paint(COVERED if self.sheets else self._marks(), self.names)
            self._paint_comments(canvas, layout)
        place = turn_number(self.decision.turn)
        middle = board.header(Text(f"{place} ", theme.MUTED))
        self._reviewing.paint_timeline(canvas, middle, self._position, self.near)
        paint_buttons(canvas, layout.keys, self.buttons())

    def _paint_comments(self, canvas: Canvas, layout: Layout) -> None:
        """Each comment starts a line, if there are lines enough."""
        band, options = layout.band, self.decision.options
        canvas.fill(band, theme.BAR)
        canvas.targets.append((band, "enter"))
        first, *rest = self._comments()
        texts = [Text(first, theme.STRONG), Text(joined(*rest), theme.GOOD)]
        if options[0].card is None:  # A stop and a call have no cards to bear their values.
            values = (f"{wording.option_label(o)} {wording.option_value(o)}" for o in options)
            texts.insert(0, Text(with_commas(values), theme.GOLD))
        lines = [line for text in texts for line in wrapped(text, band.width - 2)]
        if len(lines) > band.height:
            return canvas.flow(band.lines(), Text(" ").join(texts))
        for row, line in zip(band.lines(), lines, strict=False):
            canvas.write(row.x, row.y, line)
