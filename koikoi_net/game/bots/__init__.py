"""Computer players. Each sees only its seat's view."""

from collections.abc import Callable, Mapping
from random import Random

from koikoi_net.game.view import Bot


def random_bot(random: Random) -> Bot:
    return lambda view: random.choice(view.legal)


LEVELS: Mapping[str, Callable[[Random], Bot]] = {"random": random_bot}
