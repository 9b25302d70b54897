"""Every file of the page, for whatever serves it or writes it to a folder.

Only the page itself may change under its address. All else has its version in its path, so it can
be kept for good, and a page can never load a file of another version. Every link is relative.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from koikoi_net.browser import document, runtime
from koikoi_net.browser.bundle import one_file_archive, python_archive

FILES = "play-files"
# Says which version is being served now, so that an open page can notice an upgrade.
VERSION_FILE = f"{FILES}/version.txt"

_PACKAGE = Path(__file__).parents[1]
_STATIC = {"page": _PACKAGE / "browser" / "static", "viewer": _PACKAGE / "viewer" / "static"}
_ARCHIVE = "python.tar"


class Release(NamedTuple):
    version: str
    files: dict[str, bytes]  # by their paths from the page's folder


@cache
def release() -> Release:
    """All but the runtime, which has a version of its own and outlives most upgrades."""
    files = {_ARCHIVE: python_archive(), "one-file.tar": one_file_archive()}
    for name, folder in _STATIC.items():
        for path in folder.rglob("*.*"):
            files[f"{name}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
    digest = hashlib.sha256(runtime.version().encode())
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    version = digest.hexdigest()[:16]
    return Release(version, {f"{FILES}/{version}/{name}": files[name] for name in sorted(files)})


def runtime_files() -> dict[str, Path]:
    """By their paths from the page's folder."""
    return {f"{_runtime_path()}/{name}": runtime.folder() / name for name in runtime.FILES}


def page(*, relay: str | None = "", **options: Any) -> str:
    """The page in the spoken language. `options` are those of `document.render`.

    `relay` is the URL of the only relay that it dials: empty for the one beside the page, and None
    for none at all.
    """
    version, files = release()
    own = f"{FILES}/{version}"
    if not runtime.is_fetched():
        return document.render(own, {}, runtime.fetch_command(public=True), **options)
    sizes = {name: path.stat().st_size for name, path in runtime_files().items()}
    config = {
        "version": version,
        "versionFile": VERSION_FILE,
        "runtime": f"{_runtime_path()}/",
        "archive": f"{own}/{_ARCHIVE}",
        "sizes": sizes | {f"{own}/{_ARCHIVE}": len(files[f"{own}/{_ARCHIVE}"])},
        "relay": relay,
    }
    return document.render(own, config, None, **options)


def _runtime_path() -> str:
    return f"{FILES}/runtime-{runtime.version()}"
