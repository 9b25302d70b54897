"""Giving up a match. Neither file is read, so a damaged match can be given up too."""

from contextlib import ExitStack, suppress

from koikoi_net.storage.durable import remove, write_file
from koikoi_net.storage.matches import StoredMatch


def discard_match(seats: list[StoredMatch]) -> None:
    """Delete the secrets of each seat, or of none if one is being played."""
    with ExitStack() as held:
        for stored in seats:
            held.enter_context(stored.lock())
        for stored in seats:
            write_file(stored.discarded_path, b"")
            remove(stored.secrets_path)
    for stored in seats:
        with suppress(OSError):
            stored.lock_path.unlink()
