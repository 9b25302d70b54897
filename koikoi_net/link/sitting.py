"""One player's evening, from sitting down to leaving, as a machine with no I/O.

    for effect in sitting.step(Received(link, data), now):
        ...

It does one thing at a time. `_run` takes an input or a message to its end, and a `Work` or a
`Store` on the way suspends it until `Finished` comes. Meanwhile bytes and the player's inputs
queue up, and only pings and our own chat go out. So nothing changes under a handler's feet, and
nothing that follows a write can be sent before it.

    Sitting ─ Contact ─ Link             the places, and each link's bytes and stage
            ├ Reception                  the handshake, and meeting by name
            └ Host, Guest or Practice    the phase of the player's matches
                └ Session, Levelling, Friendship, Chat
"""

import math
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from types import coroutine

from koikoi_net.errors import KoiKoiError
from koikoi_net.link.contact import Contact
from koikoi_net.link.effects import Effect, Outbox, Over, Store, WakeAt
from koikoi_net.link.errors import Why
from koikoi_net.link.guest import Guest
from koikoi_net.link.host import Host
from koikoi_net.link.inputs import (
    Answer,
    Closed,
    Finished,
    Input,
    Leave,
    Listening,
    Missed,
    Opened,
    Received,
    Say,
    Wish,
)
from koikoi_net.link.meeting import OtherPlan
from koikoi_net.link.peer import Peer
from koikoi_net.link.plans import Appointment, Hosting, Me, Plan, Practising, Resuming
from koikoi_net.link.practice import Practice
from koikoi_net.link.reception import Reception
from koikoi_net.link.seat import Phase, Seat
from koikoi_net.protocol.header import HOST


@coroutine
def _next_step() -> Generator[None, None, None]:
    yield


class Sitting:
    def __init__(self, me: Me, plan: Plan) -> None:
        self._me, self._plan = me, plan
        self._out = Outbox()
        self._contact = Contact(self._out)
        self._seat: Seat | None = None
        self._reception: Reception | None = None
        self._inputs = deque[Answer | Wish | Leave | Listening | Missed]()
        self._running = self._run()
        self._is_busy = self._is_over = False
        self._wake = math.inf

    @property
    def has_chat(self) -> bool:
        """False if the other player's release has none."""
        return isinstance(self._seat, Peer) and self._seat.chat.available

    def step(self, event: Input, now: float) -> list[Effect]:
        """`now` is in seconds, by any clock that never goes back."""
        out = self._out
        out.begin_step(now)
        match event:
            case Opened():
                self._contact.admit(event)
            case Received(number, data) if link := self._contact.links.get(number):
                link.feed(data)
            case Closed(number) if link := self._contact.links.get(number):
                link.end(Why.CLOSED)
            case Say(text, phrase) if self._seat:
                out.show(self._seat.say(text, phrase))
            case Answer() | Wish() | Leave() | Listening() | Missed():
                self._inputs.append(event)
        if isinstance(event, Finished):
            self._resume(event)
        elif not (self._is_busy or self._is_over):
            self._resume(Finished())
        for link in self._contact.active():
            link.keep_alive()
        if out.wake != self._wake and not self._is_over:
            self._wake = out.wake
            out.emit(WakeAt(out.wake))
        return out.effects

    def _resume(self, done: Finished) -> None:
        try:
            job = self._running.throw(done.error) if done.error else self._running.send(done.result)
        except StopIteration:
            job, self._is_over = None, True
        self._is_busy = job is not None
        if job:
            self._out.emit(job)

    async def _run(self) -> None:
        failure = None
        try:
            await self._sit()
        except Exception as error:
            failure = error
        self._contact.hang_up(by_choice=failure is None)
        unfinished = None
        if seat := self._seat:
            with suppress(KoiKoiError):
                await seat.stand_up(failed=failure is not None)
            unfinished = seat.unfinished
        while self._contact.advance():
            await _next_step()
        self._contact.quit()
        self._out.emit(Over(failure, unfinished))

    async def _sit(self) -> None:
        plan = self._plan
        match = plan.match if isinstance(plan, Resuming) else None
        if isinstance(plan, Appointment):
            held = await Store(self._me.keeper.held_with, plan.key)
            match = next((h.id for h in held if not (h.finished or h.set_aside)), None)
        while True:
            try:
                return await self._attend(await self._take_seat(match))
            except OtherPlan as other:
                match = other.match
                self._contact.quit()
                await Store(self._me.keeper.close)

    async def _take_seat(self, match: str | None) -> Seat:
        me, out, plan = self._me, self._out, self._plan
        self._seat = self._reception = None
        kept = await Store(me.keeper.reopen, match) if match else None
        if kept and kept.bot_level:
            plan = Practising(kept.bot_level, kept.header.rules)
        if isinstance(plan, Practising):
            self._seat = Practice(me, out, plan)
            await self._seat.begin(kept)
            return self._seat
        if kept:
            hosts = kept.seat == HOST
        elif isinstance(plan, Appointment):
            hosts = plan.is_hosted_by(await Store(me.keeper.identity))
        else:
            hosts = isinstance(plan, Hosting)
        self._seat = (Host if hosts else Guest)(me, out, self._contact, plan)
        self._reception = Reception(self._seat, self._contact)
        await self._reception.begin(kept)
        return self._seat

    async def _attend(self, seat: Seat) -> None:
        reception = self._reception
        while True:
            before = self._out.count
            self._contact.advance()
            await seat.advance()
            if seat.phase is Phase.GONE:
                return
            match self._inputs.popleft() if self._inputs else None:
                case Leave():
                    return
                case Answer(ask, value) if ask is seat.ask:
                    seat.ask = None
                    await seat.answer(value)
                case Wish():
                    seat.wish()
                case Listening(place) if isinstance(seat, Peer) and not place.is_lookout:
                    seat.start_waiting()
                case Missed() as miss if reception:
                    reception.missed(miss)
                case None if not (reception and await reception.hear()):
                    if self._out.count == before:
                        await _next_step()
