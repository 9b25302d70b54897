"""The end of a match at the table: the result, the rematch and the way into the review."""

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from koikoi_net.language import _, pgettext
from koikoi_net.link.people import Opponent
from koikoi_net.play.frontend import Ending
from koikoi_net.protocol.snapshots import snapshots_of_log
from koikoi_net.storage.home import Home
from koikoi_net.terminal.board import reports
from koikoi_net.terminal.board.manual import BLANK
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.sheet import Block, Button, Sheet
from koikoi_net.wording import opponent as wording
from koikoi_net.wording.match import outcome
from koikoi_net.wording.next_step import next_practice
from koikoi_net.wording.table import result_title

if TYPE_CHECKING:
    from koikoi_net.terminal.replay.reviewing import Reviewing

# No letter, since a rematch cannot be taken back; and not Enter, which has just closed a score.
REMATCH_KEY = "+"
_WIDTH = 76


class Finale:
    def __init__(self, table: Viewer, ending: Ending) -> None:
        self.asked = False  # for a rematch, by the key
        self.next: Viewer | None = None  # a match that has begun without being asked for here
        self._table, self._ending = table, ending
        self._shown = False
        self._sheet: Sheet | None = None
        self._replay: Reviewing | None = None

    @property
    def news(self) -> Text | None:
        rematch, table = self._ending.rematch, self._table
        if rematch is None or self._ending.opponent is None:
            return None
        words = wording.rematch_news(rematch.wishes, table.short_names[1 - table.near])
        return Text(f" {words} ", theme.CHOSEN) if words else None

    @property
    def opponent(self) -> Opponent | None:
        """Once the result is shown, with this match in the record."""
        return self._ending.opponent if self._shown else None

    def open(self) -> None:
        self._sheet, self._shown = self._made(), True
        self._table.sheets.append(self._sheet)

    def refresh(self) -> None:
        self._sheet = self._table.swap(self._sheet, self._made())

    def _made(self) -> Sheet:
        title = result_title(self._ending.log.match.winner, self._table.near, self._table.names)
        return Sheet(title, self._blocks(), self._buttons(), _WIDTH)

    def _blocks(self) -> list[Block]:
        ending, table = self._ending, self._table
        blocks: list[Block] = [Text(outcome(ending.log.match, table.names), theme.STRONG)]
        if ending.opponent:
            lines = [wording.record(ending.opponent), _("Every shuffle and card was checked.")]
        else:
            lines = [next_practice(ending.log.match, table.near, ending.level)]
        blocks += map(Text, filter(None, lines))
        if self.news:
            blocks += [BLANK, self.news]
        if ending.log.match.results:
            blocks += [BLANK, *reports.score_page(table.scene, table.short_names)]
        return blocks

    def _buttons(self) -> list[Button]:
        table, rematch = self._table, self._ending.rematch
        buttons = []
        if self.next:
            onward = partial(table.window.show, self.next)
            buttons.append(Button("enter", pgettext("key", "next match"), onward))
        elif rematch and rematch.wishes.possible and not rematch.wishes.ours:
            again = pgettext("key", "rematch")
            if self._ending.opponent is None:
                again = pgettext("key", "play again")
            # The second is the same key without Shift, on many keyboards.
            buttons.append(Button(REMATCH_KEY, again, self._ask, also=("=",)))
        if self._ending.log.match.results:
            buttons.append(Button("r", pgettext("key", "review"), self._review))
        return [
            *buttons,
            *table.chat_buttons(),
            *table.page_buttons()[:1],
            Button("q", pgettext("key", "quit"), table.quit, also=("enter", "escape")),
            *(button._replace(label="") for button in table.page_buttons()),
        ]

    def _ask(self) -> None:
        assert self._ending.rematch
        self.asked = True
        self._ending.rematch.ask()
        self.refresh()

    def _review(self) -> None:
        from koikoi_net.storage.reviews import review_of  # late, for the first screen
        from koikoi_net.terminal.replay.reviewing import Reviewing

        table, log = self._table, self._ending.log
        if self._replay is None:
            shown = snapshots_of_log(log), table.names, outcome(log.match, table.names), ()
            self._replay = Reviewing(
                log.record(), *shown, partial(review_of, Home.locate(), log), table.near
            )
            self._replay.belong_to(table, lambda: self.news)
        table.window.show(self._replay)
        self._replay.open_summary()
