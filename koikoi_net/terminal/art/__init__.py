"""The 48 hanafuda cards and their back as half-block pixel art, in two sizes."""

from koikoi_net.terminal.art.render import CardSize, card_rows, pixels

__all__ = ["CardSize", "card_rows", "pixels"]
