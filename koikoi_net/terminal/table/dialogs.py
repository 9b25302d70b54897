"""The sheets that interrupt play, and wait to be answered or read."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from koikoi_net.language import _, pgettext
from koikoi_net.link.people import Opponent
from koikoi_net.terminal.board import manual
from koikoi_net.terminal.board.viewer import Viewer
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.question import QUESTION_WIDTH, Answer, Question
from koikoi_net.terminal.widgets.sheet import Block, Button, Sheet
from koikoi_net.wording import opponent as wording
from koikoi_net.wording.lesson import lesson_title
from koikoi_net.wording.table import resignation


def lesson(viewer: Viewer) -> Sheet:
    # Translators: after the word Enter, in at most 70 cells.
    words = _("or any key to begin. In play, ? gives help and t gives text cards.")
    buttons = [Button("enter", words, viewer.close)]
    return Sheet(lesson_title(), manual.lesson(), buttons, any_key=viewer.close)


def new_key(viewer: Viewer, opponent: Opponent, leave: Callable[[], None]) -> Sheet:
    blocks: list[Block] = [Text(wording.who(opponent), theme.DANGER), manual.BLANK]
    blocks += map(Text, wording.how_to_settle(opponent))
    answers = [Answer(_("Play anyway"), viewer.close), Answer(_("Quit"), leave)]
    return Question(_("Is this who you think?"), blocks, answers, chosen=None, style=theme.ALARM)


def absence(viewer: Viewer, news: str) -> Sheet:
    buttons = [
        Button("enter", pgettext("key", "wait"), viewer.close, also=("escape",)),
        Button("q", pgettext("key", "quit"), viewer.quit),
    ]
    return Sheet(_("Your friend has left"), [Text(news)], buttons, QUESTION_WIDTH)


def resign(viewer: Viewer, decide: Callable[[bool], None], *, held: bool) -> Sheet:
    def answer(resigning: bool) -> None:
        decide(resigning)
        viewer.close()

    title, words, no, yes = resignation(held=held)
    answers = [Answer(no, partial(answer, False)), Answer(yes, partial(answer, True))]
    return Question(title, [Text(words)], answers, chosen=0, style=theme.ALARM)
