"""`drills.json`: how each position that was set in a drill has gone."""

import json
from typing import TypeAlias

from koikoi_net.coaching.drill import DAYS_TO_LEARN, Attempts
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import decode_text, naming, read_bytes
from koikoi_net.language import _
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import DamagedHome, NewerHome
from koikoi_net.storage.home import Home

VERSION = 1
# Room for some eighty thousand positions.
_MAX_BYTES = 8 << 20

# By a match's id and a place in it, with a space between.
Progress: TypeAlias = dict[str, Attempts]


def read_progress(home: Home) -> Progress:
    if not home.drills_path.exists():
        return {}
    with naming(home.drills_path, DamagedHome):
        return decode_progress(read_bytes(home.drills_path, _MAX_BYTES))


def note_attempts(home: Home, key: str, attempts: Attempts) -> None:
    with home.lock():
        write_file(home.drills_path, encode_progress(read_progress(home) | {key: attempts}))


def merged_progress(*copies: bytes) -> bytes:
    """For a backup. Where two copies hold one position, the later try stands."""
    tries = [item for copy in copies for item in decode_progress(copy).items()]
    return encode_progress(dict(sorted(tries, key=lambda item: item[1].last)))


def encode_progress(progress: Progress) -> bytes:
    positions = {key: attempts._asdict() for key, attempts in progress.items()}
    return json.dumps({"version": VERSION, "positions": positions}, sort_keys=True).encode()


def decode_progress(data: bytes) -> Progress:
    """Raises `UnreadableFile`."""
    try:
        stored = json.loads(decode_text(data))
        if stored["version"] > VERSION:
            raise NewerHome(_("a newer koikoi wrote it"))
        return {key: _attempts(fields) for key, fields in stored["positions"].items()}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise UnreadableFile(_("it does not hold a drill's progress")) from None


def _attempts(fields: object) -> Attempts:
    match fields:
        case {"last": int(last), "owed": int(owed), "right_on": str(day)}:
            if 0 <= owed <= DAYS_TO_LEARN:
                return Attempts(last, owed, day)
    raise ValueError
