"""Draw docs/images/table.png: the real table, in the middle of a match between two bots.

Run from the repository as `python -m scripts.table_picture`. It needs the `dev` extra, and the
DejaVu Sans Mono font.
"""

import argparse
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from koikoi_net.bots.advice import advise
from koikoi_net.bots.levels import normal_bot
from koikoi_net.game.rules import STANDARD
from koikoi_net.game.simulation import shuffled
from koikoi_net.terminal.widgets.canvas import Canvas
from tests.support import full_screen

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "table.png"
COLUMNS, ROWS = 120, 40
# In pixels: a cell is twice as tall as it is wide, as in most terminals.
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 12, 24, 20
# A match and a moment in it with brights on show and a capture on offer.
SEED, ROUND, TURNS = 25, 3, 6

# Terminals draw these to the cell's edges, as fractions of it, and do not take them from a font.
_BLOCKS = {
    "▝": (0.5, 0, 1, 0.5),
    "▘": (0, 0, 0.5, 0.5),
    "▀": (0, 0, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 1, 1),
    "█": (0, 0, 1, 1),
}


def mid_match(seed: int) -> Canvas:
    random = Random(seed)
    deals = [shuffled(random) for _ in range(STANDARD.rounds)]
    sit: Any = full_screen.Sitting  # the tests' helpers have no types
    friend: Any = full_screen.ben
    sitting = sit(
        *deals,
        rules=STANDARD,
        opponent=normal_bot(random),
        size=(COLUMNS, ROWS),
        friend=friend(record=(3, 2)),
    )
    while sitting.view.match.number < ROUND or len(sitting.view.round.turns) < TURNS:
        sitting.choose(advise(sitting.view).choice)
    while sitting.settle().viewer.sheets:
        sitting.press("enter")
    canvas: Canvas = sitting.canvas
    return canvas


def photograph(rows: Sequence[Iterable[Segment]], columns: int) -> Image.Image:
    """What a terminal would show."""
    image = Image.new("RGB", (columns * CELL_WIDTH, len(rows) * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        x = 0
        for text, style, _ in row:
            for character in text:
                _draw_cell(draw, x * CELL_WIDTH, y * CELL_HEIGHT, character, style or Style())
                x += cell_len(character)
    return image


def _draw_cell(draw: ImageDraw.ImageDraw, x: int, y: int, character: str, style: Style) -> None:
    def fill(part: tuple[float, ...], colour: tuple[int, int, int]) -> None:
        width = CELL_WIDTH * max(cell_len(character), 1)
        left, top, right, bottom = (
            a * b for a, b in zip(part, (width, CELL_HEIGHT) * 2, strict=True)
        )
        draw.rectangle((x + left, y + top, x + right - 1, y + bottom - 1), colour)

    ink, ground = (220, 220, 220), (0, 0, 0)
    if style.color and not style.color.is_default:
        ink = style.color.get_truecolor()
    if style.bgcolor and not style.bgcolor.is_default:
        ground = style.bgcolor.get_truecolor()
    if style.reverse:
        ink, ground = ground, ink
    fill(_BLOCKS["█"], ground)
    if character in _BLOCKS:
        fill(_BLOCKS[character], ink)
    else:
        font = _font(bool(style.bold), wide=cell_len(character) > 1)
        draw.text((x, y + FONT_SIZE - 1), character, ink, font, anchor="ls")


@cache
def _font(bold: bool, *, wide: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype("NotoSansCJK-Regular.ttc" if wide else name, FONT_SIZE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--output", type=Path, default=PICTURE)
    options = parser.parse_args()
    canvas = mid_match(options.seed)
    image = photograph([canvas.segments(y) for y in range(canvas.height)], canvas.width)
    image.save(options.output, optimize=True)
    print(options.output)


if __name__ == "__main__":
    main()
