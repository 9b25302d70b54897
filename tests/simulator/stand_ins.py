"""A disk in memory, and a deck and signatures so cheap that an evening takes milliseconds."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

from koikoi_net.crypto.identity import Identity
from koikoi_net.errors import KoiKoiError
from koikoi_net.link import framing, guest, handshake, host, reception, seat, session
from koikoi_net.link.keeping import Held
from koikoi_net.link.people import Opponent, Standing
from koikoi_net.protocol import header
from koikoi_net.protocol.codec import pack, unpack
from koikoi_net.protocol.errors import Altered, Flaw
from koikoi_net.protocol.referee import Due

_DEAL = [Due(seat, kind) for kind in ("key", "play", "open") for seat in (0, 1)]
ORDER = [Due(0, "coin"), Due(1, "coin"), *_DEAL]


def digest(*parts):
    return sha256(b"".join(parts)).digest()


class Position(NamedTuple):
    number: int


class CheapPlayer:
    """As much of `Player` and its referee as the link uses. It plays one deal of two moves."""

    can_prepare = False

    def __init__(self, header, seat, identity, master, seed):
        self.referee, self.header, self.seat = self, header, seat
        self.signed, self._bodies, self._seed = [], [], seed
        self._look()

    def _look(self):
        count = len(self.signed)
        self.head = self.signed[-1].head if count else self.header.digest
        self.due = ORDER[count] if count < len(ORDER) else None
        self.is_due = bool(self.due) and self.due[0] == self.seat
        self.must_choose = self.due == (self.seat, "play")
        self.needs_seed = self.due == (self.seat, "key")
        self.view = SimpleNamespace(match=Position(count), legal=["left", "right"])

    @property
    def lacks_seed(self):
        key, opened = (ORDER.index((self.seat, kind)) for kind in ("key", "open"))
        return key < len(self._bodies) <= opened and self._bodies[key] != digest(self._seed)

    def draw_seed(self, random):
        self._seed = random
        return random

    def restore(self, entries):
        for frame in entries:
            self.push(frame)

    def push(self, frame):
        if not self.due or frame[:64] != 2 * (head := digest(self.head, frame[64:])):
            raise Altered(Flaw.UNSIGNED)
        self.signed.append(SimpleNamespace(head=head))
        self._bodies.append(unpack(frame[64:])[3])
        self._look()

    def act(self, choice=None):
        body = {"key": digest(self._seed), "play": choice, "open": self._seed}.get(self.due[1])
        raw = pack([len(self.signed), *self.due, body])
        self.push(frame := 2 * digest(self.head, raw) + raw)
        return frame


@contextmanager
def quick_codes():
    with patch.object(reception, "code_key", lambda code: digest(code.encode())):
        yield


@contextmanager
def cheap_deck():
    def sign(self, label, *items):
        return 2 * digest(self.public, handshake.hash32(label, *items))

    def decode_rules(value, real=header.decode_rules):
        return decoded.get(key := repr(value)) or decoded.setdefault(key, real(value))

    decoded, valid, encode_rules = {}, cache(header.is_valid_point), cache(header.encode_rules)
    with ExitStack() as stack:
        stack.enter_context(quick_codes())
        for owner, name, value in (
            (framing, "unpack", lru_cache(64)(unpack)),
            (session, "Player", CheapPlayer),
            (seat, "verdict_of", lambda referee: SimpleNamespace(log=referee)),
            (Identity, "sign", sign),
            (handshake, "is_signed", lambda key, what, signed: signed == 2 * digest(key, what)),
            *((module, "is_valid_point", valid) for module in (handshake, header)),
            *((module, "decode_rules", decode_rules) for module in (header, host, guest)),
            *((module, "encode_rules", encode_rules) for module in (header, host, guest)),
        ):
            stack.enter_context(patch.object(owner, name, value))
        yield


class Crash(BaseException):
    """The process dies here."""


class DiskFull(KoiKoiError):
    pass


@lru_cache(256)
def _kind_of(frame):
    return tuple(unpack(frame[64:])[1:3])


def _has_a_move(log):
    """Or else its last `open` ends a misdeal."""
    return _kind_of(log[-3])[1] in ("play", "resign")


class Disk:
    """A `Keeper`. `hazard` is called just before and just after each write, and may raise."""

    def __init__(self, identity, hazard=lambda before: None):
        self._identity, self._hazard = identity, hazard
        self.logs = {}  # by id, each a tuple of entries
        self.secrets = {}  # by id, each a `Kept`
        self.headers = {}
        self.friend = None  # the friends' secret
        self.open = None

    def copy(self):
        return dict(self.logs), dict(self.secrets), self.friend

    def restore(self, copy):
        self.logs, self.secrets, self.friend = dict(copy[0]), dict(copy[1]), copy[2]

    def is_finished(self, match):
        log = self.logs.get(match)
        return bool(log) and _kind_of(log[-1]) == (1, "open") and _has_a_move(log)

    @contextmanager
    def _writing(self):
        self._hazard(before=True)
        yield
        self._hazard(before=False)

    def _change(self, match, **changes):
        with self._writing():
            if match in self.secrets:
                self.secrets[match] = replace(self.secrets[match], **changes)

    def identity(self, other_than=None):
        return self._identity

    def create(self, kept):
        with self._writing():
            self.open = kept.header.id
            self.headers[self.open] = kept.header.encoded
            self.secrets[self.open], self.logs[self.open] = kept, ()
        return kept

    def reopen(self, match):
        self.open = match
        return replace(self.secrets[match], entries=list(self.logs[match]))

    def close(self):
        self.open = None

    def append(self, frame):
        assert self.open in self.secrets, "an entry was added after the secrets had gone"
        with self._writing():
            self.logs[self.open] += (frame,)

    def keep_seed(self, seed):
        self._change(self.open, seed=seed, seed_entry=len(self.logs[self.open]))

    def retire(self, match):
        with self._writing():
            self.secrets.pop(match, None)

    def remove(self, match):
        assert len(self.logs.get(match, ())) <= 2, "a match that had begun was deleted"
        with self._writing():
            self.secrets.pop(match, None)
            self.logs.pop(match, None)

    def set_aside(self, match, aside):
        self._change(match, set_aside=aside)

    def held_with(self, key=None):
        latest_first = sorted(self.secrets, key=lambda id: (self.secrets[id].header.started, id))
        return [
            Held(id, self.is_finished(id), len(self.logs[id]), self.secrets[id].set_aside)
            for id in reversed(latest_first)
        ]

    def opponent(self, person, remember):
        return Opponent(person.name, "", Standing.KNOWN)

    def meet_as(self, key):
        return "friend" if self.friend else None

    def friends_secret(self, key):
        return self.friend

    def keep_friends_secret(self, key, secret):
        with self._writing():
            self.friend = secret
