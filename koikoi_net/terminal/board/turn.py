"""One choice that the reader is making, of whichever kind, and the hint for it."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from koikoi_net.bots.advice import Advice, advise
from koikoi_net.game.cards import Card
from koikoi_net.game.choices import Choice
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View
from koikoi_net.language import _
from koikoi_net.terminal.board.board import Marks
from koikoi_net.terminal.board.decider import Decider
from koikoi_net.terminal.board.layout import Layout
from koikoi_net.terminal.board.picker import Picker
from koikoi_net.terminal.board.window import Window
from koikoi_net.terminal.table.prompts import hint_line
from koikoi_net.terminal.widgets.canvas import Canvas
from koikoi_net.terminal.widgets.sheet import Button
from koikoi_net.wording.advice import hint


class Turn:
    def __init__(self, view: View, choose: Callable[[Choice | None], None]) -> None:
        self._view, self._choose = view, choose
        self._chooser = Decider(view) if view.asked is Phase.DECIDE else Picker(view)
        self._advice: Advice | None = None
        self._thinking = False
        self._wanted = False  # the hint, until the player does something else

    def buttons(self) -> list[Button]:
        return [
            button._replace(action=partial(self._by_hand, button.action))
            for button in self._chooser.buttons(self._choose)
        ]

    def _by_hand(self, action: Callable[[], object]) -> None:
        # A hint that came now would move the cursor just as Enter is pressed.
        self._wanted = False
        action()

    def point(self, card: Card, *, click: bool) -> bool:
        if isinstance(self._chooser, Decider):
            return False
        if click:
            self._wanted = False
            self._choose(self._chooser.click(card))
            return True
        return self._chooser.hover(card)

    def disarm(self) -> None:
        self._wanted = False
        if isinstance(self._chooser, Decider):
            self._chooser.suggest(None)

    def ask_for_hint(self, window: Window) -> None:
        self._wanted = True
        if self._advice:
            self._advised(self._advice)
        elif not self._thinking:
            self._thinking = True
            window.think(partial(advise, self._view), self._advised)

    def _advised(self, advice: Advice) -> None:
        self._advice = advice
        if self._wanted:
            self._chooser.suggest(advice.choice)

    @property
    def hint(self) -> Text | None:
        if self._advice is None:
            return hint_line(_("Thinking...")) if self._wanted else None
        pointed = self._chooser.points_at(self._advice.choice)
        return hint_line(hint(self._advice)) if pointed else None

    @property
    def marks(self) -> Marks:
        return Marks() if isinstance(self._chooser, Decider) else self._chooser.marks

    def paint(self, canvas: Canvas, layout: Layout, opponent: str) -> None:
        if isinstance(self._chooser, Decider):
            self._chooser.paint(canvas, layout.band, opponent, self.hint)
        elif self.hint:
            canvas.flow(layout.words, self.hint)
        else:
            canvas.centre(layout.prompt, self._chooser.prompt)
