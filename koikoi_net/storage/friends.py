"""The people whom this home has met, and whether the one at the table is among them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from koikoi_net.crypto.identity import fingerprint
from koikoi_net.language import _
from koikoi_net.link.people import SHORT_FINGERPRINT, Standing
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import NameTaken, NoSuchFriend
from koikoi_net.storage.friend_file import Friend, encode_friends, read_friends
from koikoi_net.storage.home import DEFAULT_NAME, Home
from koikoi_net.storage.names import folded, look_alike, names_meant
from koikoi_net.text import check_name, quoted, with_commas
from koikoi_net.transport.errors import BadAddress
from koikoi_net.transport.urls import parse_relay

# A peer chooses its name anew for each match, and must not grow the file without end.
_MAX_ALIASES = 16


@dataclass(frozen=True)
class Recognition:
    standing: Standing
    friend: Friend | None = None  # whose key it is, if it has been met before
    namesake: Friend | None = None  # whose name it uses, for `NEW_KEY`


class Friends:
    """Each call reads the file afresh, and each change is locked and durable when it returns."""

    def __init__(
        self, home: Home, choose: Callable[[str, list[Friend]], Friend] | None = None
    ) -> None:
        """`choose` asks the player, when what they typed fits several friends."""
        self._home, self._choose = home, choose

    def all(self) -> list[Friend]:
        return read_friends(self._home)

    def with_key(self, key: bytes) -> Friend | None:
        return _owner(self.all(), fingerprint(key))

    def with_fingerprint(self, whole: str) -> Friend:
        """Raises `NoSuchFriend`."""
        return _only(whole, [friend for friend in self.all() if whole in friend.fingerprints])

    def recognise(self, name: str, key: bytes) -> Recognition:
        """Changes nothing."""
        if self._home.identity_of(key):
            return Recognition(Standing.OWN)
        return _recognise(self.all(), name, fingerprint(key))

    def meet(self, name: str, key: bytes) -> Recognition:
        """Who this was until now. The key is remembered, but a doubt about it stays."""
        if self._home.identity_of(key):
            return Recognition(Standing.OWN)
        with self._editing() as friends:
            found = _recognise(friends, name, fingerprint(key))
            friend = found.friend or Friend(fingerprint(key), name)
            if found.namesake:
                _put(friends, replace(friend, borrowed=name))
            else:
                # The first release kept names in lower case.
                is_better = friend.name in (DEFAULT_NAME, name.casefold())
                label = name if is_better and name not in friend.aliases else friend.name
                _put(friends, replace(friend, name=label, aliases=_with(friend.aliases, name)))
        return found

    def keep_secrets(self, key: bytes, secrets: Sequence[bytes]) -> None:
        """Replace a friend's meeting secrets, and make `key` the one that is met by name.

        There may be several, so that the old one can stay until both sides hold the new. A key
        that has not been met, or has been forgotten since, keeps none.
        """
        current = fingerprint(key)
        with self._editing() as friends:
            if friend := _owner(friends, current):
                earlier = tuple(other for other in friend.fingerprints if other != current)
                friend = replace(friend, fingerprint=current, earlier=earlier)
                _put(friends, replace(friend, key=key, secrets=tuple(secrets)))

    def find(self, typed: str, rather_than: Friend | None = None) -> Friend:
        """By name, or by the start of a fingerprint. Raises `NoSuchFriend` unless one fits."""
        friends = self.all()
        # Both, or a peer could take the start of another's fingerprint for its name.
        found = [*_by_name(friends, typed), *_by_fingerprint(friends, typed)]
        return self._one(typed, [friend for friend in found if friend != rather_than] or found)

    def find_to_play(self, typed: str) -> Friend:
        """As `find`, but a name never leads to a key that has only borrowed it."""
        friends = self.all()
        found = _by_name([friend for friend in friends if not _is_impostor(friends, friend)], typed)
        found = [friend for friend in found if friend.secrets] or found
        return self._one(typed, [*found, *_by_fingerprint(friends, typed)])

    def _one(self, typed: str, found: list[Friend]) -> Friend:
        found = list(dict.fromkeys(found))
        return self._choose(typed, found) if self._choose and found[1:] else _only(typed, found)

    def note_relay(self, key: bytes, relay: str) -> None:
        """Where this friend has just been met, and so where to wait for them next time."""
        with suppress(BadAddress), self._editing() as friends:
            if friend := _owner(friends, fingerprint(key)):
                _put(friends, replace(friend, relay=parse_relay(relay)))

    def rename(self, friend: Friend, name: str) -> Friend:
        """Also settles a doubt: this key is somebody else, whatever it calls itself."""
        name = check_name(name.strip())
        with self._editing() as friends:
            friend = _current(friends, friend)
            for other in friends:
                if other != friend and other.aliases and look_alike(other.name, name):
                    message = _("another friend is called {name} already")
                    raise NameTaken(message.format(name=other.name))
            aliases = _with(_with(friend.aliases, friend.borrowed or name), name)
            return _put(friends, replace(friend, name=name, aliases=aliases, borrowed=None))

    def join(self, new: Friend, old: Friend) -> Friend:
        """They are one person, who keeps `old`'s name and is met by `new`'s key."""
        with self._editing() as friends:
            new, old = _current(friends, new), _current(friends, old)
            if new == old:
                raise NoSuchFriend(_("those two are one friend already"))
            aliases = old.aliases
            for name in (*new.aliases, old.name):
                aliases = _with(aliases, name)
            friends.remove(old)
            # To have borrowed some third friend's name is still in doubt.
            is_settled = not new.borrowed or _answers_to(old, new.borrowed)
            joined = replace(
                new,
                name=old.name,
                aliases=aliases,
                borrowed=None if is_settled else new.borrowed,
                earlier=(*new.earlier, *old.fingerprints),
                relay=new.relay or old.relay,
            )
            return _put(friends, joined)

    def forget(self, friend: Friend) -> None:
        with self._editing() as friends:
            friends.remove(_current(friends, friend))

    def adopt(self, others: list[Friend], *, under_another_key: bool) -> None:
        """Add a backup's friends, and the secrets that ours lack.

        Otherwise, where both know a key, ours stands unless we change our own.
        """
        with self._editing() as friends:
            # With no file, ours are only what the logs say.
            if under_another_key or not self._home.friends_path.exists():
                theirs = {key for other in others for key in other.fingerprints}
                kept = [friend for friend in friends if theirs.isdisjoint(friend.fingerprints)]
                # Any secrets of ours were agreed with the key that is going.
                friends[:] = [replace(friend, secrets=()) for friend in kept]
            ours = [friend for friend in friends if not _owner(others, friend.fingerprint)]
            for other in others:
                same = _owner(friends, other.fingerprint)
                if same and same.fingerprint == other.fingerprint:
                    if other.secrets and not same.secrets:
                        same = replace(same, key=other.key, secrets=other.secrets)
                    _put(friends, replace(same, relay=same.relay or other.relay))
                elif not any(_owner(friends, key) for key in other.fingerprints):
                    friends.append(other)
                    # Whoever has taken the name here meanwhile was never compared with them.
                    for friend in ours:
                        if friend.aliases and _answers_to(other, friend.name):
                            _put(friends, replace(friend, aliases=(), borrowed=friend.name))

    @contextmanager
    def _editing(self) -> Iterator[list[Friend]]:
        with self._home.lock():
            friends = self.all()
            before = list(friends)
            yield friends
            if friends != before or not self._home.friends_path.exists():
                write_file(self._home.friends_path, encode_friends(friends))


def name_for(friends: list[Friend], key: str, own_name: str) -> str:
    """Our name for whoever has that fingerprint. A name that is only borrowed is not ours."""
    friend = _owner(friends, key)
    return friend.name if friend and friend.name in friend.aliases else own_name


def namesake_of(friends: list[Friend], friend: Friend) -> Friend | None:
    """Whose name this friend has used, if the player has yet to say who it is."""
    return (
        _recognise(friends, friend.borrowed, friend.fingerprint).namesake
        if friend.borrowed
        else None
    )


def _is_impostor(friends: list[Friend], friend: Friend) -> bool:
    """Whether even our label for this key is only a name that it has borrowed."""
    return friend.name not in friend.aliases and bool(
        _recognise(friends, friend.name, friend.fingerprint).namesake
    )


def _recognise(friends: list[Friend], name: str, key: str) -> Recognition:
    friend = _owner(friends, key)
    if friend and friend.name not in friend.aliases:
        friend = replace(friend, name=name)  # it must not keep a label that it only borrowed
    # Only the very name is taken for granted, or a key could creep up on one by look-alikes.
    if not (friend and name in friend.aliases):
        for other in reversed(friends):
            if key not in other.fingerprints and _answers_to(other, name):
                return Recognition(Standing.NEW_KEY, friend, other)
    return Recognition(Standing.KNOWN if friend else Standing.FIRST_TIME, friend)


def _answers_to(friend: Friend, name: str) -> bool:
    """Everybody who was never asked for a name has the default one, so it is nobody's."""
    return name != DEFAULT_NAME and any(look_alike(alias, name) for alias in friend.aliases)


def _by_name(friends: list[Friend], typed: str) -> list[Friend]:
    named = [friend for friend in friends if folded(friend.name) == folded(typed)]
    meant = set(map(folded, names_meant(typed, (friend.name for friend in friends))))
    return named or [f for f in friends if folded(f.name) in meant or look_alike(f.name, typed)]


def _by_fingerprint(friends: list[Friend], typed: str) -> list[Friend]:
    if not re.fullmatch("[0-9a-f]{4,32}", start := folded(typed)):
        return []
    return [f for f in friends if any(key.startswith(start) for key in f.fingerprints)]


def _only(typed: str, found: list[Friend]) -> Friend:
    if not found:
        raise NoSuchFriend(_("you have no friend called {name}").format(name=quoted(typed)))
    if len(found) > 1:
        starts = {friend.fingerprint[:SHORT_FINGERPRINT] for friend in found}
        length = SHORT_FINGERPRINT if len(starts) == len(found) else None
        keys = with_commas(f"{friend.fingerprint[:length]} ({friend.name})" for friend in found)
        message = _("{name} fits more than one key; give one of these in its place: {keys}")
        raise NoSuchFriend(message.format(name=quoted(typed), keys=keys))
    return found[0]


def _owner(friends: list[Friend], key: str) -> Friend | None:
    return next((friend for friend in friends if key in friend.fingerprints), None)


def _current(friends: list[Friend], friend: Friend) -> Friend:
    """As the file has it now: another process may have changed it."""
    found = _owner(friends, friend.fingerprint)
    return _only(friend.name, [found] if found else [])


def _put(friends: list[Friend], friend: Friend) -> Friend:
    if old := _owner(friends, friend.fingerprint):
        friends[friends.index(old)] = friend
    else:
        friends.append(friend)
    return friend


def _with(aliases: tuple[str, ...], name: str) -> tuple[str, ...]:
    """The first names are kept, since a flood of later ones could push out the one that counts."""
    return aliases if name in aliases else (*aliases[: _MAX_ALIASES - 1], name)
