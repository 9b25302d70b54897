"""Checking a log, asking whether to publish it, and sending it."""

import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from koikoi_net.archive_client.client import Uploaded, upload_log
from koikoi_net.archive_client.errors import ServerError
from koikoi_net.cli.archives import ask, chosen_server, chosen_token
from koikoi_net.cli.output import for_shell, reported
from koikoi_net.cli.questions import agrees
from koikoi_net.cli.sources import label, load_source, unreadable, verified
from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.language import _, ngettext
from koikoi_net.storage.config import Config
from koikoi_net.terminal.lines import say, say_json
from koikoi_net.wording.match import outcome
from koikoi_net.wording.names import names_in
from koikoi_net.wording.verdicts import reason


class ValidLog(NamedTuple):
    id: str
    data: bytes
    description: str


def offer_upload(log_path: Path, config: Config) -> None:
    """The match is over and kept, so nothing here raises."""
    try:
        address = chosen_server(None, config)
        say("", notice(address, unlisted=False))
        if agrees(question(1)):
            token = chosen_token(None, address, config)
            return send(address, valid_log(str(log_path)), token, unlisted=False, as_json=False)
    except (EOFError, KeyboardInterrupt):
        pass
    except (Failure, ServerError) as error:
        reported(error)
    return say(_("To upload it later:"), f"  koikoi upload {for_shell(log_path)}")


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
    return ValidLog(log.header.id, loaded.data, description)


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
    if as_json:
        say_json({"id": log.id, "url": done.url, "new": done.is_new, "unlisted": done.is_unlisted})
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
