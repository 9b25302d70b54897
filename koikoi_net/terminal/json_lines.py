"""Play in JSON lines, so that a program in any language can take a seat."""

import json
import sys

import trio

from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.asks import choice_from, question_json
from koikoi_net.game.choices import Choice
from koikoi_net.game.events import RoundEnded, TurnEnded
from koikoi_net.game.records import turn_json
from koikoi_net.game.view import View
from koikoi_net.link.chat import Said, Unsaid
from koikoi_net.link.news import LinkState, Offer
from koikoi_net.link.people import Opponent, Standing
from koikoi_net.play.frontend import Chat, Ending, Invitation, Opening, Rematch
from koikoi_net.safe_text import printable
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.lines import say_json
from koikoi_net.transport.routes import Path
from koikoi_net.wording import opponent as wording


def emit(event: str, **fields: object) -> None:
    say_json({"event": event, **fields})


class JsonLines:
    """Both the lobby and the screen."""

    def __init__(self, answers: Answers, *, accept_all: bool = False) -> None:
        self._answers, self._accept_all = answers, accept_all
        self._away = False
        self._chat: Chat | None = None
        self._has_chat = trio.Event()

    async def attend(self) -> None:
        """Hear the chat that is sent out of turn."""
        await self._has_chat.wait()
        await self._answers.watch(lambda line: self._talk(_decoded(line)))

    def invite(self, invitation: Invitation) -> None:
        invite = invitation.invite
        emit(
            "invite",
            invite=str(invite),
            address=str(invite.address or ""),
            public_relays=invitation.door.public,
            link=invitation.link,
        )

    def notice(self, text: str, command: str = "") -> None:
        """Remarks are for people, and are left out unless one is watching."""
        if sys.stderr.isatty():
            print(printable(f"{text} {command}".strip()), file=sys.stderr)

    async def accept(self, offer: Offer) -> bool:
        if not self._accept_all:
            raise cannot_ask()
        return True

    def start(self, opening: Opening, view: View) -> None:
        header, opponent = opening.header, opening.opponent
        standing = opponent and opponent.standing
        emit(
            "start",
            id=header.id,
            seat=opening.seat,
            log=opening.log_path,
            players=[player.name for player in header.players],
            fingerprints=[player.fingerprint for player in header.players],
            rules=header.rules.options(),
            warning=wording.who(opponent) if opponent and wording.is_doubtful(opponent) else None,
            retries=opening.retries,
            known=standing in (Standing.KNOWN, Standing.OWN),
            record=_record(opponent),
        )
        self._chat = opening.chat
        if self._chat:
            self._has_chat.set()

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
            emit("ask", **question_json(view))
            while self._talk(answer := _decoded(await self._answers.next())):
                pass
            if choice := choice_from(answer, view):
                return choice
            _complain(
                "that line is not one of the legal answers",
                'send an item of "legal", or {"resign": true}',
            )

    def _talk(self, line: object) -> bool:
        """Whether the line was for the chat."""
        match line:
            case {"say": str(text)}:
                if unsaid := self._chat.say(text, None) if self._chat else Unsaid.NOBODY_THERE:
                    _complain(wording.why_unsaid(unsaid), "the match goes on")
            case {"say": _}:
                _complain("say needs a string", 'send {"say": "TEXT"}')
            case {"mute": bool(muted)} if self._chat:
                self._chat.muted = muted
            case _:
                return False
        return True

    def chat(self, said: Said) -> None:
        emit("chat", seat=said.seat, text=wording.chat_text(said))

    def rematch(self, rematch: Rematch) -> None:
        if rematch.wishes.ours and not rematch.wishes.possible:
            emit("link", state="left")

    def link(self, state: LinkState) -> None:
        away = state in (LinkState.LOST, LinkState.LEFT)
        if away or (state == LinkState.BACK and self._away):
            emit("link", state=state)
        self._away = away

    def route(self, path: Path) -> None:
        emit("route", via=path.via, direct=path.direct)

    async def finish(self, ending: Ending) -> None:
        match = ending.log.match
        id, log = ending.log.header.id, ending.log_path
        record = _record(ending.opponent)
        emit("result", id=id, log=log, totals=match.totals, winner=match.winner, record=record)
        if ending.rematch:
            await ending.rematch.wait_if_asked()


def cannot_ask() -> Failure:
    hint = "add --yes to accept whatever rules your friend offers"
    return Failure("--json cannot ask about the rules", hint, Exit.USAGE)


def _complain(message: str, hint: str) -> None:
    emit("error", message=message, hint=hint, fatal=False)


def _record(opponent: Opponent | None) -> dict[str, int] | None:
    if not opponent:
        return None
    return {"won": opponent.record.won, "lost": opponent.record.lost, "tied": opponent.record.tied}


def _decoded(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
