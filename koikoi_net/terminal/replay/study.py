"""One choice of a reviewed match, as its player saw it, with what each option was worth."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text

from koikoi_net.bots.review import Decision
from koikoi_net.bots.values import MISTAKE, Option
from koikoi_net.game.choices import Choice, Play, Take
from koikoi_net.language import pgettext
from koikoi_net.terminal.board.board import COVERED, Board, Marks
from koikoi_net.terminal.board.layout import Layout, lay_out
from koikoi_net.terminal.board.manual import BLANK, heading
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas, wrapped
from koikoi_net.terminal.widgets.sheet import Block, Button, Hanging, Sheet
from koikoi_net.text import joined, with_commas
from koikoi_net.wording import review as wording
from koikoi_net.wording.match import Names

SHEET_WIDTH = 76


class Study:
    def __init__(self, decision: Decision, names: Names) -> None:
        self.decision, self._names = decision, names
        self._picked: Option | None = None  # by a reader who has tried it

    def pick(self, choice: Choice) -> None:
        self._picked = next(o for o in self.decision.options if o.choice == choice)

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

    def _comments(self, *, brief: bool) -> list[str]:
        """A brief one leaves the reader's pick to its flag on the card."""
        decision, picked = self.decision, self._picked
        if picked is None:
            return wording.commentary(decision, self._names)
        graded = (wording.grade if brief else wording.own_choice)(decision, picked)
        best = wording.about_the_best(decision._replace(chosen=picked))
        return [joined(graded, wording.real_choice(decision)), *best]

    def values_sheet(self, close: Callable[[], None]) -> Sheet:
        decision = self.decision
        blocks: list[Block] = [heading(wording.values_heading())]
        for option in sorted(decision.options, key=lambda option: -option.value):
            value = Text(f" {wording.option_value(option):>5} ", self._style(option))
            blocks.append(Hanging(Text.assemble(value, " "), Text(wording.option_label(option))))
        blocks += [BLANK, *map(Text, self._comments(brief=False))]
        blocks.append(Text(wording.caveat(), theme.MUTED))
        back = Button("escape", pgettext("key", "back"), close, also=("enter",))
        return Sheet(wording.place(decision), blocks, [back], SHEET_WIDTH)

    def paint(self, canvas: Canvas, viewer: Viewer, question: str) -> Board:
        """The table, with the question while the reader picks, and then with the answer."""
        turn, scene = viewer.turn, viewer.scene
        layout = lay_out(canvas.width, canvas.height, len(scene.table), replay=False)
        room = layout if turn else layout.around_band()
        board = Board(canvas, room, scene, viewer.near, viewer.window.pictures)
        if turn:
            story = wrapped(Text(question, theme.GOLD), layout.story.width - 2)
            board.paint(COVERED if viewer.sheets else turn.marks, viewer.names, story)
            turn.paint(canvas, layout, self._names[1 - viewer.near])
        else:
            board.paint(COVERED if viewer.sheets else self._marks(), viewer.names)
            self._paint_comments(canvas, layout)
        return board

    def _paint_comments(self, canvas: Canvas, layout: Layout) -> None:
        """Each comment starts a line, if there are lines enough."""
        band = layout.band
        canvas.fill(band, theme.BAR)
        canvas.targets.append((band, "enter"))
        for brief in (False, True):
            texts = self._texts(brief=brief)
            lines = [line for text in texts for line in wrapped(text, band.width - 2)]
            if len(lines) <= band.height:
                for row, line in zip(band.lines(), lines, strict=False):
                    canvas.write(row.x, row.y, line)
                return
        canvas.flow(band.lines(), Text(" ").join(texts))

    def _texts(self, *, brief: bool) -> list[Text]:
        first, *rest = self._comments(brief=brief)
        texts = [Text(first, theme.STRONG), Text(joined(*rest), theme.GOOD)]
        options = self.decision.options
        if options[0].card is None:  # A stop and a call have no cards to bear their values.
            values = (f"{wording.option_label(o)} {wording.option_value(o)}" for o in options)
            texts.insert(0, Text(with_commas(values), theme.GOLD))
        return texts
