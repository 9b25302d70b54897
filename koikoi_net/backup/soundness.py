"""Whether the home's logs are still as they were written.

Each entry was refereed when it came, and is signed over all before it, so the signatures are enough
to show any change. They are slow, so a finished log is remembered by its hash.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

from koikoi_net.language import _
from koikoi_net.protocol.errors import Flaw, Unreadable
from koikoi_net.protocol.logfile import join_log
from koikoi_net.protocol.verify import skim_log
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import CannotWrite, DamagedHome
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import StoredMatch
from koikoi_net.storage.recovery import surviving_entries
from koikoi_net.wording.causes import why


class SoundLogs:
    def __init__(self, hashes: dict[str, str]) -> None:
        self._hashes = hashes  # by file name

    def is_finished(self, stored: StoredMatch, data: bytes) -> bool:
        """Whether this is the whole of that seat's log. Raises `DamagedHome`."""
        known = self._hashes.get(stored.log_path.name)
        if known == sha256(data).hexdigest():
            return True
        try:
            header, entries = surviving_entries(data)
            if header.id != stored.id:
                raise Unreadable(Flaw.OTHER_MATCH)
            signed = join_log(header.encoded, entries)
            finished = skim_log(signed).verdict == "valid"
            # Only a match that was left unfinished can have been cut off in mid-write.
            is_torn = signed != data and (finished or not (stored.resumable or stored.discarded))
            if is_torn or (known and not finished):
                raise Unreadable(Flaw.DAMAGED_ENTRY, about=str(len(entries)))
        except Unreadable as error:
            message = _("{path} is damaged: {cause}")
            raise DamagedHome(message.format(path=stored.log_path, cause=why(error))) from None
        if finished:
            self.remember(stored, data)
        return finished

    def remember(self, stored: StoredMatch, data: bytes) -> None:
        self._hashes[stored.log_path.name] = sha256(data).hexdigest()


@contextmanager
def sound_logs(home: Home) -> Iterator[SoundLogs]:
    path, before = home.path / "sound-logs.json", {}
    with suppress(OSError, ValueError, TypeError, RecursionError):
        before = dict(json.loads(path.read_bytes()))
    hashes = dict(before)
    try:
        yield SoundLogs(hashes)
    finally:
        if hashes != before:  # also after Ctrl-C, so that the work is not done twice
            with suppress(CannotWrite):  # a read-only home is only slower
                write_file(path, json.dumps(hashes, indent=0).encode())
