"""A log's header: when, under which rules, and between whom."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from koikoi_net.crypto.group import SIZE, is_valid_point
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import fingerprint
from koikoi_net.game.errors import BadOption
from koikoi_net.game.rules import OPTIONS, STANDARD, Rules
from koikoi_net.protocol.codec import array, binary, integer, pack, typed, unpack
from koikoi_net.protocol.errors import Flaw, Malformed, Unreadable
from koikoi_net.safe_text import excerpt, is_name

FORMAT = 1
HOST, GUEST = 0, 1
TIMES = range(2**33)

# The first 32 options, which every header lists. A newer one is listed only when it is not at its
# default, so adding one changes no earlier log, and a match that does not use it needs no upgrade.
_ALWAYS_WRITTEN = frozenset(
    """comeback cup_is_chaff dealer_privilege double_after_call double_at first_dealer fog_out
    lucky_hands lucky_points max_calls must_match own_call_bonus points.aka_ao points.akatan
    points.ame_shiko points.aotan points.goko points.hanami points.ino_shika_cho points.kasu
    points.sanko points.shiko points.tan points.tane points.tsukimi rain_out rounds set_extras
    stake swap_after_draw table_pairs_redeal viewing_call_bonus""".split()  # noqa: SIM905
)


class Participant(NamedTuple):
    name: str
    key: bytes
    coin_commitment: bytes

    @classmethod
    def of(cls, name: str, key: bytes, master: bytes) -> "Participant":
        return cls(name, key, commit_coin(key, coin_of(master)))

    @classmethod
    def decode(cls, value: object) -> "Participant":
        name, key, committed = array(value, 3, "player")
        if not is_valid_point(binary(key, SIZE, "key")):
            raise Malformed(Flaw.BAD_KEY)
        return cls(decode_name(name), key, binary(committed, SIZE, "coin commitment"))

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key)


@dataclass(frozen=True)
class Header:
    started: int  # Unix time, as the host states it
    rules: Rules
    players: tuple[Participant, Participant]  # the host, then the guest

    @classmethod
    def decode(cls, data: bytes) -> "Header":
        """Raises `Unreadable`."""
        try:
            fields = typed(unpack(data), list, "header")
            if fields and type(fields[0]) is int and fields[0] > FORMAT:
                raise Unreadable(Flaw.NEWER_FORMAT, about=str(fields[0]))
            version, started, options, players = array(fields, 4, "header")
            integer(version, range(FORMAT, FORMAT + 1), "format")
            rules = decode_rules(options)
            host, guest = map(Participant.decode, array(players, 2, "players"))
            if host.key == guest.key:
                raise Malformed(Flaw.ONE_KEY)
            return cls(integer(started, TIMES, "started"), rules, (host, guest))
        except Malformed as error:
            raise Unreadable(error.cause.kind, about=error.cause.about) from None

    @cached_property
    def encoded(self) -> bytes:
        return pack([FORMAT, self.started, encode_rules(self.rules), self.players])

    @cached_property
    def digest(self) -> bytes:
        return hash32("match", self.encoded)

    @property
    def id(self) -> str:
        return self.digest[:8].hex()


def decode_name(value: object) -> str:
    if not is_name(value):
        raise Malformed(Flaw.BAD_NAME)
    return value


def coin_of(master: bytes) -> bytes:
    return hash32("coin", master)


def commit_coin(key: bytes, coin: bytes) -> bytes:
    return hash32("coin-commit", key, coin)


def newer_options(rules: Rules) -> list[str]:
    """The options in use that the first release does not know."""
    return [name for name in rules.differences(STANDARD) if name not in _ALWAYS_WRITTEN]


def encode_rules(rules: Rules) -> list[object]:
    options = rules.options()
    return [[name, options[name]] for name in sorted(_ALWAYS_WRITTEN.union(newer_options(rules)))]


def decode_rules(value: object) -> Rules:
    """A rule set has one encoding, and no other is taken: the match's id is a hash of it."""
    pairs = [array(pair, 2, "option") for pair in typed(value, list, "options")]
    options = {typed(name, str, "option name"): setting for name, setting in pairs}
    for name in options:
        if name not in OPTIONS:
            raise Unreadable(Flaw.NEWER_OPTION, about=excerpt(repr(name)))
    try:
        rules = STANDARD.changed(options)
    except BadOption as error:
        raise Malformed(Flaw.WRONG_VALUE, about=error.cause.about) from None
    if encode_rules(rules) != pairs:
        raise Malformed(Flaw.OPTION_LIST)
    return rules
