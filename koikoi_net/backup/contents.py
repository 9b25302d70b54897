"""What a backup holds: one record for the home, then one for each finished log.

No unfinished match is in it, for a log that has lost entries can be led to give its hand away.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import msgpack

from koikoi_net.backup.errors import BadBackup
from koikoi_net.crypto.identity import Identity, fingerprint, grouped
from koikoi_net.errors import KoiKoiError
from koikoi_net.formats.rule_files import is_preset, parse_rules
from koikoi_net.formats.user_files import MAX_TOML, naming, read_bytes
from koikoi_net.language import _
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import split_log
from koikoi_net.storage.config import SETTINGS, Config, setting_value
from koikoi_net.storage.drill_file import merged_progress
from koikoi_net.storage.errors import DamagedHome, NewerHome
from koikoi_net.storage.friend_file import Friend, decode_friends, encode_friends
from koikoi_net.storage.home import DRILLS_FILE, KEY_FILES, KEY_NAME, LESSON_FILE, Home

# The home's other files that a backup carries, each with how copies of it become one. That is
# given one copy to check it, or the home's and then the backup's. It raises `UnreadableFile`,
# or `NewerHome`.
CARRIED: dict[str, Callable[..., bytes]] = {
    LESSON_FILE: lambda *copies: b"",
    DRILLS_FILE: merged_progress,
}
_MAX_CARRIED = 8 * 1024 * 1024


@dataclass(frozen=True)
class Belongings:
    """A home without its matches."""

    keys: dict[str, Identity] = field(repr=False)  # by file name
    friends: list[Friend]
    config: Config
    rules_file: bytes | None  # the one that the `rules` setting names
    files: dict[str, bytes] | None = field(default=None, repr=False)  # release 1.1 carried none

    @property
    def identity(self) -> Identity:
        return self.keys[KEY_FILES[0]]

    def without_token(self) -> "Belongings":
        return replace(self, config=replace(self.config, token=None, token_server=None))

    def described(self, matches: int) -> list[list[str]]:
        """As labels and values, with the number of matches that go with it."""
        return [
            [_("Fingerprint"), grouped(fingerprint(self.identity.public))],
            [_("Friends"), str(len(self.friends))],
            [_("Finished matches"), str(matches)],
        ]

    def encode(self) -> bytes:
        settings = {name: value for name, value in asdict(self.config).items() if value}
        keys = {name: identity.secret for name, identity in self.keys.items()}
        friends = encode_friends(self.friends)
        fields = {"keys": keys, "friends": friends, "settings": settings, "rules": self.rules_file}
        return bytes(msgpack.packb(fields | {"files": self.files}))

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
            if (files := fields.get("files")) is not None:
                files = {name: CARRIED[name](files[name]) for name in CARRIED.keys() & files.keys()}
            return cls(keys, friends, config, fields["rules"], files)


class SavedLog(NamedTuple):
    id: str
    seat: int
    modified: int  # Unix time in nanoseconds, by which matches are listed
    data: bytes
    checked: bool = True  # release 1.1 saved a log without looking at its signatures

    def encode(self) -> bytes:
        fields = {"seat": self.seat, "time": self.modified, "log": self.data}
        return bytes(msgpack.packb(fields | {"checked": self.checked}))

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
            header = Header.decode(split_log(data).header)
            return cls(header.id, seat, modified, data, fields.get("checked") is True)


def read_carried(home: Home, name: str) -> bytes | None:
    """Raises `DamagedHome`."""
    if not (path := home.path / name).exists():
        return None
    with naming(path, DamagedHome):
        return CARRIED[name](read_bytes(path, _MAX_CARRIED))


@contextmanager
def _refusing_nonsense() -> Iterator[None]:
    """Whoever knows the passphrase may have written anything."""
    try:
        yield
    except NewerHome:
        raise BadBackup(_("it was written by a newer release, or is damaged")) from None
    except (ValueError, TypeError, KeyError, AttributeError, KoiKoiError):
        raise BadBackup(_("it opens, but does not hold what a backup holds")) from None
