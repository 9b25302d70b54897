"""A home as a sitting's `Keeper`, for the terminal and the browser alike."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace

from koikoi_net.bots.levels import LEVELS
from koikoi_net.crypto.identity import Identity, fingerprint
from koikoi_net.language import _
from koikoi_net.link.keeping import Held, Kept
from koikoi_net.link.people import SHORT_FINGERPRINT, Opponent, Person
from koikoi_net.protocol.logfile import split_log
from koikoi_net.storage.errors import DamagedHome, MatchInUse, MissingKey, NoSuchFriend, NoSuchMatch
from koikoi_net.storage.friends import Friends, name_for
from koikoi_net.storage.history import against, tally
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_index import held_matches, indexed_matches
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.storage.matches import find_match
from koikoi_net.transport.routes import Relay, Routes


class HomeKeeper:
    def __init__(self, home: Home, file: MatchFile | None = None) -> None:
        """`file` picks the seat to resume, in a home that has played itself."""
        self.home, self.file = home, file
        self._friends = Friends(home)
        self._routes: Routes = ()
        self.relay: str | None = None  # which the driver sets when the link goes through one

    def use_routes(self, routes: Routes) -> None:
        """How this seat reaches the other, for the next resume."""
        self._routes = routes
        if self.file:
            self.file.update(routes=routes)

    def identity(self, other_than: bytes | None = None) -> Identity:
        return self.home.identity(other_than)

    def create(self, kept: Kept) -> Kept:
        self.close()
        secrets = Secrets(
            kept.master, kept.code, self._routes, kept.bot_level, kept.bot_seed, kept.pinned
        )
        self.file = MatchFile.create(self.home, kept.header, kept.seat, secrets)
        return replace(kept, log_path=str(self.file.stored.log_path))

    def reopen(self, match: str) -> Kept:
        file = self.file = self.file or MatchFile.reopen(find_match(self.home, match)[0])
        stored, secrets = file.stored, file.secrets
        if not (identity := self.home.identity_of(file.header.players[stored.seat].key)):
            message = _("the key that played match {id} is not in {home}")
            raise MissingKey(message.format(id=match, home=self.home.path))
        if secrets.bot_level and secrets.bot_level not in LEVELS:
            message = _("{path} names a bot that this release lacks")
            raise DamagedHome(message.format(path=stored.secrets_path))
        return Kept(
            file.header,
            stored.seat,
            identity,
            secrets.master,
            secrets.code,
            secrets.pinned,
            secrets.bot_level,
            secrets.bot_seed,
            list(file.entries),
            secrets.seed,
            secrets.seed_entry,
            str(stored.log_path),
            self.home.is_main_key(identity.public),
            file.was_copied,
            secrets.set_aside,
        )

    def close(self) -> None:
        if self.file:
            self.file.close()
        self.file = None

    def append(self, frame: bytes) -> None:
        assert self.file
        self.file.append(frame)

    def keep_seed(self, seed: bytes) -> None:
        assert self.file
        self.file.keep_seed(seed)

    def retire(self, match: str) -> None:
        for file in self._opened(match):
            file.retire()

    def remove(self, match: str) -> None:
        for file in self._opened(match):
            file.remove()
            if file is self.file:
                self.file = None

    def set_aside(self, match: str, aside: bool) -> None:
        for file in self._opened(match):
            file.update(set_aside=aside)

    def _opened(self, match: str) -> Iterator[MatchFile]:
        """Nothing, if it is gone, damaged or in another process's hands."""
        if self.file and self.file.stored.id == match:
            yield self.file
            return
        with (
            suppress(NoSuchMatch, DamagedHome, MatchInUse),
            closing(MatchFile.reopen(find_match(self.home, match)[0])) as file,
        ):
            yield file

    def held_with(self, key: bytes) -> list[Held]:
        found = [
            match
            for match in held_matches(self.home)
            if match.opponent is not None
            and match.summary.fingerprints[match.opponent] == fingerprint(key)
        ]
        found.sort(key=lambda match: (match.summary.started, match.id), reverse=True)
        return [
            Held(
                m.id, m.summary.finished, len(split_log(m.seats[0].read()).entries), m.is_set_aside
            )
            for m in found
        ]

    def opponent(self, person: Person, remember: bool) -> Opponent:
        known = (self._friends.meet if remember else self._friends.recognise)(*person)
        friend, namesake = known.friend, known.namesake
        # The relay inside `host --web` is none of the routes, and will not be there next time.
        if friend and self.relay and Relay(self.relay) in self._routes:
            self._friends.note_relay(person.key, self.relay)
        # Read afresh: meeting them may have just put their name in place of `Player`.
        label = name_for(self._friends.all(), fingerprint(person.key), person.name)
        # The match at which they sit down has no result yet, and a long log is slow to read.
        opened = self.file.stored.id if remember and self.file else None
        played = against(indexed_matches(self.home, without=opened), friend) if friend else []
        return Opponent(
            person.name,
            fingerprint(person.key),
            known.standing,
            record=tally(played),
            label=namesake.name if namesake else label,
            namesake=namesake.fingerprint if namesake else "",
        )

    def meet_as(self, key: bytes) -> str | None:
        """Its name, unless that would lead elsewhere."""
        friend = self._friends.with_key(key)
        if not (friend and friend.secrets):
            return None
        with suppress(NoSuchFriend):
            if self._friends.find_to_play(friend.name) == friend and friend.name[0] != "-":
                return friend.name
        return friend.fingerprint[:SHORT_FINGERPRINT]

    def friends_secret(self, key: bytes) -> bytes | None:
        friend = self._friends.with_key(key)
        return friend.secrets[0] if friend and friend.key == key and friend.secrets else None

    def keep_friends_secret(self, key: bytes, secret: bytes | None) -> None:
        self._friends.keep_secrets(key, [secret] if secret else [])
