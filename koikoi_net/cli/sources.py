"""Getting the bytes of a file, a stored match or a URL."""

import os
import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from koikoi_net.archive_client.client import download_log
from koikoi_net.cli.archives import ask
from koikoi_net.cli.output import progress_bar
from koikoi_net.errors import Cause, Exit, Failure
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import read_bytes
from koikoi_net.language import _
from koikoi_net.protocol.errors import Flaw
from koikoi_net.protocol.verdict import Log, Verdict
from koikoi_net.protocol.verify import verify_log
from koikoi_net.storage.errors import NoSuchMatch
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import find_match, fullest, stored_matches
from koikoi_net.transport.urls import is_url
from koikoi_net.viewer.embedded import MAX_PAGE, BadPage, is_replay_page, unwrap_page
from koikoi_net.wording.causes import cause_text
from koikoi_net.wording.verdicts import other_match, page_caveat


class Source(NamedTuple):
    data: bytes
    asked_for: str | None = None  # the match id in a URL, which the server may have ignored
    in_page: bool = False  # whether it was taken out of a one-file replay

    @property
    def caveats(self) -> list[str]:
        """What a verdict on it does not cover."""
        return [page_caveat()] if self.in_page else []

    def mismatch(self, verdict: Verdict) -> str:
        """What to say if this is not the match that was asked for."""
        found = verdict.log.header.id if verdict.log else None
        if self.asked_for is None or found is None or found.startswith(self.asked_for):
            return ""
        return other_match(found, self.asked_for)


def label(source: str) -> str:
    """The source as it may be shown: a URL loses its password and its query."""
    return re.sub(r"(?<=//)[^/]*@|\?.*", "", source) if is_url(source) else source


def load_source(source: str, limit: int = MAX_PAGE) -> Source:
    """Raises `UnreadableFile`, whose message does not name the source, or `ServerError`."""
    if is_url(source):
        return Source(*ask(partial(download_log, source)))
    data = read_bytes(find_file(source), limit)
    try:
        return Source(unwrap_page(data), in_page=is_replay_page(data))
    except BadPage as error:
        raise UnreadableFile(str(error)) from None


def verified(name: str, source: Source) -> tuple[Verdict, Log]:
    """Raises unless it is a log, sound or not, of the match that was asked for."""
    with progress_bar(_("Checking")) as progress:
        verdict = verify_log(source.data, progress)
    if verdict.log is None:
        assert verdict.cause
        raise unreadable(name, verdict.cause)
    if mismatch := source.mismatch(verdict):
        hint = _("do not trust this server; ask a player for the log")
        raise Failure(mismatch, hint, Exit.INVALID)
    return verdict, verdict.log


def find_file(source: str) -> Path:
    """A path as it is, or the log of the stored match that an id names."""
    if os.path.lexists(source) or not re.fullmatch("[0-9a-fA-F]{1,16}", source):
        return Path(source)
    try:
        return fullest(find_match(Home.locate(), source)).log_path
    except NoSuchMatch as error:
        raise UnreadableFile(_("there is no such file, and {cause}").format(cause=error)) from None


def unreadable(source: str, cause: Cause | UnreadableFile) -> Failure:
    flaw, why = (cause.kind, cause_text(cause)) if isinstance(cause, Cause) else (None, cause)
    hint = _("give a file, an id from koikoi matches, or the URL of a match's page")
    if flaw in (Flaw.NEWER_FORMAT, Flaw.NEWER_OPTION):
        hint = _("upgrade koikoi")
    elif flaw is Flaw.PACKED:
        hint = _("unpack it, and give the .koikoi file that is inside")
    elif flaw is Flaw.NOT_A_LOG and source.endswith((".json", ".jsonl")):
        hint = _("a record is not signed, so it cannot be verified; koikoi score checks its moves")
    elif re.search("/m/[0-9a-f]{16}", source) and not is_url(source):
        hint = _("if it is a link, begin it with https:// or http://")
    elif os.path.isfile(source):
        hint = _("check that it is the right file, or ask for it again as an attachment")
    message = _("{source} is unreadable: {cause}").format(source=label(source), cause=why)
    return Failure(message, hint, Exit.UNREADABLE)


def latest_match() -> str:
    """The log of the match that was played last, as a source."""
    for seats in stored_matches(Home.locate()):
        return str(fullest(seats).log_path)
    hint = _("name a file or a link, or play one with: koikoi practice")
    raise Failure(_("you have played no match yet"), hint, Exit.USAGE)
