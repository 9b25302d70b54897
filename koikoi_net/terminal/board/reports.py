"""The pages that report on the match: a round's score, the score sheet, the piles, the moves."""

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.game.cards import CHAFF, Card, Kind, kind
from koikoi_net.game.events import Claimed, RoundEnded
from koikoi_net.language import _
from koikoi_net.terminal.art.render import CardSize
from koikoi_net.terminal.board.manual import BLANK, heading
from koikoi_net.terminal.board.piles import begun, by_kind, formed, formed_line, progress_line
from koikoi_net.terminal.board.scene import Scene
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.canvas import styled
from koikoi_net.terminal.widgets.sheet import Block, Hanging, Pictures, Sheet
from koikoi_net.wording.manual import turn_told
from koikoi_net.wording.match import Names, narrate, round_title, standing
from koikoi_net.wording.score import sheet_rows, slip, total_item
from koikoi_net.wording.yaku import yaku_cards

# A round's score is as wide as its cards, from five of them up to the eight of a lucky hand.
_SCORE_WIDTHS = (48, 75)
_ITEM_WIDTH = 40
_SCORE_COLUMN = 5
_CARDS_IN_ROW = 8
# More cards than this would have to be trimmed past recognising.
_MOST_EVIDENCE = 12


def round_sheet(scene: Scene, result: RoundEnded, names: Names) -> Sheet:
    blocks: list[Block] = []
    evidence = _evidence(scene, result)
    for cards in evidence:
        blocks += [Pictures(cards), BLANK]
    if result.winner is None:
        blocks += [Text(narrate(result, names)), BLANK]
    if items := slip(result, names):
        blocks += [_item(*item) for item in items]
        blocks += [heading(_item(*total_item(result.payment)).plain), BLANK]
    score = Text(standing(result.totals, names), theme.STRONG)
    blocks.append(styled(_("Score: {score}."), score=score))
    least, most = _SCORE_WIDTHS
    wanted = max(map(len, evidence), default=0) * (CardSize.SMALL.columns + 1) + 3
    return Sheet(round_title(result, names), blocks, width=max(least, min(wanted, most)))


def score_page(scene: Scene, names: Names) -> list[Block]:
    round, stake_label, total = _("Round"), _("Stake"), _("Total")
    widths = [max(map(cell_len, (round, stake_label, total)))]
    widths += [max(cell_len(name), _SCORE_COLUMN) for name in names]

    def row(*cells: object) -> str:
        padded = (" " * (w - cell_len(str(c))) + str(c) for c, w in zip(cells, widths, strict=True))
        return "  ".join(padded) + "   "

    blocks: list[Block] = [Text(row(round, *names), theme.STRONG)]
    if stake := scene.match.rules.stake:
        blocks.append(Text(row(stake_label, stake, stake)))
    for result in sheet_rows(scene.results, names):
        points = [f"{change:+}" if change else "-" for change in result.points]
        line = Text(row(result.round, *points))
        blocks.append(Hanging(line, Text(result.how, theme.MUTED)))
    blocks.append(heading(row(total, *scene.totals)))
    return blocks


def piles_page(scene: Scene, names: Names, first: int) -> list[Block]:
    blocks: list[Block] = []
    for seat in (first, 1 - first):
        blocks.append(Text(f" {names[seat]} ", theme.KEY))
        blocks += [formed_line(id, points) for id, points in formed(scene, seat).items()]
        for item in begun(scene, seat):
            cards_wanted = Text(yaku_cards(item.yaku), theme.MUTED)
            blocks.append(Hanging(Text.assemble(progress_line(item), "  "), cards_wanted))
        groups = by_kind(scene, seat).values()
        cards = list(dict.fromkeys(card for group in groups for card in group))
        for start in range(0, len(cards), _CARDS_IN_ROW):
            blocks += [BLANK, Pictures(cards[start : start + _CARDS_IN_ROW])]
        blocks += [BLANK] if cards else [Text(_("No cards yet."), theme.MUTED), BLANK]
    return blocks[:-1]


def moves_page(scene: Scene, names: Names) -> list[Block]:
    """This round's turns, the latest first."""
    blocks: list[Block] = []
    for turn in reversed(scene.turns):
        blocks += [*map(Text, turn_told(turn, scene.round.drawn, names)), BLANK]
    return [Text(_("This round, from the latest turn back:"), theme.MUTED), BLANK, *blocks[:-1]]


def _item(label: str, effect: str) -> Text:
    return Text.assemble(
        label, (" ".ljust(_ITEM_WIDTH - cell_len(label), "."), theme.MUTED), f"{effect:>4}"
    )


def _evidence(scene: Scene, result: RoundEnded) -> list[list[Card]]:
    """The lucky hands, or the cards of the winner's yaku. Chaff gives way to better cards."""
    hands = [sorted(event.hand) for event in scene.match.events if isinstance(event, Claimed)]
    if hands or result.winner is None:
        return hands
    cards = {card for counting in result.cards.values() for card in counting}
    if len(cards) > _CARDS_IN_ROW:
        cards = (cards - CHAFF) if len(cards - CHAFF) > 1 else cards
    ranked = sorted(cards, key=lambda card: (list(Kind).index(kind(card)), card))
    return [ranked[:_MOST_EVIDENCE]]
