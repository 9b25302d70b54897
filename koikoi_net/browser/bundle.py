"""Our own Python, and the libraries that it needs in a browser, as one archive."""

import io
import tarfile
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

_LIBRARIES = ("confusable_homoglyphs", "msgpack", "segno", "tomlkit")
# These need a terminal, sockets or threads.
_ONLY_NATIVE = {"archive_client", "cli", "play", "terminal"}
_ENDINGS = {".py", ".mo", ".json"}
_TEMPLATING = ("jinja2", "markupsafe")


def python_archive() -> bytes:
    return _tar(_sources("koikoi_net", *_LIBRARIES))


def one_file_archive() -> bytes:
    """What only the writing of a one-file replay needs, and no player should wait for."""
    viewer = Path(__file__).parents[1] / "viewer"
    paths = (path for name in ("static", "templates") for path in (viewer / name).rglob("*.*"))
    own = ((f"koikoi_net/viewer/{path.relative_to(viewer).as_posix()}", path) for path in paths)
    return _tar([*own, *_sources(*_TEMPLATING)])


def _tar(sources: Iterable[tuple[str, Path]]) -> bytes:
    """The same bytes on every machine that has the same packages."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, path in sorted(sources):
            content = path.read_bytes()
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


def _sources(*packages: str) -> Iterator[tuple[str, Path]]:
    for package in packages:
        spec = find_spec(package)
        assert spec and spec.origin, package
        root = Path(spec.origin).parent
        for path in root.rglob("*"):
            inside = path.relative_to(root)
            if path.suffix in _ENDINGS and not {"npm", *_ONLY_NATIVE} & set(inside.parts[:-1]):
                yield f"{package}/{inside.as_posix()}", path
