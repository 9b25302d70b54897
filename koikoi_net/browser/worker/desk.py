"""What the player asks for, as one sitting after another."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, cast

from koikoi_net.browser.presenter.desk import Claim, Kept, OtherRelay
from koikoi_net.browser.presenter.presenter import Presenter
from koikoi_net.browser.worker.driver import Driver
from koikoi_net.browser.worker.invites import OpenInvite, code_id, open_invites
from koikoi_net.browser.worker.platform import Platform
from koikoi_net.browser.worker.sitter import Sitter, known, seat_id
from koikoi_net.browser.worker.store import Store
from koikoi_net.crypto.identity import fingerprint
from koikoi_net.errors import KoiKoiError
from koikoi_net.formats.link_rules import rules_from_link, rules_in_link
from koikoi_net.game.choices import Choice
from koikoi_net.game.rules import STANDARD, Rules
from koikoi_net.language import _
from koikoi_net.link.chat import Phrase, Unsaid
from koikoi_net.link.inputs import Answer, Finished, Input, Leave, Say, Wish
from koikoi_net.link.plans import Appointment, Hosting, Joining, Me, Plan, Practising, Resuming
from koikoi_net.link.sitting import Sitting
from koikoi_net.protocol.header import GUEST, HOST
from koikoi_net.storage.discarding import discard_match
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import DamagedHome, MatchInUse, NoSuchMatch
from koikoi_net.storage.friend_file import Friend, read_friends
from koikoi_net.storage.friends import name_for
from koikoi_net.storage.history import against, last_rules
from koikoi_net.storage.home import Home
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.storage.matches import StoredMatch, find_match, resumable_seats, seat_with
from koikoi_net.transport.invite import Invite, new_code
from koikoi_net.transport.routes import Relay
from koikoi_net.viewer.frames import Json

_SECRET_SIZE = 32

_Result = TypeVar("_Result")


class Desk:
    """`presenter.desk.Desk` says what each call is for."""

    def __init__(self, platform: Platform, store: Store, post: Callable[[Json], None]) -> None:
        self.home, self.relay = Home(Path(platform.home)), platform.relay
        self.presenter = Presenter(self, post)
        self.driver: Driver | None = None
        self._platform, self._store = platform, store
        self._sitter: Sitter | None = None  # of the latest sitting, even once it is over
        self._cancelled: OpenInvite | None = None  # its file goes only in a later transaction
        self._next: Callable[[Sitter], tuple[str, Plan]] | None = None

    def kept(self) -> Iterator[Kept]:
        invites = [invite for invite in open_invites(self.home) if invite != self._cancelled]
        yield from (Kept(invite.id, None, invite.rules) for invite in invites)
        for stored, code in resumable_seats(self.home):
            if stored.seat == HOST and any(invite.code == code for invite in invites):
                continue  # an attempt to start, which the invite goes on with
            with suppress(DamagedHome):
                log, is_finished = stored.progress()
                ours, theirs, match = stored.seat, 1 - stored.seat, log.match
                if not is_finished:
                    other, totals = log.header.players[theirs], match.totals
                    name = name_for(self._friends(), other.fingerprint, other.name)
                    standing = (len(match.results) + 1, (totals[ours], totals[theirs]))
                    yield Kept(seat_id(stored.id, ours), name, log.header.rules, *standing)

    def read_invite(self, text: str) -> Claim:
        invite = self._dialable(text)
        stored = seat_with(self.home, invite.code, GUEST)
        kept = seat_id(stored.id, stored.seat) if stored else None
        return Claim(invite.name, rules_from_link(invite.rules) if invite.rules else None, kept)

    def evidence(self) -> tuple[str, bytes]:
        if not (self._sitter and self._sitter.kept):  # the page shows a table before it is opened
            raise _gone()
        path = Path(self._sitter.kept.log_path)
        return path.name, path.read_bytes()

    # Sitting down. Each plan is made in a transaction, with the player's name.

    def practise(self, name: str, rules: Rules, level: str) -> None:
        self._sit(lambda sitter: (name, Practising(level, rules)))

    def host(self, name: str, rules: Rules) -> None:
        invite = OpenInvite(new_code(), name, rules)
        self._sit(lambda sitter: self._hosting(sitter, invite))

    def join(self, name: str, text: str) -> None:
        invite = self._dialable(text)

        def plan(sitter: Sitter) -> tuple[str, Plan]:
            if stored := seat_with(self.home, invite.code, GUEST):
                return self._resuming(sitter, stored)
            self._platform.claim(seat_id(code_id(invite.code), GUEST))
            return name, Joining(invite.code, invite.fingerprint or "", patient=True)

        self._sit(plan)

    def meet(self, name: str, friend: Friend, rules: Rules | None) -> None:
        def plan(sitter: Sitter) -> tuple[str, Plan]:
            assert friend.key and self._platform.relay
            code = friend.secrets[0].hex()
            usual = last_rules(against(indexed_matches(self.home), friend)) or STANDARD
            appointment = Appointment(friend.key, code, rules or usual, rules is not None)
            seat = HOST if appointment.is_hosted_by(self.home.identity()) else GUEST
            self._platform.claim(seat_id(code_id(code), seat))
            return name, appointment

        self._sit(plan)

    def resume(self, id: str) -> None:
        def plan(sitter: Sitter) -> tuple[str, Plan]:
            for invite in open_invites(self.home):
                if invite.id == id:
                    return self._hosting(sitter, invite)
            for stored, _code in resumable_seats(self.home):
                if seat_id(stored.id, stored.seat) == id:
                    return self._resuming(sitter, stored)
            raise _gone()

        self._sit(plan)

    def _hosting(self, sitter: Sitter, invite: OpenInvite) -> tuple[str, Plan]:
        assert self._platform.relay
        invite.keep(self.home)
        self._platform.claim(seat_id(invite.id, HOST))
        key, rules = fingerprint(self.home.identity().public), rules_in_link(invite.rules)
        shared = Invite(invite.code, Relay(self._platform.relay), key, True, invite.name, rules)
        if self._platform.base != self._platform.relay:
            shared = replace(shared, copy=self._platform.base)
        sitter.invite, sitter.link = invite, shared.link
        if stored := seat_with(self.home, invite.code, HOST):  # the guest may have stored it too
            return self._resuming(sitter, stored)
        return invite.name, Hosting(invite.code, invite.rules)

    def _resuming(self, sitter: Sitter, stored: StoredMatch) -> tuple[str, Plan]:
        file = sitter.keeper.file = MatchFile.reopen(stored)
        self._platform.claim(seat_id(stored.id, stored.seat))
        return file.header.players[stored.seat].name, Resuming(stored.id)

    def _sit(self, plan: Callable[[Sitter], tuple[str, Plan]]) -> None:
        """As soon as the last sitting has taken its leave."""
        self._next = plan
        self._stand_up()
        self._store.transact(self._prepare, self._begin)

    def _prepare(self) -> Driver | None:
        if self.driver:
            return None
        self._platform.release()
        plan, self._next = self._next, None
        if not plan:
            return None
        keeper = HomeKeeper(self.home)
        keeper.relay = self._platform.relay
        keeper.use_routes((Relay(keeper.relay),) if keeper.relay else ())
        sitter = Sitter(self.presenter, self._platform, self._store, keeper, self._stood_up)
        name, planned = plan(sitter)
        sitting = Sitting(Me(name, keeper, os.urandom, time.time), planned)
        self._sitter = sitter
        return Driver(self._platform, self._store, sitting, self._token_secret(), sitter)

    def _begin(self, prepared: Finished) -> None:
        if prepared.error:
            self.presenter.failed(known(prepared.error))
        elif isinstance(prepared.result, Driver) and self._sitter:
            self.driver = prepared.result
            self._sitter.begin()
            self.driver.tell()

    def _stood_up(self) -> None:
        self.driver = None
        self._store.transact(self._prepare, self._begin)

    # At the table.

    def accept(self, accepted: bool) -> None:
        self._answer(accepted)

    def choose(self, choice: Choice) -> None:
        self._answer(choice)

    def chat(self, text: str, phrase: Phrase | None) -> Unsaid | None:
        if not (self.driver and self._sitter):
            return Unsaid.NOBODY_THERE
        self._sitter.unsaid = None
        self.driver.tell(Say(text, phrase))
        return self._sitter.unsaid

    def rematch(self) -> None:
        self._tell(Wish())

    def leave(self) -> None:
        self._next = None
        if self.driver and self._sitter:
            self._cancelled = self._sitter.invite
            self._sitter.drop_invite()
        self._stand_up()

    def _stand_up(self) -> None:
        if self.driver and self._sitter:
            self._sitter.walk_away()
            self.driver.tell(Leave())

    def taken(self) -> None:
        if self.driver:
            self.driver.stop(MatchInUse(_("another tab has taken over this match")))

    def _answer(self, value: Choice | bool) -> None:
        if self._sitter and (ask := self._sitter.question):
            self._tell(Answer(ask, value))

    def _tell(self, given: Input) -> None:
        if self.driver:
            self.driver.tell(given)

    # The home.

    def change(
        self, job: Callable[[], _Result], then: Callable[[_Result | KoiKoiError], None]
    ) -> None:
        def stored(finished: Finished) -> None:
            then(known(finished.error) if finished.error else cast(_Result, finished.result))

        self._store.transact(job, stored)

    def discard(self, id: str) -> None:
        discard_match(seats := find_match(self.home, id))
        for stored in seats:  # which stops any tab that is playing it
            self._platform.claim(seat_id(id, stored.seat))

    def _friends(self) -> list[Friend]:
        """Matches are listed without them, and `read_friends` would make a list from the logs."""
        with suppress(DamagedHome):
            return read_friends(self.home) if self.home.friends_path.exists() else []
        return []

    def _dialable(self, text: str) -> Invite:
        invite = Invite.parse(text)
        if not (isinstance(invite.address, Relay) and invite.address.url == self._platform.relay):
            # A link to this very copy can be taken only by its relay's own page.
            leads_here = invite.copy == self._platform.base
            raise OtherRelay(replace(invite, copy=None) if leads_here else invite)
        return invite

    def _token_secret(self) -> bytes:
        path = self.home.path / "relay-secret"
        if not path.exists() or path.stat().st_size != _SECRET_SIZE:
            write_file(path, os.urandom(_SECRET_SIZE))
        return path.read_bytes()


def _gone() -> NoSuchMatch:
    return NoSuchMatch(_("that match is over, or this browser no longer has it"))
