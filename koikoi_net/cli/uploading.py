"""Checking a log, asking whether to publish it, and sending it."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from koikoi_net.archive_client.client import Uploaded, upload_log
from koikoi_net.archive_client.errors import ServerError
from koikoi_net.bots.names import practice_level
from koikoi_net.cli.archives import ask, chosen_server, chosen_token
from koikoi_net.cli.output import reported
from koikoi_net.cli.questions import agrees
from koikoi_net.cli.sources import label, load_source, unreadable, verified
from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.language import _, ngettext
from koikoi_net.storage.config import Config
from koikoi_net.storage.home import Home
from koikoi_net.storage.uploads import note_uploads
from koikoi_net.terminal.lines import say, say_json
from koikoi_net.text import joined
from koikoi_net.wording.match import outcome
from koikoi_net.wording.names import names_in
from koikoi_net.wording.verdicts import reason


class ValidLog(NamedTuple):
    id: str
    data: bytes
    description: str
    is_practice: bool


def offer_upload(log_paths: Sequence[Path], config: Config, *, asking: bool = True) -> None:
    """The matches of a sitting are over and kept, so nothing here raises."""
    unsent = list(log_paths)
    try:
        address = chosen_server(None, config)
        if asking:
            say("", notice(address, unlisted=False))
        if asking and agrees(question(len(unsent))):
            token = chosen_token(None, address, config)
            for path in log_paths:
                send(address, valid_log(str(path)), token, unlisted=False, as_json=False)
                unsent.remove(path)
    except (EOFError, KeyboardInterrupt):
        pass
    except (Failure, ServerError) as error:
        reported(error)
    if unsent:
        ids = " ".join(path.name.partition(".")[0] for path in unsent)
        say(_("To upload later:"), f"  koikoi upload {ids}")


def valid_log(source: str) -> ValidLog:
    try:
        loaded = load_source(source)
    except UnreadableFile as error:
        raise unreadable(source, error) from None
    verdict, log = verified(source, loaded)
    fields = {"source": label(source), "cause": reason(verdict)}
    if verdict.verdict == "incomplete":
        message = _("{source} is incomplete, so it was not sent: {cause}").format(**fields)
        raise Failure(message, _("finish the match first, with koikoi resume"), Exit.INCOMPLETE)
    if verdict.verdict != "valid":
        message = _("{source} is invalid, so it was not sent: {cause}").format(**fields)
        hint = _("an archive takes only valid logs; to show this one, send the file itself")
        raise Failure(message, hint, Exit.INVALID)
    host, guest = names = names_in(log.header)
    description = _("Match {id}, {host} v {guest}, is valid. {outcome}").format(
        id=log.header.id, host=host, guest=guest, outcome=outcome(log.match, names)
    )
    if is_practice := bool(practice_level([player.name for player in log.header.players])):
        caveat = _("It is practice against a bot: it can be watched, but counts in no record.")
        description = joined(description, caveat)
    return ValidLog(log.header.id, loaded.data, description, is_practice)


def notice(address: str, unlisted: bool) -> str:
    if unlisted:
        text = _(
            "Uploading shows both players' names and fingerprints, and all the cards and moves, "
            "to the operator of {server} and to anybody who has the link. It will be in no list. "
            "Only the operator can take a match down."
        )
    else:
        text = _(
            "Uploading makes both players' names and fingerprints, and all the cards and moves, "
            "public at {server}. Only its operator can take a match down."
        )
    return text.format(server=address)


def question(count: int) -> str:
    if count == 1:
        return _("Upload this match?")
    return ngettext("Upload {count} match?", "Upload {count} matches?", count).format(count=count)


def send(address: str, log: ValidLog, token: str | None, unlisted: bool, as_json: bool) -> None:
    def note_retry(why: str, seconds: float) -> None:
        note = _("{cause}; trying again in {seconds} s").format(cause=why, seconds=round(seconds))
        print(note, file=sys.stderr, flush=True)

    if not as_json:
        text = _("Sending {id}. The server verifies it too, which takes a few seconds.")
        say(text.format(id=log.id))
    # A script's standard error stays the two lines of an error.
    on_retry = note_retry if sys.stderr.isatty() else None
    done = ask(partial(upload_log, address, log.data, log.id, token, on_retry, unlisted=unlisted))
    note_uploads(Home.locate(), address, {log.id: True})
    if as_json:
        fields = {"new": done.is_new, "unlisted": done.is_unlisted, "practice": log.is_practice}
        say_json({"id": log.id, "url": done.url, **fields})
    else:
        say(_outcome(done, unlisted), f"  {done.url}")


def _outcome(done: Uploaded, wanted_unlisted: bool) -> str:
    if done.is_new and done.is_unlisted:
        return _("Uploaded, and unlisted. Anybody with this link can watch the match:")
    if done.is_new:
        return _("Uploaded. Anybody with this link can watch the match:")
    if done.is_unlisted:
        return _("It was there already, and stays unlisted. Anybody with this link can watch it:")
    if wanted_unlisted:
        return _("It was public there already, and so it stays in the lists. This is its link:")
    return _("It was there already. Anybody with this link can watch the match:")
