"""Play in JSON lines, so that a program in any language can take a seat."""

import json
import sys

from koikoi_net.game.cards import code, codes
from koikoi_net.game.choices import Choice, Decide, Play, Resign, Take
from koikoi_net.game.events import RoundEnded, TurnEnded
from koikoi_net.game.records import turn_json
from koikoi_net.game.text import printable
from koikoi_net.game.view import View
from koikoi_net.net.frontend import Ending, Invitation, LinkState, Offer, Opening
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.lines import say_json


def emit(event: str, **fields: object) -> None:
    say_json({"event": event, **fields})


class JsonLines:
    """Both the lobby and the screen."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._lost = False

    def invite(self, invitation: Invitation) -> None:
        emit("invite", invite=invitation.invite, address=invitation.address)

    def notice(self, text: str) -> None:
        """Remarks are for people, and are left out unless one is watching."""
        if sys.stderr.isatty():
            print(printable(text), file=sys.stderr)

    async def accept(self, offer: Offer) -> bool:
        return True

    def start(self, opening: Opening, view: View) -> None:
        header = opening.header
        emit(
            "start",
            id=header.id,
            seat=opening.seat,
            log=str(opening.log_path),
            players=[player.name for player in header.players],
            fingerprints=[player.fingerprint for player in header.players],
            rules=header.rules.options(),
            warning=opening.warning or None,
        )

    def show(self, view: View) -> None:
        for event in view.match.events:
            if isinstance(event, TurnEnded):
                emit("turn", **turn_json(event.turn))
            elif isinstance(event, RoundEnded):
                emit(
                    "round",
                    round=event.number,
                    ending=event.ending,
                    winner=event.winner,
                    points=event.points,
                    totals=event.totals,
                    yaku=event.payment.yaku,
                )

    async def choose(self, view: View) -> Choice:
        while True:
            _ask(view)
            answer = _understood(await self._answers.next())
            for choice in (*view.legal, Resign()):
                if answer == _comparable(_choice_json(choice)):
                    return choice
            emit(
                "error",
                message="that line is not one of the legal answers",
                hint='send an item of "legal", or {"resign": true}',
                fatal=False,
            )

    def link(self, state: LinkState) -> None:
        if state == "lost" or (state == "back" and self._lost):
            emit("link", state=state)
        self._lost = state == "lost"

    async def finish(self, ending: Ending) -> None:
        match = ending.log.match
        id, log = ending.log.header.id, str(ending.log_path)
        emit("result", id=id, log=log, totals=match.totals, winner=match.winner)


def _ask(view: View) -> None:
    emit(
        "ask",
        kind=view.asked,
        round=view.match.number,
        hand=codes(view.hand),
        table=codes(view.table),
        piles=[codes(sorted(pile)) for pile in view.piles],
        calls=view.round.calls,
        totals=view.totals,
        drawn=None if view.drawn is None else code(view.drawn),
        stop_pays=view.stop_pays,
        legal=[_choice_json(choice) for choice in view.legal],
    )


def _choice_json(choice: Choice) -> dict[str, object]:
    match choice:
        case Play(card, capture):
            return {"play": code(card), "capture": None if capture is None else code(capture)}
        case Take(card):
            return {"take": code(card)}
        case Decide(decision):
            return {"decide": decision}
        case Resign():
            return {"resign": True}


def _understood(line: str) -> str | None:
    try:
        answer = json.loads(line)
        return _comparable(answer) if isinstance(answer, dict) else None
    except (ValueError, RecursionError):
        return None


def _comparable(answer: dict[str, object]) -> str:
    """As text, so that 1 is not true. A null capture may be left out."""
    return json.dumps({"capture": None, **answer}, sort_keys=True)
