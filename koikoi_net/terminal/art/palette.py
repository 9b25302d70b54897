"""The inks that the cards are drawn in, and their dimmed counterparts."""

from typing import NamedTuple


class Ink(NamedTuple):
    """Two xterm colour indexes: one for a card in full light, one for a dimmed card."""

    lit: int
    dim: int


# Only indexes 16-255 are used, because themes redefine the first sixteen. The dim colours are
# chosen one by one: the colour cube has no level between 0 and 95, so scaling and rounding
# would turn most of these grey.
INKS = {
    ".": Ink(230, 245),  # paper
    "w": Ink(231, 248),  # white
    "z": Ink(252, 243),  # silver
    "s": Ink(246, 240),  # grey
    "k": Ink(238, 236),  # slate
    "#": Ink(234, 233),  # black
    "m": Ink(88, 52),  # maroon
    "r": Ink(160, 88),  # red
    "R": Ink(169, 89),  # clover rose
    "h": Ink(161, 88),  # peony crimson
    "P": Ink(211, 125),  # deep pink
    "p": Ink(218, 132),  # pale pink
    "o": Ink(208, 130),  # orange
    "y": Ink(220, 136),  # yellow
    "u": Ink(178, 94),  # gold leaf
    "q": Ink(222, 137),  # evening sky
    "t": Ink(180, 137),  # tan
    "n": Ink(130, 94),  # brown
    "d": Ink(94, 58),  # bark
    "j": Ink(100, 58),  # olive
    "J": Ink(106, 64),  # warbler green
    "e": Ink(114, 65),  # young leaf
    "g": Ink(70, 28),  # green
    "G": Ink(22, 22),  # dark green
    "c": Ink(153, 66),  # sky and water
    "b": Ink(26, 24),  # blue
    "B": Ink(19, 17),  # navy
    "l": Ink(141, 97),  # lavender
    "v": Ink(91, 54),  # violet
}
