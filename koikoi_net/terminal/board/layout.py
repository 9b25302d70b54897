"""Where each part of the table goes in a terminal of a given size."""

from typing import NamedTuple

from koikoi_net.terminal.art.render import CardSize
from koikoi_net.terminal.widgets.canvas import Box

# Three rows of small cards and six lines of text fill this exactly.
MIN_WIDTH, MIN_HEIGHT = 80, 24
# The least that holds the large cards, with the piles beside the table.
_LARGE_WIDTH, _LARGE_HEIGHT = 112, 35
# Past this the parts would drift apart, so the table is centred instead.
_MAX_WIDTH, _MAX_HEIGHT = 132, 44
# The far hand shows only the edges of its backs, unless it is face up.
_BACKS_HEIGHT = 2
_BAND_HEIGHT = 4
TABLE_COLUMNS = 6
# The room of a name in a sentence, or at the head of a column.
NAME_WIDTH = 12
# Up to this many small cards can be trimmed to fit beside the piles, and still be recognised.
_CARDS_BESIDE_PILES = 14


class Layout(NamedTuple):
    size: CardSize
    pitch: int  # from one card to the next
    header: Box
    far_hand: Box
    table: Box
    story: Box
    piles: Box
    prompt: Box
    hand: Box  # in play, its first row is for the chosen card to rise into
    keys: Box

    @property
    def words(self) -> list[Box]:
        """The rows for a few sentences, in place of the latest turn and the prompt."""
        return [*self.story.lines(), *self.prompt.lines()]

    @property
    def band(self) -> Box:
        """Four whole rows between the table and the hand, for what bears on both."""
        return self.hand._replace(y=self.hand.y + 1 - _BAND_HEIGHT, height=_BAND_HEIGHT)

    def around_band(self) -> "Layout":
        height = min(self.piles.height, self.band.y - self.piles.y)
        return self._replace(piles=self.piles._replace(height=max(height, 0)))


def lay_out(columns: int, rows: int, table_cards: int, *, replay: bool) -> Layout:
    large = columns >= _LARGE_WIDTH and rows >= _LARGE_HEIGHT
    size = CardSize.LARGE if large else CardSize.SMALL
    width, height = min(columns, _MAX_WIDTH if large else _LARGE_WIDTH), min(rows, _MAX_HEIGHT)
    pitch = size.columns + (2 if width >= (120 if large else 96) else 1)
    card = size.rows + 1

    heights = {
        "header": 1,
        "far_hand": int(replay),
        "above_table": 0,
        "table": 2 * card,
        "below_table": 0,
        "story": 2,
        "prompt": 1,
        "above_hand": 0,
        "hand": card + (not replay),
        "below_hand": 0,
        "keys": 1,
    }
    wishes = [
        ("far_hand", CardSize.SMALL.rows if replay else 0),
        ("above_table", 1),
        ("table", 1),
        ("below_table", 1),
        ("above_hand", int(replay)),
        ("far_hand", 0 if replay else _BACKS_HEIGHT),
        ("story", 1),
        ("above_hand", int(not replay)),
        ("below_hand", 1),
    ]
    for part, more in wishes:
        if sum(heights.values()) + more <= height:
            heights[part] += more

    left, y = (columns - width) // 2, (rows - sum(heights.values())) // 2
    boxes = {}
    for part, tall in heights.items():
        boxes[part] = Box(left, y, width, tall)
        y += tall
    felt = TABLE_COLUMNS * pitch + 1
    far_hand = boxes["far_hand"]
    # A face-up far hand needs the whole width, unless the table is itself that wide.
    beside = large or not replay
    top = far_hand.y if beside else far_hand.bottom
    table = boxes["table"]._replace(width=felt)
    if not large and table_cards > _CARDS_BESIDE_PILES:
        # So few cards have then been captured that the piles can shrink to their names.
        table, top = boxes["table"], boxes["story"].y
    return Layout(
        size,
        pitch,
        boxes["header"],
        far_hand._replace(width=felt) if beside else far_hand,
        table,
        boxes["story"]._replace(width=felt),
        Box(left + felt, top, width - felt, boxes["story"].bottom - top),
        boxes["prompt"],
        boxes["hand"],
        boxes["keys"],
    )
