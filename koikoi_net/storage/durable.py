"""Locks, and writes that survive a power cut: all that a home asks of its platform.

In a browser the files are in memory. Its driver keeps them, and lets one tab at a time write.
"""

import itertools
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from koikoi_net.language import _
from koikoi_net.storage.errors import CannotWrite

_IN_BROWSER = sys.platform == "emscripten"
# On Windows a virus scanner or an indexer holds a new file for a moment, and while it does the
# file can be neither replaced nor removed. These are the seconds between tries.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report an operating system error as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        message = _("cannot write {path}: {cause}")
        raise CannotWrite(message.format(path=path, cause=error.strerror or error)) from None


@contextmanager
def locked(path: Path, busy: Exception | None = None) -> Iterator[None]:
    """Keep other processes out. If one is in, wait for it, or raise `busy` if that is given."""
    with ExitStack() as held:
        if not _IN_BROWSER:
            from filelock import FileLock, Timeout  # slow to load

            with writing(path):
                try:
                    held.enter_context(FileLock(path, 0 if busy else -1, thread_local=False))
                except Timeout as timeout:
                    raise busy or timeout from None
        yield


def locked_folder(folder: Path) -> AbstractContextManager[None]:
    make_folder(folder)
    return locked(folder / ".lock")


def file_number(descriptor: int) -> int:
    """What tells a file from a copy of it, or 0 where nothing does."""
    return 0 if _IN_BROWSER else os.fstat(descriptor).st_ino


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Network drives lack this call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def make_folder(folder: Path) -> None:
    if folder.is_file():
        raise CannotWrite(
            _("cannot write in {path}: it is a file, not a folder").format(path=folder)
        )
    if not folder.is_dir():
        with writing(folder):
            make_folder(folder.parent)
            # On Windows 0o700 admits only the owner, which in an elevated shell is not the user
            # but the administrators. The user's profile is private already.
            folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, exist_ok=True)
            _sync_folder(folder.parent)


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Replace a file with all that is written, or leave it as it was. Only its owner may read."""
    import tempfile  # slow to load, and most commands write nothing

    make_folder(path.parent)
    with writing(path):
        descriptor, scratch = tempfile.mkstemp(dir=path.parent, prefix=".new-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                sync(descriptor)
            _patiently(lambda: os.replace(scratch, path))
        finally:
            remove(Path(scratch))
        _sync_folder(path.parent)


def remove(path: Path) -> None:
    with writing(path):
        _patiently(lambda: path.unlink(missing_ok=True))


def put_aside(path: Path) -> Path:
    """Rename a damaged file, and give its new path. An earlier one is never replaced."""
    endings = itertools.chain([".damaged"], (f".damaged-{n}" for n in itertools.count(2)))
    paths = (path.with_name(path.name + ending) for ending in endings)
    aside = next(free for free in paths if not free.exists())
    with writing(aside):
        _patiently(lambda: os.replace(path, aside))
    return aside


def _patiently(change: Callable[[], None]) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    change()


def _sync_folder(folder: Path) -> None:
    """Make a new name durable. Windows cannot open a folder, and journals names itself."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
