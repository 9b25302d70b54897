"""Painting one card: its picture or its words, and the label that gives its month and kind."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from koikoi_net.game.cards import CHAFF, PICTURED, Card, kind, month
from koikoi_net.language import per_language
from koikoi_net.terminal.art.render import CardSize, card_rows
from koikoi_net.terminal.lines import centred
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas, Cell
from koikoi_net.terminal.wrapping import wrapped
from koikoi_net.wording.cards import flower, kind_name, motif
from koikoi_net.wording.manual import month_heading

# Two columns of a card are enough to count it by.
_NARROWEST_PITCH = 3


class Face(NamedTuple):
    """How cards are shown. A `width` under the size's own trims the sides, to fit more in."""

    size: CardSize
    pictures: bool
    width: int

    @classmethod
    def whole(cls, size: CardSize, pictures: bool) -> "Face":
        return cls(size, pictures, size.columns)

    @property
    def height(self) -> int:
        """With the label."""
        return self.size.rows + 1

    def squeezed(self, count: int, room: int) -> "Face":
        """Narrow enough for this many to stand in `room` columns, one column apart."""
        pitch = max((room + 1) // max(count, 1), _NARROWEST_PITCH)
        return self._replace(width=min(self.width, pitch - 1))


def paint_card(
    canvas: Canvas, x: int, y: int, card: Card | None, face: Face, *, dim: bool = False
) -> Box:
    """Paint a card, or a back for None, with its label beneath."""
    for down, row in enumerate(_cells(card, face, dim)):
        canvas.put(x, y + down, row)
    if card is not None:
        # A text card gives its month itself.
        words = Text(centred(kind_name(kind(card)), face.width), theme.of_card(card))
        canvas.write(x, y + face.size.rows, label(card, face.width) if face.pictures else words)
    return Box(x, y, face.width, face.height)


def paint_row(canvas: Canvas, box: Box, cards: Sequence[Card | None], face: Face) -> None:
    """Paint cards side by side, narrowed as far as they must be."""
    face = face.squeezed(len(cards), box.width)
    for place, card in enumerate(cards[: (box.width + 1) // (face.width + 1)]):
        x = box.x + place * (face.width + 1)
        if box.height >= face.height:
            paint_card(canvas, x, box.y, card, face)
            continue
        for down, row in enumerate(_cells(card, face, False)[: box.height]):
            canvas.put(x, box.y + down, row)


@per_language
def label(card: Card, width: int) -> Text:
    """`8 bright`. The month has a ground of its own, since `12bright` leaves no room for a gap."""
    number, word = str(month(card)), kind_name(kind(card))
    if width >= CardSize.LARGE.columns:
        number = f" {number} "
    elif width < CardSize.SMALL.columns:
        word = set_cell_size(word, 3 if word.isascii() else 4).rstrip()  # or two wide characters
    gap = " " if len(number) + cell_len(word) < width or len(number) == 1 else ""
    text = Text.assemble((number, theme.MONTH), (gap + word, theme.of_card(card)))
    text.truncate(width)
    return text


def is_plain_chaff(card: Card) -> bool:
    return card in CHAFF and card not in PICTURED


def named(card: Card) -> Text:
    """`8 moon`, for a sentence. The month looks as it does on a label, and not like a count."""
    return Text.assemble((f" {month(card)} ", theme.MONTH), " ", motif_of(card))


def motif_of(card: Card) -> Text:
    return Text(motif(card), theme.of_card(card))


@per_language
def _cells(card: Card | None, face: Face, dim: bool) -> list[list[Cell]]:
    if not face.pictures:
        return _in_words(card, face, dim)
    left = (face.size.columns - face.width + 1) // 2
    return [
        [(cell.text, cell.style or theme.PLAIN) for cell in row[left : left + face.width]]
        for row in card_rows(card, face.size, dim=dim)
    ]


def _in_words(card: Card | None, face: Face, dim: bool) -> list[list[Cell]]:
    """No block characters, for terminals that misalign them."""
    rows, width = face.size.rows, face.width
    if card is None:
        return [[("/", theme.CARD_BACK)] * width] * rows
    margin = int(face.size is CardSize.LARGE and width == face.size.columns)
    room, heading = width - 2 * margin, month_heading(card)
    top = [heading if cell_len(heading) <= room else str(month(card)), *_broken(flower(card), room)]
    bottom = [] if is_plain_chaff(card) else _broken(motif(card), room)
    paper = theme.DIM_PAPER if dim else theme.PAPER
    canvas = Canvas(width, rows, paper)
    for down, line in (*enumerate(top), *enumerate(bottom, rows - len(bottom))):
        style = theme.PLAIN if 0 < down < len(top) else theme.BOLD
        canvas.write(margin, down, Text(set_cell_size(line, room), style))
    return canvas.rows


def _broken(words: str, room: int) -> list[str]:
    """At most two lines. One word that is too wide is parted in the middle."""
    lines = wrapped(words, room)
    if len(lines) == 1 and cell_len(words) > room:
        middle = (len(words) + 1) // 2
        return [words[:middle] + "-", words[middle:]]
    return lines[:2]
