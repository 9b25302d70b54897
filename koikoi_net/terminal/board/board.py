"""Painting the table itself: the cards, both piles and the latest turn."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from koikoi_net.game.cards import DECK, Card, Cards, kind, matching, month
from koikoi_net.game.deal import HAND_SIZE
from koikoi_net.game.events import Played
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.art.render import CardSize
from koikoi_net.terminal.board.layout import TABLE_COLUMNS, Layout
from koikoi_net.terminal.board.piles import paint_pile
from koikoi_net.terminal.board.scene import STOCK_PLACE, Scene
from koikoi_net.terminal.lines import centred
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import Box, Canvas
from koikoi_net.terminal.widgets.faces import Face, label, paint_card, paint_row
from koikoi_net.wording.cards import kind_name
from koikoi_net.wording.match import Names


class Marks(NamedTuple):
    """What the player is pointing at."""

    raised: Card | None = None  # in the hand
    framed: Cards = ()  # on the table: what it would capture
    aimed: Card | None = None  # the one of two matches that Enter would take
    dimmed: Collection[Card] = ()
    values: Mapping[Card, Text] = {}  # across the foot of a card
    flags: Mapping[Card, Text] = {}  # across its head


# The table behind a sheet.
COVERED = Marks(dimmed=DECK)


class Board(NamedTuple):
    canvas: Canvas
    layout: Layout
    scene: Scene
    near: int  # the seat at the bottom of the screen
    pictures: bool

    @property
    def face(self) -> Face:
        return Face.whole(self.layout.size, self.pictures)

    def paint(self, marks: Marks, names: Names, story: Sequence[Text] = ()) -> None:
        self._far_hand(self.scene.snapshot.hands[1 - self.near], names[1 - self.near])
        self._table(marks)
        self._hand(self.scene.snapshot.hands[self.near], marks)
        box = self.layout.story
        for y, line in enumerate(story[: box.height], box.y):
            self.canvas.write(box.x + 1, y, line, box.width - 1)
        box, small = self.layout.piles, Face.whole(CardSize.SMALL, self.pictures)
        upper = box._replace(height=box.height // 2)
        lower = box._replace(y=upper.bottom, height=box.height - upper.height)
        for seat, half in ((1 - self.near, upper), (self.near, lower)):
            paint_pile(self.canvas, half, self.scene, seat, names[seat], small)

    def header(self, right: Text) -> Box:
        """Returns the room that is left in the middle."""
        box, match = self.layout.header, self.scene.match
        self.canvas.fill(box, theme.BAR)
        title = _("Round {round}/{rounds}") if match.number else pgettext("title", "Koi-Koi")
        left = Text(title.format(round=match.number, rounds=match.rules.rounds), theme.GOLD)
        x = self.canvas.write(box.x + 1, box.y, left) + 2
        self.canvas.write(box.right - right.cell_len, box.y, right)
        return Box(x, box.y, box.right - right.cell_len - x - 1, 1)

    def _far_hand(self, hand: Sequence[Card | None], name: str) -> None:
        box, face = self.layout.far_hand, Face.whole(CardSize.SMALL, self.pictures)
        face = face.squeezed(HAND_SIZE, box.width - 2)
        pitch = face.width + 1
        left = box.x + (box.width - len(hand) * pitch + 1) // 2
        if box.height != 1:
            paint_row(self.canvas, box._replace(x=left), hand, face)
            return
        # There is room only for the labels.
        self.canvas.fill(box, theme.PANEL)
        owner = Text(f" {name}" if cell_len(name) < face.width else _("Hand:"), theme.STRONG)
        self.canvas.write(box.x, box.y, owner, face.width)
        for place, card in enumerate(hand, 1):
            back = Text("/" * face.width, theme.CARD_BACK)
            text = back if card is None else label(card, face.width)
            self.canvas.write(box.x + place * pitch, box.y, text)

    def _table(self, marks: Marks) -> None:
        box, scene, places = self.layout.table, self.scene, self.scene.places()
        columns = max(TABLE_COLUMNS, (len(places) + 1) // 2)
        # Nine whole cards leave no margin in 80 columns.
        margin = int(box.width + 1 != columns * (self.face.width + 1))
        face = self.face.squeezed(columns, box.width - 2 * margin)
        pitch = min(self.layout.pitch, (box.width + 1 - 2 * margin) // columns)

        def corner(place: int) -> tuple[int, int]:
            # The last column stands first, so that the stock is on the left.
            column, row = divmod(place, 2)
            x = box.x + margin + (column + 1) % columns * pitch
            return x, box.bottom - face.height if row else box.y

        if len(places) <= STOCK_PLACE or places[STOCK_PLACE] is None:
            spot = paint_card(self.canvas, *corner(STOCK_PLACE), None, face, dim=marks is COVERED)
            # Translators: under the stock, in at most 8 cells.
            count = Text(_("stock {count}").format(count=scene.snapshot.stock), theme.MUTED)
            self.canvas.centre(spot._replace(y=spot.bottom - 1), count)
        spots = {
            card: paint_card(self.canvas, *corner(place), card, face, dim=card in marks.dimmed)
            for place, card in enumerate(places)
            if card is not None
        }
        self.canvas.targets += [(spot, card) for card, spot in spots.items()]
        for card in (*marks.framed, *scene.taken):
            self._frame(spots[card], card)
        if scene.laid is not None:
            # Translators: these and the other words on a card have at most 8 cells.
            played, drawn = pgettext("on a card", "played"), pgettext("on a card", "drawn")
            self._tag(spots[scene.laid], played if isinstance(scene.event, Played) else drawn)
        if marks.aimed is not None:
            self._tag(spots[marks.aimed], pgettext("on a card", "take"))
        for card, spot in spots.items():
            self._annotate(spot, card, marks)

    def _hand(self, hand: Sequence[Card | None], marks: Marks) -> None:
        box, face, pitch = self.layout.hand, self.face, self.layout.pitch
        table = self.scene.round.table
        left = box.x + (box.width - len(hand) * pitch + pitch - face.width) // 2
        for place, card in enumerate(hand):
            x, y = left + place * pitch, box.bottom - face.height
            raised = card is not None and card == marks.raised
            spot = paint_card(self.canvas, x, y - raised, card, face, dim=card in marks.dimmed)
            if card is None:
                continue
            self.canvas.targets.append((Box(x, box.y, face.width, box.height), card))
            self._annotate(spot, card, marks)
            if raised:
                self._frame(spot, card)
                pointer = Text("▲▲" if self.pictures else "^^", theme.GOLD)
                self.canvas.centre(spot._replace(y=spot.bottom), pointer)
            elif marks.raised is not None and marks.aimed is None and matching(card, table):
                word = Text(pgettext("on a card", "match"), theme.GOOD)
                self.canvas.centre(spot._replace(y=y - 1), word)

    def _frame(self, spot: Box, card: Card) -> None:
        if self.pictures:
            words = f"{month(card)} {kind_name(kind(card))}"
            if cell_len(words) > spot.width:
                words = label(card, spot.width).plain
            self._across(spot, spot.bottom - 1, words, theme.CHOSEN)
        left, right = ("▐", "▌") if self.pictures else (">", "<")
        for y in range(spot.y, spot.bottom):
            for x, edge in ((spot.x - 1, left), (spot.right, right)):
                shared = x < self.canvas.width and self.canvas.rows[y][x][0] in (left, right)
                both = "█" if self.pictures else "|"
                self.canvas.write(x, y, Text(both if shared else edge, theme.GOLD))

    def _tag(self, spot: Box, word: str) -> None:
        """A word across the foot of a picture. Under a text card, so as to hide none of it."""
        if self.pictures:
            self._across(spot, spot.bottom - 2, word, theme.ALARM)
        else:
            self._across(spot, spot.bottom - 1, word, theme.GOLD, "*")

    def _annotate(self, spot: Box, card: Card, marks: Marks) -> None:
        """A text card keeps its month and its motif."""
        rows = (spot.y, spot.bottom - 2) if self.pictures else (spot.y + 1, spot.bottom - 1)
        for y, notes in zip(rows, (marks.flags, marks.values), strict=True):
            if note := notes.get(card):
                self._across(spot, y, note.plain, note.style)

    def _across(self, spot: Box, y: int, words: str, style: Style | str, fill: str = " ") -> None:
        self.canvas.write(spot.x, y, Text(centred(words, spot.width, fill), style))
