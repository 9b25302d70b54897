"""Worker processes that import nothing from the current folder, where a log may lie beside code."""

import os
import sys
from contextlib import chdir, suppress
from pathlib import Path


def guard_workers() -> None:
    """A worker starts as `python -c` or `-m`, and then takes over this process's `sys.path`."""
    os.environ["PYTHONSAFEPATH"] = "1"
    with suppress(OSError):  # the folder may have been deleted
        # `python -m` puts it there. It stays only if this package is being run from it.
        if (here := Path.cwd()) != Path(__file__).parents[1]:
            sys.path[:] = [entry for entry in sys.path if Path(entry).absolute() != here]


def elsewhere() -> "chdir[Path]":
    """Where multiprocessing may start one. It passes on pipx's `-E`, which hides the variable."""
    return chdir(Path(os.__file__).parent)
