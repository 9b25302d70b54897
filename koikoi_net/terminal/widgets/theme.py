"""Colours. Whatever carries a meaning is also reversed or bold, which `NO_COLOR` keeps."""

from rich.style import Style

from koikoi_net.game.cards import BLUE_RIBBONS, Card, Kind, kind


def _block(ground: int, ink: int, *, bold: bool = True) -> Style:
    return Style(color=f"color({ground})", bgcolor=f"color({ink})", reverse=True, bold=bold)


# Dark enough for the cards' own greens to stand out. With 256 colours it rounds to black.
FELT = Style(color="color(253)", bgcolor="#0a2418")
PANEL = Style(color="color(253)", bgcolor="color(234)")
BAR = Style(color="color(253)", bgcolor="color(236)")

PLAIN = Style()
BOLD = Style(bold=True)
STRONG = Style(color="color(231)", bold=True)
MUTED = Style(color="color(246)")
GOLD = Style(color="color(220)", bold=True)
GOOD = Style(color="color(114)")
DANGER = Style(color="color(210)", bold=True)

KEY = _block(250, 233)
CHOSEN = _block(220, 233)
BEST = _block(114, 233)
ALARM = _block(160, 231)
PAPER = _block(230, 234, bold=False)
DIM_PAPER = _block(243, 234, bold=False)
CARD_BACK = _block(52, 131, bold=False)
MONTH = _block(239, 231)
TOKEN = Style(bgcolor="color(237)", bold=True)

_KINDS = {
    Kind.BRIGHT: GOLD,
    Kind.ANIMAL: Style(color="color(150)"),
    Kind.RIBBON: Style(color="color(210)"),
    Kind.CHAFF: Style(color="color(248)"),
}
_BLUE_RIBBON = Style(color="color(111)")


def of_kind(wanted: Kind) -> Style:
    return _KINDS[wanted]


def of_card(card: Card) -> Style:
    return _BLUE_RIBBON if card in BLUE_RIBBONS else _KINDS[kind(card)]
