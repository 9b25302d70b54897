"""A sheet laid over the table: a question, a score or a page of help. It scrolls if it must."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from koikoi_net.game.cards import Card
from koikoi_net.language import pgettext
from koikoi_net.terminal.art.render import CardSize
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, wrapped
from koikoi_net.terminal.widgets.faces import Face, paint_row

# Lines any longer are tiring to read.
PAGE_WIDTH = 104
_MARGIN = 2
_ARROWS = {"left": " ← ", "right": " → ", "up": " ↑ ", "down": " ↓ "}
_ARROWS_IN_ASCII = {"left": "<- ", "right": " ->", "up": "Up ", "down": "Dn "}


class Button(NamedTuple):
    key: str
    label: str
    action: Callable[[], object]
    paired: bool = False  # shown without a label, since it shares that of the next
    also: Sequence[str] = ()  # other keys, which are not shown


class Pictures(NamedTuple):
    """A row of cards, with any text to its right."""

    cards: Sequence[Card]
    beside: Sequence[Text] = ()
    span: int = 0  # how many cards' room to keep, so that the text of several rows lines up


class Hanging(NamedTuple):
    """Text that wraps in a column of its own, to the right of a lead."""

    lead: Text
    text: Text


Block: TypeAlias = Text | Pictures | Hanging


@dataclass(eq=False)
class Sheet:
    title: str
    blocks: Sequence[Block]
    buttons: Sequence[Button] = ()
    width: int = PAGE_WIDTH
    style: Style = theme.CHOSEN
    tabs: Sequence[Button] = ()  # a sheet with tabs fills the screen
    tab: int = 0  # the one that is open
    any_key: Callable[[], object] | None = None  # for each key that means nothing else
    urgent: bool = False  # shown even in a terminal that is too small for the table
    reserved: int = 0  # rows between the body and the keys
    top: int = 0
    overflows: bool = False
    _window: int = 1
    _bodies: dict[tuple[int, bool], Canvas] = field(default_factory=dict)

    def scroll(self, key: str) -> bool:
        """Whether the key is one that scrolls."""
        page = max(self._window - 1, 1)
        steps = {"up": -1, "down": 1, "wheel_up": -3, "wheel_down": 3}
        steps |= {"pageup": -page, "pagedown": page}
        self.top += steps.get(key, 0)
        return key in steps

    def paint(self, canvas: Canvas, area: Box, pictures: bool) -> Box:
        """Returns the room that it takes."""
        width = min(self.width, area.width)
        body = self._body(max(width - 2 * _MARGIN, 2), pictures)
        wanted = body.height + 4 + self.reserved
        height = area.height if self.tabs else min(wanted, area.height)
        box = Box(
            area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height
        )
        if self.width == PAGE_WIDTH:
            canvas.fill(area, theme.FELT)
        canvas.targets.clear()
        canvas.fill(box, theme.PANEL)
        if self.width != PAGE_WIDTH:
            self._outline(canvas, box, pictures)
        self._heading(canvas, box._replace(height=1))

        padding = int(wanted <= height or bool(self.tabs))
        self._window = max(height - 2 - padding - self.reserved, 0)
        self.top = max(0, min(self.top, body.height - self._window))
        for y, row in enumerate(body.rows[self.top :][: self._window], box.y + 1 + padding):
            canvas.put(box.x + _MARGIN, y, row)
        foot = Box(box.x, box.bottom - 1, width, 1)
        self.overflows = body.height > self._window
        paint_buttons(canvas, foot, self.buttons)
        if self.overflows:
            below = self.top + self._window < body.height
            arrow = key_cap("down" if below else "up", canvas)
            more = Text.assemble(arrow, " ", pgettext("key", "more"), " ")
            x, y = foot.right - more.cell_len, foot.y
            if any(spot.y == y and spot.right > x for spot, _ in canvas.targets):
                x, y, more = foot.right - 2, y - 1, Text(" ↓" if below else " ↑")
            canvas.link(x, y, more, "pagedown" if below else "pageup")
        return box

    def disarm(self) -> None:
        """A word is being typed, so Enter must not be left meaning anything final."""

    def _outline(self, canvas: Canvas, box: Box, pictures: bool) -> None:
        """Set a small sheet apart from the cards around it."""
        left, right, under, left_corner, right_corner = "▐▌▀▝▘" if pictures else "||-++"
        style = theme.FELT + Style(color=self.style.color)
        for y in range(box.y, box.bottom):
            canvas.put(box.x - 1, y, [(left, style)])
            canvas.put(box.right, y, [(right, style)])
        foot = left_corner + under * box.width + right_corner
        canvas.put(box.x - 1, box.bottom, [(edge, style) for edge in foot])

    def _heading(self, canvas: Canvas, box: Box) -> None:
        if not self.tabs:
            canvas.fill(box, self.style)
            canvas.centre(box, Text(self.title, self.style))
            return
        canvas.fill(box, theme.BAR)
        x = box.x + 1
        gap = int(sum(cell_len(tab.label) + 3 for tab in self.tabs) <= box.width)
        for place, tab in enumerate(self.tabs):
            text = Text(f" {tab.label} ", self.style if place == self.tab else theme.PLAIN)
            x = canvas.link(x, box.y, text, tab.key) + gap

    def _body(self, width: int, pictures: bool) -> Canvas:
        if (width, pictures) not in self._bodies:
            face = Face.whole(CardSize.SMALL, pictures)
            self._bodies[width, pictures] = _paint_blocks(self.blocks, width, face)
        return self._bodies[width, pictures]


def key_cap(key: str, canvas: Canvas) -> Text:
    arrows = _ARROWS if canvas.stand_ins is None else _ARROWS_IN_ASCII
    name = "Esc" if key == "escape" else key.title() if key[1:] else key
    return Text(arrows.get(key, f" {name} "), theme.KEY)


def push(key: str, buttons: Sequence[Button]) -> bool:
    """Whether one of them has this key."""
    for button in buttons:
        if key in (button.key, *button.also):
            button.action()
            return True
    return False


def paint_buttons(canvas: Canvas, box: Box, buttons: Sequence[Button]) -> None:
    """A bar of keys that can also be clicked. Unnamed ones, and any with no room, are left out."""
    canvas.fill(box, theme.BAR)
    texts = [
        (button, Text.assemble(key_cap(button.key, canvas), f" {button.label}".rstrip()))
        for button in buttons
        if button.label or button.paired
    ]
    gap = 2 if sum(text.cell_len + 2 for _, text in texts) <= box.width else 1
    x = box.x + gap - 1
    for button, text in texts:
        if x + text.cell_len > box.right:
            break
        x = canvas.link(x, box.y, text, button.key) + (gap if button.label else 0)


def _paint_blocks(blocks: Sequence[Block], width: int, face: Face) -> Canvas:
    lines: list[tuple[int, int, Text]] = []
    rows: list[tuple[Box, Sequence[Card]]] = []
    y = 0
    for block in blocks:
        x, least = 0, 0
        if isinstance(block, Text):
            texts: Sequence[Text] = [block]
        elif isinstance(block, Hanging):
            x, texts = block.lead.cell_len, [block.text]
            lines.append((0, y, block.lead))
        else:
            x = min(width, (block.span or len(block.cards)) * (face.width + 1) + 1)
            rows.append((Box(0, y, x, face.height), block.cards))
            least, texts = face.height, block.beside
        beside = [line for text in texts for line in wrapped(text, width - x)]
        lines += [(x, y + down, line) for down, line in enumerate(beside)]
        y += max(least, len(beside))
    body = Canvas(width, y, theme.PANEL)
    for box, cards in rows:
        paint_row(body, box, cards, face)
    for x, y, line in lines:
        body.write(x, y, line)
    return body
