"""All the cards as one image, from which the page cuts each.

A `<use>` of a card is hundreds of elements, whose styles a phone cannot keep up to date during
play, and a piece of an image is one. Unlike an image for each, it tells no server which are shown.
"""

from koikoi_net.game import cards
from koikoi_net.viewer.assets import picture

# Card M-K lies M steps across and K steps down, and the back in the corner.
ACROSS, DOWN = 110, 174


def deck_picture() -> str:
    places = {code: code.split("-") for code in map(cards.code, cards.DECK)} | {"back": ["0", "0"]}
    laid_out = "".join(
        f'<use href="#card-{name}" x="{ACROSS * int(month)}" y="{DOWN * int(row)}" '
        'width="100" height="164"/>'
        for name, (month, row) in places.items()
    )
    size = f'width="{13 * ACROSS}" height="{5 * DOWN}" viewBox="0 0 {13 * ACROSS} {5 * DOWN}"'
    sprite = picture("cards").replace("<svg ", f"<svg {size} ", 1)
    return f"{sprite.rstrip().removesuffix('</svg>')}{laid_out}</svg>"
