"""Writing a one-file replay, and opening it in the browser."""

import os
import sys
import tempfile
import webbrowser
from pathlib import Path

from platformdirs import user_downloads_path

from koikoi_net.cli.checked_match import CheckedMatch
from koikoi_net.cli.options import exclusive
from koikoi_net.cli.output import for_shell
from koikoi_net.cli.reviewing import reviewed, reviewer
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.storage.durable import write_file, writing
from koikoi_net.terminal.lines import say
from koikoi_net.viewer.embedded import MAX_PAGE, is_replay_page
from koikoi_net.viewer.one_file import page_of_log, page_of_record

_STDOUT = Path("-")


def write_page(match: CheckedMatch, path: Path | None, *, browse: bool) -> None:
    """With no `path`, it goes where a browser can read it."""
    path = path or _place_for(match)
    if path == _STDOUT:
        exclusive(**{"html -": True, "web": browse})
        sys.stdout.buffer.write(_page(match))
        return
    with writing(path):
        _check_replaceable(path)
        _write(path, _page(match))
    say(match.heading, "", _("The replay is in {file}. It needs no network.").format(file=path))
    if match.verdict:
        advice = _("Whoever is sent it should trust only their own check: {command}")
        say(advice.format(command=f"koikoi verify {for_shell(path.name)}"))
    if browse and not webbrowser.open(path.resolve().as_uri()):
        hint = _("open {file} in a browser yourself").format(file=path)
        raise Failure(_("no browser could be started"), hint, Exit.LOCAL)


def _page(match: CheckedMatch) -> bytes:
    found = reviewed(reviewer(match)) if match.code is Exit.DONE else None
    if match.verdict:
        return page_of_log(match.data, match.verdict, found)
    return page_of_record(match.record, found)


def _place_for(match: CheckedMatch) -> Path:
    # A browser in a sandbox, such as Ubuntu's, sees the downloads but no temporary folder.
    downloads = user_downloads_path()
    folder = downloads if os.access(downloads, os.W_OK) else Path(tempfile.mkdtemp())
    log = match.verdict and match.verdict.log
    return folder / f"koikoi-{log.header.id if log else 'record'}.html"


def _check_replaceable(path: Path) -> None:
    """A slip such as `--html match.koikoi` must not cost anyone a file."""
    old = b""
    if path.is_file():
        with path.open("rb") as file:
            old = file.read(MAX_PAGE)
    if path.is_dir() or (old and not is_replay_page(old)):
        message = _("{file} exists, and is not a replay page").format(file=path)
        hint = _("--html takes the name of the page to write, such as match.html")
        raise Failure(message, hint, Exit.USAGE)


def _write(path: Path, page: bytes) -> None:
    if not path.is_file():
        path.write_bytes(page)
        return
    # The old page may hold the only copy of its log, so it stays until the new one is whole.
    mode = path.stat().st_mode
    write_file(path.resolve(), page)
    path.chmod(mode)
