"""One seat's view as the viewer's frames, with what a player at the table is told beside them."""

from koikoi_net.game.events import Dealt, Drew, Played, Revealed, RoundEnded
from koikoi_net.game.progress import progress
from koikoi_net.game.round import Phase, Round
from koikoi_net.game.view import View
from koikoi_net.language import _
from koikoi_net.protocol.snapshots import Hand, Snapshot
from koikoi_net.text import joined, with_commas
from koikoi_net.viewer.frames import Json, whole_frames
from koikoi_net.viewer.setting import round_result
from koikoi_net.wording.cards import card_name
from koikoi_net.wording.manual import turn_told
from koikoi_net.wording.match import Names
from koikoi_net.wording.table import story, waiting
from koikoi_net.wording.turn import nearness

# Of a larger family, such as the chaff, it would not help to see every card that is still out.
_FEW_CARDS = 6


def frames(view: View, names: Names) -> list[Json]:
    """One for the latest step, and another for the payment if it ended a round."""
    match, round = view.match, view.round
    if not match.events:  # before the first deal, or after claims that nobody made
        match = match._replace(events=(Dealt(match.number, round.dealer),))
    unseen: Hand = (None,) * view.opponent_hand_size
    hands = (unseen, view.hand) if view.seat else (view.hand, unseen)
    beside: Json = {
        "heading": _("Round {round}/{rounds}").format(
            round=max(match.number, 1), rounds=view.rules.rounds
        ),
        "waiting": waiting(view, names[1 - view.seat]),
        "mover": round.mover if round.phase not in (Phase.OVER, Phase.CLAIM) else None,
        "moves": [turn_told(turn, None, names) for turn in reversed(round.turns)],
        "progress": [_progress(round, seat) for seat in (0, 1)],
    }
    made = [frame | beside for _step, frame in whole_frames([Snapshot(match, hands)], names)]
    for seat in made[0]["seats"]:  # all the frames share them
        seat["called"] = _called(seat["calls"])
    if not match.number:
        made[0]["says"] = []
    made[0]["story"] = _story(view, names) or joined(*made[0]["says"])
    if isinstance(result := match.events[-1], RoundEnded):
        made[-1]["result"] = round_result(result, names, view.rules.stake)
        made[-1]["last"] = match.over
        made[-1]["scored"] = sorted(frozenset().union(*result.cards.values()))
    return made


def _called(calls: int) -> str:
    """Shorter than a replay's tag."""
    return _("Koi-koi") + f" ×{calls}" * (calls > 1) if calls else ""


def _story(view: View, names: Names) -> str:
    """The turn so far, if the step laid a card."""
    if not any(isinstance(event, Played | Revealed | Drew) for event in view.match.events):
        return ""
    turn = view.round.current or view.round.turns[-1]
    lines = story(turn, view.drawn, names, view.seat)
    return with_commas(line.naming(card_name(line.card)) for line in lines)


def _progress(round: Round, seat: int) -> list[Json]:
    held, lost = round.piles[seat], round.piles[1 - seat]
    return [
        {
            "says": nearness(item),
            "id": item.yaku.id,
            "have": sorted(item.yaku.among & held),
            "out": sorted(item.yaku.among - held - lost) * (len(item.yaku.among) <= _FEW_CARDS),
        }
        for item in progress(held, lost, round.rules, round.number)
    ]
