"""A grid of terminal cells to paint on, which remembers what a click on each place means."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from string import Formatter
from typing import NamedTuple, TypeAlias

from rich.cells import get_character_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text

from koikoi_net.game.cards import Card
from koikoi_net.safe_text import printable
from koikoi_net.terminal.lines import cut
from koikoi_net.terminal.widgets.glyphs import with_stand_ins
from koikoi_net.terminal.wrapping import line_spans

# A wide character is followed by a cell with no text.
Cell: TypeAlias = tuple[str, Style]
# A click stands for a key, or points at a card.
Target: TypeAlias = str | Card

CUT_MARK = "…"
# These join or widen emoji, and terminals disagree on the width of the result.
_UNMEASURABLE = dict.fromkeys([0x200D, 0xFE0F])

_CONSOLE = Console()  # only to resolve the styles of text


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def lines(self) -> list["Box"]:
        """Each row, within a margin."""
        return [Box(self.x + 1, y, self.width - 2, 1) for y in range(self.y, self.bottom)]


class Canvas:
    """Whatever falls outside it is cut off. No text is ever read as markup."""

    def __init__(self, width: int, height: int, style: Style) -> None:
        self.width, self.height = width, height
        self.rows: list[list[Cell]] = [[(" ", style)] * width for _ in range(height)]
        self.targets: list[tuple[Box, Target]] = []
        self.caret: tuple[int, int] | None = None  # where text is being typed
        self.stand_ins: str | None = None  # the terminal's encoding, if they are to be used

    def put(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        start, stop = max(x, 0), min(x + len(cells), self.width)
        if not 0 <= y < self.height or start >= stop:
            return
        row = self.rows[y]
        # Half of a wide character cannot be shown.
        if start and not row[start][0]:
            row[start - 1] = (" ", row[start - 1][1])
        if stop < self.width and not row[stop][0]:
            row[stop] = (" ", row[stop][1])
        row[start:stop] = cells[start - x : stop - x]

    def fill(self, box: Box, style: Style) -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, [(" ", style)] * box.width)

    def write(self, x: int, y: int, text: Text, width: int | None = None) -> int:
        """Write one line on the ground that is there, and return the column after it."""
        room = self.width - x if width is None else min(width, self.width - x)
        if not (0 <= y < self.height and x >= 0 and room > 0):
            return x
        cells = _cells(text.plain, text.style, tuple(text.spans), self.rows[y][x][1])
        if len(cells) > room:
            keep = room - 1 if cells[room - 1][0] else room - 2
            cells = [*cells[:keep], (CUT_MARK, cells[keep][1])]
        self.put(x, y, cells)
        return x + len(cells)

    def link(self, x: int, y: int, text: Text, target: Target) -> int:
        """`write`, for words that can be clicked."""
        self.targets.append((Box(x, y, text.cell_len, 1), target))
        return self.write(x, y, text)

    def centre(self, box: Box, text: Text) -> None:
        self.write(box.x + max(0, box.width - text.cell_len) // 2, box.y, text, box.width)

    def flow(self, rows: Sequence[Box], text: Text) -> None:
        """A paragraph over these rows, which may differ in width."""
        for row in rows:
            spans = line_spans(text.plain, row.width, fold=True)
            end, rest = next(spans)[1], next(spans, (len(text),))[0]
            self.write(row.x, row.y, text if row is rows[-1] else text[:end], row.width)
            text = text[rest:]

    def target_at(self, x: int, y: int) -> Target | None:
        for box, target in reversed(self.targets):
            if box.x <= x < box.right and box.y <= y < box.bottom:
                return target
        return None

    def segments(self, y: int) -> list[Segment]:
        return [
            Segment(self._shown("".join([text for text, _ in cells])), style)
            for style, cells in groupby(self.rows[y], itemgetter(1))
        ]

    def __str__(self) -> str:
        rows = ("".join(text for text, _ in row).rstrip() for row in self.rows)
        return "\n".join(map(self._shown, rows))

    def _shown(self, text: str) -> str:
        return text if self.stand_ins is None else with_stand_ins(text, self.stand_ins)


def wrapped(text: Text, width: int) -> list[Text]:
    if text.cell_len <= width and "\n" not in text.plain:
        return [text]
    return [
        paragraph[start:end]
        for paragraph in text.split(allow_blank=True)
        for start, end in line_spans(paragraph.plain, max(width, 2), fold=True)
    ]


def styled(sentence: str, **fields: Text | str) -> Text:
    """`str.format` for fields that have styles of their own."""
    text = Text()
    for words, field, _, _ in Formatter().parse(sentence):
        text.append(words).append(fields[field] if field else "")
    return text


def measurable(text: str) -> str:
    return text.translate(_UNMEASURABLE)


def shortened(name: str, width: int) -> str:
    return cut(measurable(name), width, CUT_MARK)


@lru_cache(maxsize=1024)
def _cells(words: str, base: Style | str, spans: tuple[Span, ...], under: Style) -> list[Cell]:
    """Most of a screen is as it was before the last key."""
    cells: list[Cell] = []
    ground = Style(color=under.color, bgcolor=under.bgcolor, reverse=under.reverse)
    ground += _CONSOLE.get_style(base or "none")
    for part, own, _ in Text(words, spans=list(spans)).render(_CONSOLE):
        style = ground + own
        for character in measurable(printable(part)):
            size = get_character_cell_size(character)
            if size:
                cells += [(character, style), ("", style)][:size]
            elif cells:
                last = -1 if cells[-1][0] else -2
                cells[last] = (cells[last][0] + character, cells[last][1])
    return cells
