"""What play, replay and review share: the sheets over the table, the help, and the input."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from rich.text import Text

from koikoi_net.game.cards import Card
from koikoi_net.game.choices import Choice
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.board import manual, reports
from koikoi_net.terminal.board.decider import Decider
from koikoi_net.terminal.board.layout import MIN_HEIGHT, MIN_WIDTH, NAME_WIDTH
from koikoi_net.terminal.board.picker import Picker
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.board.talk import CHAT_KEY, Talk
from koikoi_net.terminal.board.turn import Turn
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, Target, shortened, wrapped
from koikoi_net.terminal.widgets.glyphs import is_unicode
from koikoi_net.terminal.widgets.keyboard import PASTED_ENTER, Typing, folded
from koikoi_net.terminal.widgets.question import Answer, Question
from koikoi_net.terminal.widgets.sheet import PAGE_WIDTH, Block, Button, Sheet, push
from koikoi_net.wording.match import Names

T = TypeVar("T")


class Window(Protocol):
    """What a viewer needs from the terminal."""

    viewer: "Viewer"  # the one that is shown
    pictures: bool
    encoding: str
    last_input: float  # by the monotonic clock

    def show(self, viewer: "Viewer") -> None: ...

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        """Do this after a while, in place of whatever was waiting."""

    def think(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do the work while the screen goes on answering keys."""

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def exit(self) -> None: ...


class Page(NamedTuple):
    title: str
    blocks: Callable[[], list[Block]]


class Viewer(ABC):
    window: Window
    scene: Scene

    def __init__(self, names: Names, near: int, talk: Talk | None = None) -> None:
        self.short_names = _told_apart(names)
        self.names = self.short_names if names[0] == names[1] else names
        self.near = near  # the seat at the bottom of the screen
        self.sheets: list[Sheet] = []  # the last is on top, and has the keys
        self.talk = talk
        self.turn: Turn | None = None  # while the reader is choosing
        self._typing = Typing()
        self._opened_by_letter: Sheet | None = None
        self._ignored_words = False
        self._fits = True

    @abstractmethod
    def paint_table(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def buttons(self) -> list[Button]:
        """The keys that work while no sheet is open."""

    @abstractmethod
    def keys(self) -> Sequence[tuple[str, str]]:
        """For the page of help."""

    @abstractmethod
    def quit(self) -> None:
        """For the letter `q`, so it must ask before it ends anything."""

    @abstractmethod
    def interrupt(self) -> None: ...

    def advance(self) -> None:  # noqa: B027 (optional)
        """Called once the viewer is shown, and whenever the last sheet is closed."""

    def begin_turn(self, view: View, choose: Callable[[Choice], None]) -> None:
        self.turn = (Decider if view.asked is Phase.DECIDE else Picker)(view, choose)

    def hover(self, card: Card) -> bool:
        """Whether that changed anything."""
        return self.turn is not None and self.turn.hover(card)

    @property
    def _open_talk(self) -> Talk | None:
        return self.talk if self.talk and self.talk.is_open and self._fits else None

    def paint(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, theme.FELT)
        canvas.stand_ins = None if self.window.pictures else self.window.encoding
        self._fits = width >= MIN_WIDTH and height >= MIN_HEIGHT
        if self._fits:
            self.paint_table(canvas)
        else:
            _paint_too_small(canvas)
        if self.sheets and (self._fits or self.sheets[-1].urgent):
            # The top line has the chat and the link, so only whole pages cover it.
            top = int(self._fits and self.sheets[-1].width != PAGE_WIDTH)
            self.sheets[-1].paint(canvas, Box(0, top, width, height - top), self.window.pictures)
        if self._open_talk:
            self._open_talk.paint(canvas, self.short_names)
        elif self._ignored_words and self._fits:
            self._paint_reminder(canvas)
        return canvas

    def press(self, key: str, typed_at: float) -> None:
        if key == "ctrl+c":
            return self.interrupt()
        if self._open_talk:
            if key == "enter":  # which may close the chat, and be followed by another
                self._typing.word_ended(typed_at)
            return self._open_talk.press(key)
        if key == PASTED_ENTER:
            if not (self._opened_by_letter and self._opened_by_letter.urgent):
                self._typing.word_ended(typed_at)
                return self._ignore_word()
            key = "enter"  # after `q`
        key, before = folded(key), list(self.sheets)
        if not self._typing.admits(key, typed_at):
            return self._ignore_word()
        self._ignored_words, self._opened_by_letter = False, None
        if self.act(key):
            if len(key) == 1 and self.sheets and self.sheets[-1] not in before:
                self._opened_by_letter = self.sheets[-1]
        elif self._typing.meant_nothing(key):
            self._ignore_word()

    def paste(self, text: str) -> None:
        if self._open_talk:
            self._open_talk.paste(text)
        else:
            self._typing.pasted()
            self._ignore_word()

    def click(self, target: Target | None) -> None:
        self._typing.reset()
        self._ignored_words, self._opened_by_letter = False, None
        if isinstance(target, str):
            if not (self._open_talk and self._open_talk.click(target)):
                self.act(target)
        elif target is not None and self.turn:
            self.turn.click(target)
        elif self.sheets and self.sheets[-1].any_key:
            self.act("click")

    def act(self, key: str) -> bool:
        """Whether the key means anything here."""
        sheet = self.sheets[-1] if self.sheets else None
        shared = self._shared_buttons()
        if not self._fits and not (sheet and sheet.urgent):
            # Nothing may be decided unseen.
            return key == "q" and push(key, shared)
        if sheet is None:
            return push(key, [*self.buttons(), *shared])
        if push(key, [*sheet.buttons, *sheet.tabs]) or sheet.scroll(key):
            return True
        if key in ("q", "t", CHAT_KEY) and not sheet.urgent and push(key, shared):
            return True
        if sheet.any_key:
            sheet.any_key()
        return sheet.any_key is not None

    def _ignore_word(self) -> None:
        self._ignored_words = True
        if self._opened_by_letter:
            self.close(self._opened_by_letter)
            self._opened_by_letter = None
        for sheet in self.sheets:
            sheet.disarm()
        if self.turn:
            self.turn.disarm()

    def _paint_reminder(self, canvas: Canvas) -> None:
        words = _("Words do nothing here. Press ? for help.")
        if self.talk and self.talk.available:
            words = _("Words do nothing here. To chat, press {key} first.").format(key=CHAT_KEY)
        canvas.fill(box := Box(0, 0, canvas.width, 1), theme.CHOSEN)
        canvas.centre(box, Text(words))

    def ask_to_leave(self, title: str, words: str, leave: Callable[[], None]) -> None:
        answers = [Answer(_("Stay"), self.close), Answer(_("Quit"), leave)]
        self.sheets.append(Question(title, [Text(words)], answers, chosen=1, urgent=True))

    def close(self, sheet: Sheet | None = None) -> None:
        """Take away this sheet if it is still open. The default is the top one."""
        closed = sheet or self.sheets[-1]
        self.sheets = [other for other in self.sheets if other is not closed]
        if not self.sheets:
            self.advance()

    def swap(self, old: Sheet | None, new: Sheet) -> Sheet:
        """Bring a sheet up to date, if it is still open."""
        self.sheets = [new if sheet is old else sheet for sheet in self.sheets]
        return new

    def pages(self) -> dict[str, Page]:
        scene, rules, short = self.scene, self.scene.match.rules, self.short_names
        piles = partial(reports.piles_page, scene, self.names, self.near)
        yaku = partial(manual.yaku_page, rules, scene.round.number)
        # Translators: the tabs of the help. All nine share 60 cells.
        return {
            "score": Page(pgettext("tab", "Score"), partial(reports.score_page, scene, short)),
            "piles": Page(pgettext("tab", "Piles"), piles),
            "moves": Page(pgettext("tab", "Moves"), partial(reports.moves_page, scene, short)),
            "yaku": Page(pgettext("tab", "Yaku"), yaku),
            "cards": Page(pgettext("tab", "Cards"), manual.deck_page),
            "rules": Page(pgettext("tab", "Rules"), partial(manual.rules_page, rules)),
            "lesson": Page(pgettext("tab", "Lesson"), manual.lesson),
            "keys": Page(pgettext("tab", "Keys"), lambda: manual.keys_page(self.keys())),
        }

    def open_page(self, id: str) -> None:
        pages = self.pages()
        ids, place = list(pages), list(pages).index(id)
        before, after = (partial(self.open_page, ids[(place + s) % len(ids)]) for s in (-1, 1))
        buttons = [
            Button("escape", pgettext("key", "back"), self.close, also=("enter", "q", "?", "p")),
            Button("left", "", before, paired=True, also=("shift+tab",)),
            Button("right", pgettext("key", "other pages"), after, also=("tab",)),
        ]
        tabs = [Button(f"page {to}", pages[to].title, partial(self.open_page, to)) for to in ids]
        if self.sheets and self.sheets[-1].tabs:
            self.sheets.pop()
        self.sheets.append(Sheet("", pages[id].blocks(), buttons, tabs=tabs, tab=place))

    def page_buttons(self) -> list[Button]:
        # Translators: a bar of 80 cells holds up to eight keys, so each has about 6 cells.
        return [
            Button("?", pgettext("key", "help"), partial(self.open_page, "yaku"), also=("f1",)),
            Button("tab", pgettext("key", "score"), partial(self.open_page, "score")),
        ]

    def chat_buttons(self) -> list[Button]:
        if not (self.talk and self.talk.available):
            return []
        return [Button(CHAT_KEY, pgettext("key", "chat"), self.talk.open)]

    def card_buttons(self) -> list[Button]:
        if not is_unicode(self.window.encoding):
            return []
        other = pgettext("key", "text") if self.window.pictures else pgettext("key", "pictures")
        return [Button("t", other, self._switch_cards)]

    def _shared_buttons(self) -> list[Button]:
        return [
            *self.page_buttons(),
            *self.chat_buttons(),
            *self.card_buttons(),
            Button("p", "", partial(self.open_page, "piles")),
            Button("q", "", self.quit),
        ]

    def _switch_cards(self) -> None:
        self.window.pictures = not self.window.pictures


def _told_apart(names: Names) -> Names:
    """Names short enough for a sentence. Two may differ only in the part that is cut."""
    first, second = (shortened(name, NAME_WIDTH) for name in names)
    if first == second:
        stem = shortened(first, NAME_WIDTH - 2)
        return f"{stem} 1", f"{stem} 2"
    return first, second


def _paint_too_small(canvas: Canvas) -> None:
    words = _(
        "This terminal is too small: {size}. The table needs {needed}. "
        "Enlarge it, or quit with q and use --plain."
    ).format(size=f"{canvas.width}x{canvas.height}", needed=f"{MIN_WIDTH}x{MIN_HEIGHT}")
    lines = wrapped(Text(words), canvas.width)
    for y, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
        canvas.centre(Box(0, y, canvas.width, 1), line)
