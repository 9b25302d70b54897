"""Making a backup: what is sound in a home, and what an earlier backup has that it lacks."""

import itertools
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import BinaryIO, NamedTuple

from koikoi_net.backup.contents import CARRIED, Belongings, SavedLog, read_carried
from koikoi_net.backup.errors import BadBackup
from koikoi_net.backup.sealed_file import read_sealed, record_sizes, write_sealed
from koikoi_net.backup.soundness import SoundLogs, sound_logs
from koikoi_net.crypto.identity import fingerprint, grouped
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import MAX_TOML, read_bytes
from koikoi_net.language import _, ngettext
from koikoi_net.storage.default_rules import default_rules, default_rules_path
from koikoi_net.storage.errors import DamagedHome
from koikoi_net.storage.friend_file import read_friends
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import StoredMatch, stored_matches

# More ids than this would bury the sentence that they are in.
_MOST_NAMED = 5


class _Finished(NamedTuple):
    """A thousand logs are too many to hold, so each is read again when it is sealed."""

    seats: list[StoredMatch]  # a home that played itself has two, and one may lack the end
    whole: StoredMatch
    checksum: int

    def records(self) -> list[bytes]:
        if zlib.crc32(data := self.whole.read()) != self.checksum:
            message = _("{path} changed while it was being read")
            raise DamagedHome(message.format(path=self.whole.log_path))
        modified = max(self.whole.log_path.stat().st_mtime_ns, 0)
        return [SavedLog(seat.id, seat.seat, modified, data).encode() for seat in self.seats]


class Survey:
    """What a backup of a home would hold now, and what it would leave out.

    A damaged key, list of friends or file of settings raises. Other damage is in `damage`.
    """

    def __init__(
        self, home: Home, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> None:
        self._home = home
        self.damage: list[UnreadableFile] = []
        self.belongings = self._belongings()
        self.finished: list[_Finished] = []
        self.unfinished = self.stopped = 0
        matches = stored_matches(home)
        with sound_logs(home) as sound:
            for done, seats in enumerate(matches):
                progress(done, len(matches))
                self._add(sound, seats)

    def write(self, file: BinaryIO, head: bytes, key: bytes, *, with_token: bool = True) -> None:
        first = self.belongings if with_token else self.belongings.without_token()
        write_sealed(file, head, key, itertools.chain([first.encode()], self._log_records()))

    def left_out(self) -> Iterator[str]:
        """In sentences."""
        if self.damage:
            yield _("What is damaged is not in it.")
        if count := self.stopped:
            message = ngettext(
                "{count} match that was stopped before its end is not in it.",
                "{count} matches that were stopped before their end are not in it.",
                count,
            )
            yield message.format(count=count)
        if count := self.unfinished:
            message = ngettext(
                "{count} unfinished match is not in it, and can be finished only here.",
                "{count} unfinished matches are not in it, and can be finished only here.",
                count,
            )
            yield message.format(count=count)

    def lacks(self, earlier: BinaryIO, keys: Iterable[bytes]) -> list[str]:
        """What replacing that backup would lose, in words. Any of `keys` may open it."""
        for key in keys:
            records = read_sealed(earlier, key)
            with suppress(BadBackup):
                theirs = Belongings.decode(next(records, b""))
                return [*self._lacks_belongings(theirs), *self._lacks_logs(records)]
        # Under another passphrase, only the lengths of its logs can be compared.
        sizes: Counter[int] = Counter()
        with suppress(BadBackup):
            sizes.update(filter(None, itertools.islice(record_sizes(earlier), 1, None)))
        count = (sizes - Counter(map(len, self._log_records()))).total()
        return [_more_matches(count)] if count else []

    def _belongings(self) -> Belongings:
        home = self._home
        config, rules_file, files = home.config(), None, {}
        if path := default_rules_path(home):
            config = replace(config, rules=None)
            with self._noting_damage():
                default_rules(home)
                rules_file = read_bytes(path, MAX_TOML)
        for name in CARRIED:
            with self._noting_damage():
                if (data := read_carried(home, name)) is not None:
                    files[name] = data
        return Belongings(home.identities(), read_friends(home), config, rules_file, files)

    def _add(self, sound: SoundLogs, seats: list[StoredMatch]) -> None:
        finished, damage_before = None, len(self.damage)
        for stored in seats:
            with self._noting_damage():
                if sound.is_finished(stored, data := stored.read()):
                    finished = _Finished(seats, stored, zlib.crc32(data))
        if finished:
            self.finished.append(finished)
        elif any(stored.resumable for stored in seats):
            self.unfinished += 1
        elif len(self.damage) == damage_before:
            self.stopped += 1

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        """It must not stand in the way of saving a key."""
        try:
            yield
        except UnreadableFile as error:
            self.damage.append(error)

    def _log_records(self) -> Iterator[bytes]:
        return (record for match in self.finished for record in match.records())

    def _lacks_belongings(self, theirs: Belongings) -> Iterator[str]:
        """A friend who was forgotten, or a setting that was removed, is no loss."""
        ours, home = self.belongings, self._home
        for key in theirs.keys.values():
            if not home.identity_of(key.public):
                yield _("the key {key}").format(key=grouped(fingerprint(key.public)))
        with_secrets = {friend.fingerprint for friend in theirs.friends if friend.secrets}
        for friend in ours.friends:
            if friend.fingerprint in with_secrets and not friend.secrets:
                yield _("the secret by which you meet {name}").format(name=friend.name)
        if theirs.config != ours.config and not home.config_path.exists():
            yield _("your settings")
        if theirs.rules_file and default_rules_path(home) and not ours.rules_file:
            yield _("your default rules")
        for name, data in (theirs.files or {}).items():
            if data and name not in (ours.files or {}):
                yield name

    def _lacks_logs(self, records: Iterator[bytes]) -> Iterator[str]:
        ours, lost = {match.whole.id for match in self.finished}, {}
        with suppress(BadBackup):  # what follows its damage is lost already
            for log in map(SavedLog.decode, records):
                if log.id not in ours:
                    lost[log.id] = _("match {id}").format(id=log.id[:8])
        yield from lost.values() if len(lost) <= _MOST_NAMED else [_more_matches(len(lost))]


def _more_matches(count: int) -> str:
    return ngettext("{count} finished match", "{count} finished matches", count).format(count=count)
