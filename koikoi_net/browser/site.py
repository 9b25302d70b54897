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
from koikoi_net.browser.deck import deck_picture
from koikoi_net.formats.user_files import past_the_limit
from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.viewer.embedded import MAX_PAGE
from koikoi_net.wording.verdicts import unreadable_headline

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
    files["page/deck.svg"] = deck_picture().encode()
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
    if not runtime.is_fetched():
        return document.render(own_files(), {}, runtime.fetch_command(public=True), **options)
    return document.render(own_files(), _engine("") | {"relay": relay}, None, **options)


def checker(root: str) -> dict[str, Any]:
    """What the templates in `checker/` need, on a page from which `root` leads to this folder."""
    is_here = runtime.is_fetched()
    return {
        "page_files": f"{root}{own_files()}/page/",
        "viewer_files": f"{root}{own_files()}/viewer/",
        "engine": _engine(root) if is_here else None,
        "max_bytes": MAX_PAGE if is_here else MAX_LOG,
        "too_large": unreadable_headline(past_the_limit(MAX_PAGE)),
    }


def own_files() -> str:
    return f"{FILES}/{release().version}"


def _engine(root: str) -> dict[str, Any]:
    version, files = release()
    archive = f"{own_files()}/{_ARCHIVE}"
    sizes = {name: path.stat().st_size for name, path in runtime_files().items()}
    sizes[archive] = len(files[archive])
    return {
        "version": version,
        "versionFile": root + VERSION_FILE,
        "runtime": f"{root}{_runtime_path()}/",
        "archive": root + archive,
        "sizes": {root + name: size for name, size in sizes.items()},
    }


def _runtime_path() -> str:
    return f"{FILES}/runtime-{runtime.version()}"
