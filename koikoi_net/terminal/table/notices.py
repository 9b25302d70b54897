"""Messages about the link, and the sheet on which they are read."""

from functools import partial
from typing import NamedTuple

from rich.text import Text

from koikoi_net.language import _, pgettext
from koikoi_net.terminal.board import manual
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.sheet import Block, Button, Sheet

_KEPT = 20


class Notice(NamedTuple):
    text: str
    command: str = ""  # to copy


class Notices:
    """A notice that holds a command opens at once. Any other waits in the header to be read."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._notices: list[Notice] = []  # the latest first
        self._unread = False
        self._sheet: Sheet | None = None

    @property
    def headline(self) -> Text | None:
        if not self._unread:
            return None
        return Text.assemble((" m ", theme.CHOSEN), " ", " ".join(self._notices[0].text.split()))

    def add(self, notice: Notice) -> None:
        if self._notices[:1] == [notice]:
            return
        self._notices = [notice, *(other for other in self._notices if other != notice)][:_KEPT]
        self._unread = True
        if notice.command:
            self.open()

    def link_is_back(self) -> None:
        """What was said about a missing friend is now out of date."""
        self._unread = False
        if self._sheet:
            self._viewer.close(self._sheet)

    def open(self, *, copied: bool = False) -> None:
        viewer, self._unread = self._viewer, False
        blocks: list[Block] = []
        for text, command in self._notices or [Notice(_("No messages."))]:
            blocks.append(Text(text))
            if command:  # It stands alone, so that selecting its line selects nothing else.
                blocks.append(Text(command, theme.GOLD))
            blocks.append(manual.BLANK)
        if copied:
            blocks.append(Text(_("Copied, if this terminal lets programs copy."), theme.MUTED))
        advice = _("To select text with the mouse, hold Shift (on a Mac, Fn or Option).")
        blocks.append(Text(advice, theme.MUTED))
        back = _("back to the table; m opens this again")
        buttons = [Button("enter", back, viewer.close, also=("escape",))]
        if found := next((notice.command for notice in self._notices if notice.command), None):
            copy = partial(self._copy, found)
            buttons.append(Button("c", pgettext("key", "copy the command"), copy))
        viewer.sheets = [sheet for sheet in viewer.sheets if sheet is not self._sheet]
        self._sheet = Sheet(_("Messages"), blocks, buttons)
        viewer.sheets.append(self._sheet)

    def _copy(self, command: str) -> None:
        self._viewer.window.copy_to_clipboard(command)
        self.open(copied=True)
