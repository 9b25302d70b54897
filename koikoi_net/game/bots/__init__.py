"""Computer players. Each sees only its seat's view."""

from collections.abc import Callable, Mapping
from random import Random

from koikoi_net.game.bots.advice import Advice, advise
from koikoi_net.game.view import Bot

__all__ = ["LEVELS", "Advice", "advise", "normal_bot", "random_bot"]


def random_bot(random: Random) -> Bot:
    return lambda view: random.choice(view.legal)


def normal_bot(random: Random) -> Bot:
    """Plays what `advise` says. It leaves nothing to chance, so `random` goes unused."""
    return lambda view: advise(view).choice


LEVELS: Mapping[str, Callable[[Random], Bot]] = {"random": random_bot, "normal": normal_bot}
