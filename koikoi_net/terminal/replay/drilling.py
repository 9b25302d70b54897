"""A drill at the table: one position after another, each as its player saw it."""

from functools import partial

from rich.text import Text

from koikoi_net.coaching.drill import Graded, Position
from koikoi_net.game.choices import Choice
from koikoi_net.language import _, pgettext
from koikoi_net.storage.drilling import Drill
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.replay.study import Study
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas
from koikoi_net.terminal.widgets.sheet import Button, paint_buttons
from koikoi_net.wording import drill as wording


class Drilling(Viewer):
    interrupted = False

    def __init__(self, drill: Drill, position: Position) -> None:
        super().__init__(position.names, position.view.seat)
        self._drill, self._position = drill, position
        self._number = len(drill.results) + 1
        self._graded: Graded | None = None
        self.scene = Scene.of(position.view)
        self._study = Study(position.decision, self.short_names)
        self.begin_turn(position.view, self._answer)

    def _answer(self, choice: Choice) -> None:
        self._graded, self.turn = self._drill.answer(self._position, choice), None
        reasons = self._graded.answer.reasons
        self._study = Study(self._position.decision._replace(reasons=reasons), self.short_names)
        self._study.pick(choice)

    def _go_on(self) -> None:
        if position := self._drill.next_position():
            self.window.show(Drilling(self._drill, position))
        else:
            self.window.exit()

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("← → Enter", _("choose as you would in a match")),
            ("n", _("after the answer, the next position")),
            ("e", _("after the answer, the value of each choice")),
            ("q", _("leave the drill; your answers so far are kept")),
        ]

    def buttons(self) -> list[Button]:
        values = partial(self._study.values_sheet, self.close)
        # Not Enter, which has just played the card, and may have been pressed twice.
        answered = [
            Button("n", pgettext("key", "go on"), self._go_on, also=("space", "right")),
            Button(
                "e",
                pgettext("key", "all values"),
                lambda: self.sheets.append(values()),
                also=("enter",),
            ),
        ]
        return [
            *(self.turn.buttons() if self.turn else answered),
            *self.page_buttons(),
            Button("q", pgettext("key", "quit"), self.quit),
        ]

    def quit(self) -> None:
        words = _("Your answers so far are kept.")
        self.ask_to_leave(_("Leave the drill?"), words, self.window.exit)

    def interrupt(self) -> None:
        self.interrupted = True
        self.window.exit()

    def paint_table(self, canvas: Canvas) -> None:
        board = self._study.paint(canvas, self, wording.question(self._position))
        if graded := self._graded:
            verdict = Text(
                f" {wording.verdict(graded)} ", theme.BEST if graded.right else theme.ALARM
            )
            canvas.fill(top := board.layout.header, theme.BAR)
            canvas.write(top.x, top.y, Text.assemble(verdict, " ", wording.schedule(graded)))
        else:
            board.header(Text(f"{wording.heading(self._number, self._drill.count)} ", theme.STRONG))
        paint_buttons(canvas, board.layout.keys, self.buttons())
