"""The last release, so that a benchmark can measure it beside this code in the same run.

`python -m benchmarks.release ARGS` runs `python ARGS` against it, such as `-m benchmarks.play`.
It uses this environment's libraries, so that only our own code differs.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from platformdirs import user_cache_path

COMMIT = "f3dd1c962b0084c5f85d088d4f6d22122dce2fa2"
ROOT = Path(__file__).parents[1]

# A child's peak memory counts its parent's, so the parent is this small program.
_STOPWATCH = """
import resource, subprocess, sys, time
start = time.monotonic()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    @classmethod
    def mean(cls, costs: list["Cost"]) -> "Cost":
        return cls(*map(fmean, zip(*costs, strict=True)))


class Tree(NamedTuple):
    """A copy of the project's source. Commands start in its folder, so give them whole paths."""

    folder: Path

    def environment(self, extra: Mapping[str, str] | None = None) -> dict[str, str]:
        ours = {"PYTHONPATH": str(self.folder), "KOIKOI_PUBLIC_RELAYS": "off"}
        return {**os.environ, **ours, **(extra or {})}

    def python(
        self, *args: str | Path, env: Mapping[str, str] | None = None, **options: Any
    ) -> subprocess.CompletedProcess[Any]:
        """`subprocess.run` of `python ARGS`. `env` is added to this process's own."""
        command = [sys.executable, *args]
        return subprocess.run(command, cwd=self.folder, env=self.environment(env), **options)

    def cost(self, *args: str | Path, env: Mapping[str, str] | None = None, exits: int = 0) -> Cost:
        """What the whole process `python ARGS` takes, with its children."""
        timed = ("-c", _STOPWATCH, sys.executable, *args)
        status, *cost = self.python(*timed, env=env, stdout=subprocess.PIPE).stdout.split()
        if int(status) != exits:
            raise subprocess.CalledProcessError(int(status), args)
        return Cost(*map(float, cost))


@cache
def current() -> Tree:
    return _compiled(ROOT)


@cache
def released() -> Tree:
    """Taken from the repository's own history, once, into the user's cache."""
    folder = user_cache_path("koikoi-benchmarks", ensure_exists=True) / COMMIT
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", COMMIT], cwd=ROOT)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            zipfile.ZipFile(BytesIO(archive)).extractall(Path(scratch, "tree"))
            try:
                Path(scratch, "tree").rename(folder)
            except OSError:
                if not folder.exists():  # or else another run got there first
                    raise
    return _compiled(folder)


def _compiled(folder: Path) -> Tree:
    """An installed package has its bytecode, and a clone may not."""
    for package in ("koikoi_net", "replay_server"):
        compileall.compile_dir(folder / package, quiet=1)
    return Tree(folder)


if __name__ == "__main__":
    sys.exit(released().python(*sys.argv[1:]).returncode)
