"""One choice that the reader is making, and the hint for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from rich.text import Text

from koikoi_net.bots.advice import Advice, advise
from koikoi_net.game.cards import Card
from koikoi_net.game.choices import Choice
from koikoi_net.game.view import View
from koikoi_net.language import _
from koikoi_net.terminal.board.board import Marks
from koikoi_net.terminal.board.layout import Layout
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas
from koikoi_net.terminal.widgets.sheet import Button
from koikoi_net.wording.advice import hint

Think = Callable[[Callable[[], Advice], Callable[[Advice], None]], None]


class Turn(ABC):
    def __init__(self, view: View, choose: Callable[[Choice], None]) -> None:
        self.view, self.choose = view, choose
        self._advice: Advice | None = None
        self._thinking = False
        self._wanted = False  # the hint, until the player does something else

    @abstractmethod
    def own_buttons(self) -> list[Button]: ...

    @abstractmethod
    def suggest(self, choice: Choice) -> None: ...

    @abstractmethod
    def points_at(self, choice: Choice) -> bool: ...

    @abstractmethod
    def paint(self, canvas: Canvas, layout: Layout, opponent: str) -> None: ...

    @property
    def marks(self) -> Marks:
        return Marks()

    def hover(self, card: Card) -> bool:
        return False

    def click(self, card: Card) -> None:
        self._wanted = False

    def disarm(self) -> None:
        """A word is being typed, so take back what its first letter pointed at."""
        self._wanted = False

    def buttons(self) -> list[Button]:
        return [b._replace(action=partial(self._by_hand, b.action)) for b in self.own_buttons()]

    def _by_hand(self, action: Callable[[], object]) -> None:
        # A hint that came now would move the cursor just as Enter is pressed.
        self._wanted = False
        action()

    def ask_for_hint(self, think: Think) -> None:
        self._wanted = True
        if self._advice:
            self._advised(self._advice)
        elif not self._thinking:
            self._thinking = True
            think(partial(advise, self.view), self._advised)

    def _advised(self, advice: Advice) -> None:
        self._advice = advice
        if self._wanted:
            self.suggest(advice.choice)

    @property
    def hint(self) -> Text | None:
        if self._advice is None:
            words = _("Thinking...") if self._wanted else ""
        else:
            words = hint(self._advice) if self.points_at(self._advice.choice) else ""
        return Text.assemble((_("Hint"), theme.KEY), " ", (words, theme.GOOD)) if words else None
