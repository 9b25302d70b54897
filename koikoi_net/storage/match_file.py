"""One seat's log, locked and open for appending. An entry is durable when `append` returns."""

import os
from contextlib import ExitStack, suppress
from dataclasses import replace
from threading import Lock
from typing import Any, Self

from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import read_bytes
from koikoi_net.language import _
from koikoi_net.protocol.errors import Flaw, Unreadable
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import MAX_LOG, framed, join_log
from koikoi_net.storage.durable import file_number, make_folder, remove, sync, write_file, writing
from koikoi_net.storage.errors import DamagedHome, NoSuchMatch
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.storage.matches import StoredMatch
from koikoi_net.storage.recovery import surviving_entries
from koikoi_net.wording.causes import why


class MatchFile:
    """Made by `create` or `reopen`, and held until `close`."""

    def __init__(self, stored: StoredMatch, lock: ExitStack) -> None:
        self.stored = stored
        self._changing = Lock()  # seeds are kept in a thread, and routes outside it
        self.secrets = Secrets.read(stored.secrets_path)
        try:
            self.header, self.entries = surviving_entries(read_bytes(stored.log_path, MAX_LOG))
            if self.header.id != stored.id:
                raise Unreadable(Flaw.OTHER_MATCH)
        except (Unreadable, UnreadableFile) as error:
            message = _("{path} is damaged: {cause}")
            raise DamagedHome(message.format(path=stored.log_path, cause=why(error))) from None
        with writing(stored.log_path):
            self._file = lock.enter_context(stored.log_path.open("r+b", buffering=0))
            self._file.truncate(len(join_log(self.header.encoded, self.entries)))
            self._file.seek(0, os.SEEK_END)
            # The last process may have died between a write and its sync.
            sync(self._file.fileno())
        self._held = lock.pop_all()

    @classmethod
    def create(cls, home: Home, header: Header, seat: int, secrets: Secrets) -> Self:
        stored = StoredMatch(home.matches_folder, header.id, seat)
        make_folder(stored.folder)
        with _locked(stored) as lock:
            # Secrets first: a log that can be found can always be resumed.
            secrets.write(stored.secrets_path)
            write_file(stored.log_path, join_log(header.encoded, []))
            return cls(stored, lock)

    @classmethod
    def reopen(cls, stored: StoredMatch) -> Self:
        with _locked(stored) as lock:
            if not stored.resumable:
                raise NoSuchMatch(_("match {id} is over").format(id=stored.id))
            return cls(stored, lock)

    def append(self, frame: bytes) -> None:
        with writing(self.stored.log_path):
            data = framed(frame)
            while data:
                data = data[self._file.write(data) :]
            sync(self._file.fileno())
        self.entries.append(frame)

    def keep_seed(self, seed: bytes) -> None:
        self.update(seed=seed, seed_entry=len(self.entries), log_inode=self._inode())

    @property
    def was_copied(self) -> bool:
        """Whether the log is another file than when the seed was drawn. Snapshots do not show."""
        return self.secrets.log_inode not in (0, self._inode())

    def _inode(self) -> int:
        return file_number(self._file.fileno())

    def update(self, **changes: Any) -> None:
        """Change fields of the secrets, durably."""
        with self._changing:
            secrets = replace(self.secrets, **changes)
            if secrets != self.secrets and self.stored.resumable:
                secrets.write(self.stored.secrets_path)
                self.secrets = secrets

    def retire(self) -> None:
        """Forget the secrets: nothing more will be added to this log."""
        with self._changing:  # or an `update` under way would write them again
            remove(self.stored.secrets_path)

    def remove(self) -> None:
        """Delete an attempt that never became a match."""
        self._file.close()
        remove(self.stored.log_path)
        self.retire()
        self.close()

    def close(self) -> None:
        self._held.close()
        if not self.stored.resumable:
            # With the secrets gone there is nothing left for the lock to guard.
            with suppress(OSError):
                self.stored.lock_path.unlink()


def _locked(stored: StoredMatch) -> ExitStack:
    stack = ExitStack()
    stack.enter_context(stored.lock())
    return stack
