"""Choosing a card to play, and one of two cards to take."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from koikoi_net.game.cards import Card, Cards, matching, month
from koikoi_net.game.choices import Choice, Play, Take
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.board.board import Marks
from koikoi_net.terminal.board.layout import Layout
from koikoi_net.terminal.board.phrases import coloured
from koikoi_net.terminal.board.turn import Turn
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas
from koikoi_net.terminal.widgets.sheet import Button
from koikoi_net.wording.table import preview, take_question


class Picker(Turn):
    """A cursor over `options`: the playable cards, or the two that the laid card matches."""

    def __init__(self, view: View, choose: Callable[[Choice], None]) -> None:
        super().__init__(view, choose)
        self._playable = tuple(dict.fromkeys(c.card for c in view.legal if isinstance(c, Play)))
        self.laid = view.drawn  # the card whose capture is being chosen
        self._typed = ""
        capturing = [card for card in self._playable if matching(card, view.table)]
        self.cursor = (capturing or self.options)[0]

    @property
    def options(self) -> Cards:
        return self._playable if self.laid is None else matching(self.laid, self.view.table)

    @property
    def can_go_back(self) -> bool:
        return self.laid is not None and self.view.asked is Phase.PLAY

    def own_buttons(self) -> list[Button]:
        verb = pgettext("key", "play") if self.laid is None else pgettext("key", "take")
        return [
            Button("left", "", partial(self.move, -1), paired=True),
            Button("right", pgettext("key", "choose"), partial(self.move, 1)),
            Button("enter", verb, self.confirm),
            Button("escape", pgettext("key", "back") if self.can_go_back else "", self.go_back),
            *(Button(digit, "", partial(self.type_month, digit)) for digit in "0123456789"),
        ]

    def move(self, step: int) -> None:
        self._typed = ""
        self.cursor = self.options[(self.options.index(self.cursor) + step) % len(self.options)]

    def type_month(self, digit: str) -> None:
        """Go to the next card of the month that is being typed."""
        for typed in (self._typed + digit, digit):
            cards = [card for card in self.options if str(month(card)) == typed]
            if cards:
                self.cursor = next((card for card in cards if card > self.cursor), cards[0])
                break
        self._typed = digit

    def go_back(self) -> None:
        if self.laid is not None and self.can_go_back:
            self.cursor, self.laid = self.laid, None

    def confirm(self) -> None:
        if self.view.asked is Phase.TAKE:
            self.choose(Take(self.cursor))
        elif self.laid is not None:
            self.choose(Play(self.laid, self.cursor))
        elif Play(self.cursor) in self.view.legal:
            self.choose(Play(self.cursor))
        else:  # There is still a capture to choose.
            self.laid = self.cursor
            self.cursor = self.options[0]

    def hover(self, card: Card) -> bool:
        moved = card in self.options and card != self.cursor
        if moved:
            self.cursor = card
        return moved

    def click(self, card: Card) -> None:
        """A click on the chosen card confirms it, and so does one on a card that it would take."""
        super().click(card)
        if card == self.cursor:
            return self.confirm()
        if self.laid is None and card in matching(self.cursor, self.view.table):
            chosen = Play(self.cursor, card)
            return self.choose(chosen if chosen in self.view.legal else Play(self.cursor))
        if card in self._playable and card != self.laid:
            self.go_back()
        self.hover(card)

    def suggest(self, choice: Choice) -> None:
        self.laid, self.cursor = self._position_of(choice)

    def points_at(self, choice: Choice) -> bool:
        return (self.laid, self.cursor) == self._position_of(choice)

    def _position_of(self, choice: Choice) -> tuple[Card | None, Card]:
        if isinstance(choice, Play) and choice.capture is not None:
            return choice.card, choice.capture
        assert isinstance(choice, Play | Take)
        return self.view.drawn, choice.card

    @property
    def marks(self) -> Marks:
        view = self.view
        if self.laid is None:
            barred = set(view.hand) - set(self._playable)
            return Marks(self.cursor, matching(self.cursor, view.table), dimmed=barred)
        others = {*view.hand, *view.table} - {self.laid, *self.options}
        return Marks(self.laid if self.can_go_back else None, self.options, self.cursor, others)

    def paint(self, canvas: Canvas, layout: Layout, opponent: str) -> None:
        if self.hint:
            return canvas.flow(layout.words, self.hint)
        if self.laid is None:
            lead = _("Your turn")
            words = coloured(preview(self.cursor, matching(self.cursor, self.view.table)))
            if len(self._playable) < len(self.view.hand):
                lead = pgettext("in place of Your turn, in 12 cells", "Must capture")
        else:
            lead, words = _("Choose"), coloured(take_question(self.laid, self.cursor))
        canvas.centre(layout.prompt, Text.assemble((f" {lead} ", theme.CHOSEN), " ", words))
