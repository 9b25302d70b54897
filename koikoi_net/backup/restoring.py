"""Adding a backup to a home. Nothing of the home's is lost, and it is safe to do again."""

import itertools
import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import BinaryIO

from koikoi_net.backup.contents import Belongings, SavedLog
from koikoi_net.backup.sealed_file import SealedRecords
from koikoi_net.crypto.identity import Identity, fingerprint
from koikoi_net.storage.config import Config, write_settings
from koikoi_net.storage.durable import write_file, writing
from koikoi_net.storage.friend_file import read_friends
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import KEY_FILES, Home, spare_key_name
from koikoi_net.storage.matches import StoredMatch


class Backup:
    """Opened, and checked to its last byte. Raises `BadBackup`."""

    def __init__(self, file: BinaryIO, passphrase: str) -> None:
        self._records = SealedRecords(file, passphrase)
        records = iter(self._records)
        self.belongings = Belongings.decode(next(records, b""))
        self.matches = len({SavedLog.decode(record).id for record in records})

    def displaced_key(self, home: Home) -> Identity | None:
        """The home's own key, if restoring would put another in its place."""
        ours = home.identities().get(KEY_FILES[0])
        return ours if ours and ours.public != self.belongings.identity.public else None

    def restore(self, home: Home) -> None:
        # Whatever is damaged in the home shows before anything is written.
        config, is_takeover = home.config(), self.displaced_key(home) is not None
        read_friends(home)

        # Friends go first: with no list of its own yet, a home takes one from its logs.
        Friends(home).adopt(self.belongings.friends, under_another_key=is_takeover)
        for record in itertools.islice(self._records, 1, None):
            _restore_log(home, SavedLog.decode(record))
        _restore_settings(home, config, self.belongings, backup_wins=is_takeover)
        with home.lock():
            _restore_keys(home, self.belongings)


def _restore_log(home: Home, log: SavedLog) -> None:
    stored = StoredMatch(home.matches_folder, log.id, log.seat)
    path = stored.log_path
    if path.exists() and (stored.resumable or not _is_start_of(path, log.data)):
        return
    write_file(path, log.data)
    with writing(path):
        os.utime(path, ns=(log.modified, log.modified))


def _is_start_of(path: Path, data: bytes) -> bool:
    return path.stat().st_size < len(data) and data.startswith(path.read_bytes())


def _restore_settings(home: Home, ours: Config, saved: Belongings, backup_wins: bool) -> None:
    theirs = saved.config
    if saved.rules_file and (backup_wins or not ours.rules):
        theirs = replace(theirs, rules=str(_place_rules(home, saved.rules_file)))
    first, second = (theirs, ours) if backup_wins else (ours, theirs)
    merged = {name: value or getattr(second, name) for name, value in asdict(first).items()}
    # A token and its server stay together, and one without a server must not gain the other's.
    owner = first if first.token else second
    merged["token_server"] = owner.token_owner
    if owner is theirs and merged["server"] and not owner.token_owner:
        merged["token"], merged["token_server"] = ours.token, ours.token_owner
    if changes := {name: value for name, value in merged.items() if value != getattr(ours, name)}:
        write_settings(home.config_path, changes)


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
