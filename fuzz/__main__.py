"""Fuzz one parser with Atheris: `python -m fuzz TARGET [SECONDS]`."""

import sys
import tempfile
from pathlib import Path

import atheris


def main() -> None:
    with atheris.instrument_imports(include=["koikoi_net"]):
        from fuzz.targets import TARGETS

    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"usage: python -m fuzz {'|'.join(TARGETS)} [SECONDS]")
    name, seconds = sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "300"
    folder = Path(tempfile.mkdtemp(prefix=f"koikoi-fuzz-{name}-"))
    (corpus := folder / "corpus").mkdir()
    target = TARGETS[name](folder)
    for number, seed in enumerate(target.seeds):
        (corpus / str(number)).write_bytes(seed)
    flags = [f"-max_total_time={seconds}", "-timeout=20", f"-artifact_prefix={folder}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], target.run)
    atheris.Fuzz()


main()
