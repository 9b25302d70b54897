"""The legal choices, as cards to tap and buttons to press. An `option` indexes `View.legal`."""

from koikoi_net.game.cards import Card, matching
from koikoi_net.game.choices import KOIKOI, STOP, Play
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View
from koikoi_net.language import _
from koikoi_net.viewer.frames import Json
from koikoi_net.wording.table import holdings, preview, take_question
from koikoi_net.wording.turn import call_offer, call_risk, stop_offer


def question(view: View, opponent: str) -> Json:
    if view.asked is Phase.DECIDE:
        return _stop_or_call(view, opponent)
    return _take(view) if view.asked is Phase.TAKE else _play(view)


def _play(view: View) -> Json:
    ways: dict[Card, list[Json]] = {}
    for option, play in enumerate(view.legal):
        assert isinstance(play, Play)
        takes = matching(play.card, view.table) if play.capture is None else (play.capture,)
        ways.setdefault(play.card, []).append({"option": option, "takes": takes})
    detail = None  # which leaves the last turn's story in sight
    if len(ways) < len(view.hand):
        detail = _("You must capture.")
    elif view.match.number == 1 and len(view.round.turns) < 2:
        detail = _("A card takes one of its own month. Those with a dot can do so now.")
    return {
        "lead": _("Your turn: tap a card."),
        "detail": detail,
        "hand": [_playable(view, card, its_ways) for card, its_ways in ways.items()],
    }


def _playable(view: View, card: Card, ways: list[Json]) -> Json:
    return {
        "card": card,
        "lead": str(preview(card, matching(card, view.table))),
        "detail": _("Tap the one to take.") if ways[1:] else _("Tap it again to play it."),
        "ways": ways,
    }


def _take(view: View) -> Json:
    assert view.drawn is not None
    matches = matching(view.drawn, view.table)
    return {
        "lead": str(preview(view.drawn, matches)),
        "detail": _("Tap the one to take."),
        "table": [
            {"option": option, "card": card, "label": str(take_question(view.drawn, card))}
            for option, card in enumerate(matches)
        ],
    }


def _stop_or_call(view: View, opponent: str) -> Json:
    calls = ((STOP, _("Stop"), stop_offer(view)), (KOIKOI, _("Koi-koi"), call_offer(view)))
    return {
        "lead": holdings(view),
        "detail": call_risk(view, opponent),
        "calls": [
            {"option": view.legal.index(call), "kind": call.decision, "label": label, "says": says}
            for call, label, says in calls
        ],
    }
