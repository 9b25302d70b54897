"""Choosing between a stop and koi-koi. Neither is chosen at first, and a letter only points."""

from functools import partial

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.game.choices import KOIKOI, STOP, Choice
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.board.layout import Layout
from koikoi_net.terminal.board.turn import Turn
from koikoi_net.terminal.lines import padded
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Canvas, wrapped
from koikoi_net.terminal.widgets.sheet import Button
from koikoi_net.wording.table import holdings
from koikoi_net.wording.turn import call_offer, call_risk, stop_offer


class Decider(Turn):
    cursor: Choice | None = None

    def own_buttons(self) -> list[Button]:
        confirm = pgettext("key", "confirm") if self.cursor else ""
        return [
            Button("up", "", partial(self.suggest, STOP), paired=True, also=("s",)),
            Button("down", pgettext("key", "choose"), partial(self.suggest, KOIKOI), also=("k",)),
            Button("enter", confirm, self._confirm),
            Button("escape", "", self.disarm),
            Button("click stop", "", partial(self.choose, STOP)),
            Button("click koi-koi", "", partial(self.choose, KOIKOI)),
        ]

    def _confirm(self) -> None:
        if self.cursor:
            self.choose(self.cursor)

    def disarm(self) -> None:
        super().disarm()
        self.cursor = None

    def suggest(self, choice: Choice) -> None:
        self.cursor = choice

    def points_at(self, choice: Choice) -> bool:
        return self.cursor == choice

    def paint(self, canvas: Canvas, layout: Layout, opponent: str) -> None:
        """A hint takes the place of the yaku and of the risk."""
        box, hint = layout.band, self.hint
        canvas.fill(box, theme.BAR)
        canvas.targets.append((box, "none"))
        # Translators: two buttons, of at most 8 cells each.
        labels = _("Stop"), _("Koi-koi")
        width = max(map(cell_len, labels)) + 2
        above = [Text(holdings(self.view), theme.GOLD)]
        if hint:
            above = [*wrapped(hint, box.width - 2), Text()][:2]
        for y, line in enumerate(above, box.y):
            canvas.write(box.x + 1, y, line, box.width - 2)
        y = box.y + len(above)
        for choice, key, target, label, offer in (
            (STOP, "s", "click stop", labels[0], stop_offer(self.view)),
            (KOIKOI, "k", "click koi-koi", labels[1], call_offer(self.view)),
        ):
            chosen = choice == self.cursor
            line = Text.assemble(
                (">" if chosen else " ", theme.GOLD),
                (f" {key} ", theme.CHOSEN if chosen else theme.KEY),
                (padded(f" {label}", width), theme.CHOSEN if chosen else theme.STRONG),
            )
            x = canvas.link(box.x, y, line, target) + 1
            canvas.write(x, y, Text(offer), box.right - x)
            y += 1
        if not hint:
            canvas.write(x, y, Text(call_risk(self.view, opponent)), box.right - x)
