"""What a backup holds: one record for the home, then one for each finished log.

No unfinished match is in it, for a log that has lost entries can be led to give its hand away.
"""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import msgpack

from koikoi_net.backup.errors import BadBackup
from koikoi_net.backup.sealed_file import write_sealed
from koikoi_net.crypto.identity import Identity
from koikoi_net.errors import KoiKoiError
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.rule_files import is_preset, parse_rules
from koikoi_net.formats.user_files import MAX_TOML, read_bytes
from koikoi_net.language import _
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import split_log
from koikoi_net.storage.config import SETTINGS, Config, setting_value
from koikoi_net.storage.default_rules import default_rules_path
from koikoi_net.storage.durable import replacing
from koikoi_net.storage.friend_file import Friend, decode_friends, encode_friends, read_friends
from koikoi_net.storage.home import KEY_FILES, KEY_NAME, Home
from koikoi_net.storage.match_index import IndexedMatch
from koikoi_net.storage.matches import fullest


@dataclass(frozen=True)
class Belongings:
    """A home without its matches."""

    keys: dict[str, Identity] = field(repr=False)  # by file name
    friends: list[Friend]
    config: Config
    rules_file: bytes | None  # the one that the `rules` setting names

    @classmethod
    def of(cls, home: Home) -> "Belongings":
        config, rules_file = home.config(), None
        if path := default_rules_path(home):
            with suppress(UnreadableFile):  # lost rules must not stand in the way of saving a key
                parse_rules(data := read_bytes(path, MAX_TOML))
                rules_file = data
            config = replace(config, rules=None)
        return cls(home.identities(), read_friends(home), config, rules_file)

    @property
    def identity(self) -> Identity:
        return self.keys[KEY_FILES[0]]

    def encode(self) -> bytes:
        settings = {name: value for name, value in asdict(self.config).items() if value}
        keys = {name: identity.secret for name, identity in self.keys.items()}
        friends = encode_friends(self.friends)
        fields = {"keys": keys, "friends": friends, "settings": settings, "rules": self.rules_file}
        return bytes(msgpack.packb(fields))

    @classmethod
    def decode(cls, record: bytes) -> "Belongings":
        with _refusing_nonsense():
            fields = msgpack.unpackb(record)
            keys = {name: Identity(secret) for name, secret in fields["keys"].items()}
            if KEY_FILES[0] not in keys or not all(map(KEY_NAME.fullmatch, keys)):
                raise ValueError
            # A later release may have more settings.
            known = {name: text for name, text in fields["settings"].items() if name in SETTINGS}
            config = Config(**{name: setting_value(name, text) for name, text in known.items()})
            if config.rules and not is_preset(config.rules):
                raise ValueError
            if fields["rules"] is not None:
                if len(fields["rules"]) > MAX_TOML:
                    raise ValueError
                parse_rules(fields["rules"])
            friends = decode_friends(fields["friends"], Path("friends.json"))
            return cls(keys, friends, config, fields["rules"])


class SavedLog(NamedTuple):
    id: str
    seat: int
    modified: int  # Unix time in nanoseconds, by which matches are listed
    data: bytes

    def encode(self) -> bytes:
        return bytes(msgpack.packb({"seat": self.seat, "time": self.modified, "log": self.data}))

    @classmethod
    def decode(cls, record: bytes) -> "SavedLog":
        """Its file's name comes from the log itself, so a backup can name no other file."""
        with _refusing_nonsense():
            fields = msgpack.unpackb(record)
            seat, modified, data = fields["seat"], fields["time"], fields["log"]
            if type(seat) is not int or type(modified) is not int:
                raise TypeError
            if seat not in (0, 1) or not 0 <= modified < 2**63:
                raise ValueError
            return cls(Header.decode(split_log(data).header).id, seat, modified, data)


def write_backup(
    path: Path, passphrase: str, belongings: Belongings, finished: Iterable[IndexedMatch]
) -> None:
    logs = (log.encode() for match in finished for log in _whole_logs(match))
    with replacing(path) as file:
        write_sealed(file, passphrase, itertools.chain([belongings.encode()], logs))


def _whole_logs(match: IndexedMatch) -> list[SavedLog]:
    """A home that played itself has two, and one of them may lack the end."""
    whole = fullest(match.seats)
    data, modified = whole.read(), max(whole.log_path.stat().st_mtime_ns, 0)
    return [SavedLog(match.id, stored.seat, modified, data) for stored in match.seats]


@contextmanager
def _refusing_nonsense() -> Iterator[None]:
    """Whoever knows the passphrase may have written anything."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, KoiKoiError):
        raise BadBackup(_("it opens, but does not hold what a backup holds")) from None
