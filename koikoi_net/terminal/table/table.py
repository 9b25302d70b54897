"""The table during a match: it shows what the peer reports, and returns the player's choices."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from rich.text import Text

from koikoi_net.game.choices import Choice, Resign
from koikoi_net.game.events import RoundEnded
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View
from koikoi_net.language import _, pgettext
from koikoi_net.link.news import LinkState
from koikoi_net.play.frontend import Ending, Opening
from koikoi_net.terminal.board import phrases, reports
from koikoi_net.terminal.board.board import COVERED, Board, Marks
from koikoi_net.terminal.board.layout import lay_out
from koikoi_net.terminal.board.pacing import Backlog, pause
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.talk import CHAT_KEY, Talk
from koikoi_net.terminal.board.viewer import Page, Viewer
from koikoi_net.terminal.table import dialogs, prompts
from koikoi_net.terminal.table.finale import Finale
from koikoi_net.terminal.table.notices import Notice, Notices
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas
from koikoi_net.terminal.widgets.sheet import Button, Sheet, paint_buttons
from koikoi_net.transport.routes import Path
from koikoi_net.wording import opponent as wording
from koikoi_net.wording.names import names_at_table
from koikoi_net.wording.table import waiting

# After this many seconds without a key, the player is probably looking elsewhere.
LONG_WAIT = 15.0
# How long a score stays up when a bot has this seat, and nobody need be watching.
_UNATTENDED_SCORE = 4.0


class Table(Viewer):
    def __init__(
        self,
        opening: Opening,
        view: View,
        leave: Callable[[bool], None],  # told whether it was by Ctrl-C
        talk: Talk | None,
        *,
        hints: bool,
        lesson: bool,
    ) -> None:
        names = names_at_table(opening.header, opening.seat, opening.opponent)
        super().__init__(names, opening.seat, talk)
        self.scene = Scene.of(view)
        self.link: LinkState | None = None if hints else LinkState.BACK
        self._path: Path | None = None
        self._opening, self._leave, self._hints = opening, leave, hints
        self._backlog = Backlog(view)
        self._pausing = False
        self._answer: Callable[[Choice], None] | None = None  # while a choice is wanted
        self._has_played = self._was_asked = False  # a seat that plays unasked is a bot's
        self._resigning = False
        self._finale: Finale | None = None
        self._absence: Sheet | None = None
        self._notices = Notices(self)
        if lesson:
            self.sheets.append(dialogs.lesson(self))
        opponent = opening.opponent
        if opponent and wording.is_doubtful(opponent) and not opening.is_rematch:
            self.sheets.append(dialogs.new_key(self, opponent, partial(leave, False)))

    def show(self, view: View) -> None:
        self._backlog.add(view)
        self._has_played |= view.round.phase is Phase.DRAW and view.round.mover == self.near
        self.advance()

    def ask(self, view: View, answer: Callable[[Choice], None]) -> None:
        self._was_asked = True
        self._answer = answer
        if self._resigning:
            self._choose(Resign())
        elif monotonic() - self.window.last_input > LONG_WAIT:
            self.window.bell()
        self.show(view)

    def withdraw(self) -> None:
        """The choice is made, or is no longer wanted."""
        self._answer = self.turn = None

    def set_link(self, state: LinkState) -> None:
        self.link = state
        if state == LinkState.BACK:
            self._notices.link_is_back()
        if self._absence:
            self.close(self._absence)
        self._absence = (
            dialogs.absence(self, self._link_news()) if state == LinkState.LEFT else None
        )
        if self._absence:
            self.sheets.append(self._absence)

    def set_path(self, path: Path) -> None:
        self._path = path

    def notice(self, text: str, command: str = "") -> None:
        self._notices.add(Notice(text, command))

    def finish(self, ending: Ending) -> None:
        self._finale = Finale(self, ending)
        self._notices.link_is_back()
        self.advance()

    def hear_of_rematch(self) -> None:
        if self._finale:
            self._finale.refresh()

    def hand_over(self, table: "Table") -> None:
        """The next match has begun. Unless it was asked for here, this one is watched out first."""
        assert self._finale
        table.window, table._path = self.window, self._path
        if self.talk:  # The top line is wanted for the new record.
            self.talk.mark_read()
        if self._finale.asked or self._unattended:
            self.window.show(table)
        else:
            self._finale.next = table
            self._finale.refresh()

    @property
    def over(self) -> bool:
        return self._backlog.latest.match.over

    @property
    def _unattended(self) -> bool:
        return self._has_played and not self._was_asked

    def advance(self) -> None:
        if self._pausing or self.sheets or self.window.viewer is not self:
            return
        self.scene = self._backlog.next()
        event = self.scene.event
        if isinstance(event, RoundEnded):
            self._show_score(event)
        elif event is not None:
            self._pausing = True
            self.window.later(pause(self.scene, self.near), self._hurry)
        elif self._finale:
            self._finale.open()
        elif self._answer and self._backlog.latest.asked and self.turn is None:
            self.begin_turn(self._backlog.latest, self._choose)

    def _hurry(self) -> None:
        self._pausing = False
        self.advance()

    def _show_score(self, result: RoundEnded) -> None:
        sheet = reports.round_sheet(self.scene, result, self.short_names)
        close = partial(self.close, sheet)
        onward = pgettext("key", "next round")
        if self.scene.match.over:
            onward = pgettext("key", "see the result")
        sheet.buttons = [Button("enter", onward, close), *self.page_buttons()]
        self.sheets.append(sheet)
        if self._unattended:
            self.window.later(_UNATTENDED_SCORE, close)

    def keys(self) -> list[tuple[str, str]]:
        return prompts.table_keys()

    def buttons(self) -> list[Button]:
        buttons = self.turn.buttons() if self.turn else []
        if self.turn and self._hints:
            hint = partial(self.turn.ask_for_hint, self.window.think)
            buttons.append(Button("h", pgettext("key", "hint"), hint))
        if self._pausing:
            buttons.append(Button("space", pgettext("key", "hurry"), self._hurry))
        buttons += [*self.chat_buttons(), *self.page_buttons()]
        buttons.append(Button("q", pgettext("key", "quit"), self.quit))
        if not self.over:
            buttons.append(Button("r", pgettext("key", "resign"), self._offer_resignation))
        return [*buttons, *self.card_buttons(), Button("m", "", self._notices.open)]

    def _choose(self, choice: Choice) -> None:
        if answer := self._answer:
            self.withdraw()
            answer(choice)

    def _offer_resignation(self) -> None:
        def decide(resigning: bool) -> None:
            self._resigning = resigning
            if resigning:
                self._choose(Resign())

        self.sheets.append(dialogs.resign(self, decide, held=self._answer is None))

    def quit(self) -> None:
        title = _("Quit for now?")
        words = _(
            "Nobody loses. The match is saved, and koikoi resume goes on with the same cards."
        )
        if self.over:
            title, words = _("Leave the table?"), _("The match is over, and its log is saved.")
        self.ask_to_leave(title, words, partial(self._leave, False))

    def interrupt(self) -> None:
        self._leave(True)

    def pages(self) -> dict[str, Page]:
        pages = super().pages()
        title, score = pages["score"]
        return pages | {"score": Page(title, lambda: [*prompts.players(self._opening), *score()])}

    def paint_table(self, canvas: Canvas) -> None:
        layout = lay_out(canvas.width, canvas.height, len(self.scene.table), replay=False)
        turn, opponent = self.turn, self.short_names[1 - self.near]
        board = Board(canvas, layout, self.scene, self.near, self.window.pictures)
        marks = COVERED if self.sheets else turn.marks if turn else Marks()
        hinting = turn is not None and turn.hint is not None
        board.paint(marks, self.names, [] if hinting else self._story(layout.story))
        self._paint_headline(canvas, board.header(prompts.link_badge(self.link, self._path)))
        if self.sheets:
            return
        if turn:
            turn.paint(canvas, layout, opponent)
        else:
            canvas.centre(layout.prompt, self._prompt(opponent))
        paint_buttons(canvas, layout.keys, self.buttons())

    def _paint_headline(self, canvas: Canvas, box: Box) -> None:
        said = self.talk.headline(self.short_names) if self.talk else None
        # The new record waits for the result to be shown, or it would give that away.
        opponent = (self._finale and self._finale.opponent) or self._opening.opponent
        who = prompts.opponent_line(opponent, box.width) if opponent else Text()
        for line, key in ((self._notices.headline, "m"), (said, CHAT_KEY), (who, "tab")):
            if line:
                canvas.write(box.x, box.y, line, box.width)
                return canvas.targets.append((box, key))

    def _story(self, box: Box) -> list[Text]:
        opponent = self._opening.opponent
        if opponent and self.scene.match.number <= 1 and not self.scene.turns:
            return prompts.introduction(opponent, box)
        return phrases.story(self.scene, self.short_names, self.near)

    def _link_news(self) -> str:
        assert self.link
        return wording.link_news(
            self.link, self.short_names[1 - self.near], self._opening.header.id
        )

    def _prompt(self, opponent: str) -> Text:
        if self.scene.event:
            return phrases.announcement(self.scene, self.short_names)
        if self._resigning and not self.over:
            words = _("You will resign when your turn comes. Press r to think again.")
            return Text(words, theme.DANGER)
        if self.link in (LinkState.LOST, LinkState.WAITING):
            return Text(
                self._link_news(), theme.DANGER if self.link == LinkState.LOST else theme.GOLD
            )
        if self.link == LinkState.LEFT:
            words = _("{name} has left. Wait for them, or quit with q and go on later.")
            return Text(words.format(name=opponent), theme.GOLD)
        return Text(waiting(self._backlog.latest, opponent), theme.MUTED)
