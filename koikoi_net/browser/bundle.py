"""Our own Python, and the libraries that it needs in a browser, as one archive."""

import io
import tarfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

_LIBRARIES = ("confusable_homoglyphs", "msgpack", "segno", "tomlkit")
# These need a terminal, sockets or threads.
_ONLY_NATIVE = {"archive_client", "cli", "play", "terminal"}
_ENDINGS = {".py", ".mo", ".json"}


def python_archive() -> bytes:
    """A plain tar, the same bytes on every machine that has the same packages."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, path in sorted(_sources()):
            content = path.read_bytes()
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


def _sources() -> Iterator[tuple[str, Path]]:
    for package in ("koikoi_net", *_LIBRARIES):
        spec = find_spec(package)
        assert spec and spec.origin, package
        root = Path(spec.origin).parent
        for path in root.rglob("*"):
            inside = path.relative_to(root)
            if path.suffix in _ENDINGS and not {"npm", *_ONLY_NATIVE} & set(inside.parts[:-1]):
                yield f"{package}/{inside.as_posix()}", path
