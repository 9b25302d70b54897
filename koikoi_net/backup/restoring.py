"""Adding a backup to a home. Nothing of the home's is lost, and it is safe to do again."""

import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from koikoi_net.backup.contents import CARRIED, Belongings, SavedLog, read_carried
from koikoi_net.backup.sealed_file import read_sealed
from koikoi_net.backup.soundness import SoundLogs, sound_logs
from koikoi_net.crypto.identity import Identity, fingerprint
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.language import _
from koikoi_net.storage.config import write_settings
from koikoi_net.storage.default_rules import default_rules
from koikoi_net.storage.durable import put_aside, write_file, writing
from koikoi_net.storage.errors import (
    BadDefaultRules,
    DamagedHome,
    DamagedKey,
    NewerHome,
)
from koikoi_net.storage.friend_file import Friend, friends_source, read_friends
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import KEY_FILES, Home, read_key, spare_key_name
from koikoi_net.storage.matches import StoredMatch
from koikoi_net.text import joined, with_commas


class Backup:
    """Opened with its `key_for`, and checked to its last byte. Raises `BadBackup`."""

    def __init__(self, file: BinaryIO, key: bytes, *, with_token: bool = True) -> None:
        self._file, self._key = file, key
        saved = Belongings.decode(next(read_sealed(file, key), b""))
        self.belongings = saved if with_token else saved.without_token()
        self.matches = len({log.id for log in self._logs()})

    def displaced_key(self, home: Home) -> Identity | None:
        """The home's own key, if restoring would put another in its place."""
        with suppress(FileNotFoundError, DamagedKey):
            if (
                ours := read_key(home.path / KEY_FILES[0])
            ).public != self.belongings.identity.public:
                return ours
        return None

    def restore(self, home: Home) -> list[str]:
        """Gives a sentence for each difference. A `Survey` then shows what is still damaged."""
        saved, is_takeover = self.belongings, self.displaced_key(home) is not None
        # Friends go first: with no list of its own yet, a home takes one from its logs.
        said = [*_put_damage_aside(home), *_restore_friends(home, saved.friends, is_takeover)]
        with sound_logs(home) as sound:
            for log in self._logs():
                said += _restore_log(home, sound, log)
        if saved.files is None and self.matches:
            home.note_lesson()
        with home.lock():
            _restore_files(home, saved.files or {})
            said += _restore_settings(home, saved, backup_wins=is_takeover)
            _restore_keys(home, saved)
        return said

    def _logs(self) -> Iterator[SavedLog]:
        return map(SavedLog.decode, itertools.islice(read_sealed(self._file, self._key), 1, None))


def _put_damage_aside(home: Home) -> list[str]:
    """What a newer release wrote is not damage, and stops the restore before it has begun."""
    readers: dict[Path, Callable[[], object]] = {
        friends_source(home): partial(read_friends, home),
        home.config_path: home.config,
        **{path: partial(read_key, path) for path in home.key_paths()},
        **{home.path / name: partial(read_carried, home, name) for name in CARRIED},
    }
    damaged = []
    for path, read in readers.items():
        try:
            read()
        except NewerHome:
            raise
        except UnreadableFile:
            damaged.append(path)
    return [_put_aside(path) for path in damaged]


def _put_aside(path: Path) -> str:
    message = _("{file} was damaged. It is kept as {aside}.")
    return message.format(file=path.name, aside=put_aside(path).name)


def _restore_friends(home: Home, saved: list[Friend], is_takeover: bool) -> Iterator[str]:
    friends = Friends(home)
    lacking = {friend.fingerprint for friend in friends.all() if not friend.secrets}
    friends.adopt(saved, under_another_key=is_takeover)
    theirs = {friend.fingerprint: friend for friend in saved}
    for friend in friends.all():
        if friend.secrets and friend.fingerprint in lacking:
            yield _("The secret by which you meet {name} is back.").format(name=friend.name)
        if (other := theirs.get(friend.fingerprint, friend)).name != friend.name:
            message = _("{name} keeps that name, and is called {other} in the backup.")
            yield message.format(name=friend.name, other=other.name)


def _restore_log(home: Home, sound: SoundLogs, log: SavedLog) -> Iterator[str]:
    stored = StoredMatch(home.matches_folder, log.id, log.seat)
    path = stored.log_path
    with stored.lock() if stored.resumable else nullcontext():
        if path.exists():
            with suppress(DamagedHome):
                if stored.read() == log.data:
                    return
            if not _mends(log, stored, sound):
                message = _("The backup's log of match {id} differs. The one here is kept.")
                yield message.format(id=log.id[:8])
                return
            yield joined(_put_aside(path), _("The backup's log is in its place."))
        write_file(path, log.data)
    with writing(path):
        os.utime(path, ns=(log.modified, log.modified))
    if log.checked:
        sound.remember(stored, log.data)


def _mends(log: SavedLog, stored: StoredMatch, sound: SoundLogs) -> bool:
    """Only a whole log replaces ours, and only if ours is damaged or is the start of it."""
    try:
        ours = stored.read()
        sound.is_finished(stored, ours)
        if not log.data.startswith(ours.rstrip(b"\0")):
            return False
    except DamagedHome:
        pass
    with suppress(DamagedHome):
        return sound.is_finished(stored, log.data)
    return False


def _restore_files(home: Home, saved: dict[str, bytes]) -> None:
    for name, data in saved.items():
        ours = read_carried(home, name)
        write_file(home.path / name, data if ours is None else CARRIED[name](ours, data))


def _restore_settings(home: Home, saved: Belongings, backup_wins: bool) -> Iterator[str]:
    before = ours = home.config()
    theirs = saved.config
    if saved.rules_file:
        try:
            default_rules(home)
        except BadDefaultRules:
            ours = replace(ours, rules=None)
            yield _("Your default rules could not be read. The backup's are used from now on.")
        if backup_wins or not ours.rules:
            theirs = replace(theirs, rules=str(_place_rules(home, saved.rules_file)))
    first, second = (theirs, ours) if backup_wins else (ours, theirs)
    merged = {name: value or getattr(second, name) for name, value in asdict(first).items()}
    # A token and its server stay together, and one without a server must not gain the other's.
    owner = first if first.token else second
    merged["token_server"] = owner.token_owner
    if owner is theirs and merged["server"] and not owner.token_owner:
        merged["token"], merged["token_server"] = ours.token, ours.token_owner
    if changes := {name: value for name, value in merged.items() if value != getattr(before, name)}:
        write_settings(home.config_path, changes)
    if lost := [
        name for name, value in asdict(second).items() if value not in (None, merged[name])
    ]:
        if backup_wins:
            message = _("These settings are now the backup's: {settings}")
        else:
            message = _("These settings differ from the backup's, and stay as they are: {settings}")
        yield message.format(settings=with_commas(lost))


def _place_rules(home: Home, data: bytes) -> Path:
    names = itertools.chain(["rules.toml"], (f"rules-{n}.toml" for n in itertools.count(2)))
    paths = (home.path / name for name in names)
    path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
    write_file(path, data)
    return path


def _restore_keys(home: Home, saved: Belongings) -> None:
    """The main key goes last, so that a restore that was cut short does all of it again."""
    ours = home.identities()
    main = ours.pop(KEY_FILES[0], None)
    kept = {key.public for key in (*ours.values(), saved.identity)}
    for name, key in [*saved.keys.items(), *([(KEY_FILES[0], main)] if main else [])]:
        if key.public not in kept:
            is_free = name != KEY_FILES[0] and name not in ours
            home.write_key(name if is_free else spare_key_name(fingerprint(key.public)), key)
            kept.add(key.public)
    home.write_key(KEY_FILES[0], saved.identity)
