"""`friends.json`, and the first release's `known.json`, which stands in until that is written."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from koikoi_net.errors import BadName
from koikoi_net.formats.user_files import naming, read_bytes
from koikoi_net.language import _
from koikoi_net.safe_text import MAX_NAME_LENGTH
from koikoi_net.storage.errors import DamagedHome, NewerHome
from koikoi_net.storage.home import Home
from koikoi_net.text import check_name
from koikoi_net.transport.errors import BadAddress
from koikoi_net.transport.urls import parse_relay

VERSION = 1
# Some twenty thousand friends.
_MAX_FILE = 16 * 1024 * 1024
_MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Friend:
    """Somebody who has been met. The key is who they are, and the name only a label."""

    fingerprint: str
    name: str
    # The names under which this key is taken for granted: those it has used, and ours for it.
    aliases: tuple[str, ...] = ()
    # Another friend's name that this key has used, until the player says who it is.
    borrowed: str | None = None
    # The same person's other keys.
    earlier: tuple[str, ...] = ()
    # What meeting by name needs: the key behind `fingerprint`, and the secrets agreed with it.
    key: bytes | None = None
    secrets: tuple[bytes, ...] = field(default=(), repr=False)
    # Where we last met through a relay. Release 1.1 passes over it, so the version stays.
    relay: str | None = None

    @property
    def fingerprints(self) -> tuple[str, ...]:
        return self.fingerprint, *self.earlier


def encode_friends(friends: Iterable[Friend]) -> bytes:
    stored = {"version": VERSION, "friends": [asdict(friend) for friend in friends]}
    return json.dumps(stored, indent=1, default=bytes.hex).encode()


def decode_friends(data: bytes, path: Path) -> list[Friend]:
    with _blaming(path):
        stored = json.loads(data)
        if stored["version"] > VERSION:
            raise NewerHome(_("{path} was written by a newer release").format(path=path))
        listed = _list(stored["friends"])
    friends = []
    for number, fields in enumerate(listed, 1):
        with _blaming(path, number):
            friends.append(_friend(fields))
    return friends


def friends_source(home: Home) -> Path:
    return home.friends_path if home.friends_path.exists() else home.path / "known.json"


def read_friends(home: Home) -> list[Friend]:
    """Writes nothing."""
    if (path := friends_source(home)) == home.friends_path:
        return decode_friends(_read(path), path)
    return _from_first_release(home, _known_names(path))


def _from_first_release(home: Home, names: dict[str, list[str]]) -> list[Friend]:
    """It kept names in lower case and left out `Player`, so the logs fill in the rest."""
    from koikoi_net.storage.match_index import indexed_matches

    friends = {key: Friend(key, known[-1], tuple(known)) for key, known in names.items()}
    for match in reversed(indexed_matches(home)):
        if (seat := match.opponent) is None:
            continue
        name, key = match.summary.names[seat], match.summary.fingerprints[seat]
        if name.casefold()[:MAX_NAME_LENGTH] in names.get(key, ()):
            friends[key] = Friend(key, name, tuple(dict.fromkeys([*names[key], name])))
        elif match.summary.finished and not match.is_against_a_bot_name:
            friends.setdefault(key, Friend(key, name, (name,)))
    return list(friends.values())


def _known_names(path: Path) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    with _blaming(path):
        for name, keys in (json.loads(_read(path)) if path.exists() else {}).items():
            for key in _list(keys):
                # Lower case can be longer: ß became ss.
                names.setdefault(_fingerprint(key), []).append(check_name(name[:MAX_NAME_LENGTH]))
    return names


def _friend(fields: Any) -> Friend:
    friend = Friend(
        fingerprint=_fingerprint(fields["fingerprint"]),
        name=check_name(fields["name"]),
        aliases=tuple(map(check_name, _list(fields["aliases"]))),
        borrowed=None if fields["borrowed"] is None else check_name(fields["borrowed"]),
        earlier=tuple(map(_fingerprint, _list(fields["earlier"]))),
        key=None if fields["key"] is None else bytes.fromhex(fields["key"]),
        secrets=tuple(map(bytes.fromhex, _list(fields["secrets"]))),
        relay=None if fields.get("relay") is None else parse_relay(fields["relay"]),
    )
    if friend.secrets and (len(friend.key or b"") != 32 or not all(friend.secrets)):
        raise ValueError
    return friend


def _fingerprint(value: str) -> str:
    if not re.fullmatch("[0-9a-f]{32}", value):
        raise ValueError
    return value


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError
    return value


def _read(path: Path) -> bytes:
    with naming(path, DamagedHome):
        return read_bytes(path, _MAX_FILE)


@contextmanager
def _blaming(path: Path, friend: int = 0) -> Iterator[None]:
    """Whatever is wrong with the JSON becomes `DamagedHome`, with its place if it has one."""
    try:
        yield
    except (*_MALFORMED, BadName, BadAddress) as error:
        if isinstance(error, json.JSONDecodeError):
            place = _("line {line}, column {column}").format(line=error.lineno, column=error.colno)
        elif isinstance(error, UnicodeDecodeError):
            place = _("byte {number}").format(number=error.start + 1)
        else:
            place = _("friend {number}").format(number=friend) if friend else _("its start")
        message = _("{path}, the list of the keys met so far, is damaged at {place}")
        raise DamagedHome(message.format(path=path, place=place)) from None
