"""A position of a finished match at the page's table: its question, and then its answer."""

from koikoi_net.bots.review import Decision
from koikoi_net.browser.presenter.asks import question
from koikoi_net.browser.presenter.guide import guide
from koikoi_net.browser.presenter.steps import frames
from koikoi_net.coaching.drill import Position
from koikoi_net.game.choices import Choice
from koikoi_net.viewer.decisions import option_part
from koikoi_net.viewer.frames import Json


def asked(position: Position, words: str) -> Json:
    """It holds only what the player saw then."""
    view, names = position.view, position.names
    ask = question(view, names[1 - view.seat])
    return {
        "seat": view.seat,
        "players": [{"name": name} for name in names],
        "practice": True,  # there are no keys to show
        "frame": frames(view, names)[-1],
        "question": words,
        "ask": ask,
        **guide(view.match, names),
    }


def valued(decision: Decision, picked: Choice | None) -> list[Json]:
    """Every option, the best first."""
    options = sorted(decision.options, key=lambda it: (it != decision.best, -it.value))
    return [option_part(decision, it) | {"picked": it.choice == picked} for it in options]
