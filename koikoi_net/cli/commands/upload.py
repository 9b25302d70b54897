"""`koikoi upload`: publish finished matches on a replay server."""

from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import sha256
from typing import Annotated

import typer

from koikoi_net.archive_client.client import features_of
from koikoi_net.archive_client.errors import ServerError, ServerRefused
from koikoi_net.cli.archives import ask, chosen_server, chosen_token
from koikoi_net.cli.options import JsonFlag
from koikoi_net.cli.output import reported
from koikoi_net.cli.questions import agrees
from koikoi_net.cli.uploading import ValidLog, notice, question, send, valid_log
from koikoi_net.errors import Exit, Failure, worst
from koikoi_net.language import N_, _
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import summarise
from koikoi_net.storage.matches import fullest, stored_matches
from koikoi_net.terminal.lines import say

# These refusals concern one match, so the others are still worth sending.
_ABOUT_ONE_MATCH = (409, 410, 413, 422)


def upload(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID|FILE]...", help=N_("By default, the latest finished.")),
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help=N_("By default, the configured server."))
    ] = None,
    token: Annotated[
        str | None, typer.Option(metavar="TOKEN", help=N_("If it needs one. Or set KOIKOI_TOKEN."))
    ] = None,
    unlisted: Annotated[
        bool, typer.Option("--unlisted", help=N_("Its link works, but it is in no list or search."))
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help=N_("Publish without asking."))] = False,
    as_json: JsonFlag = False,
) -> None:
    if as_json and not yes:
        raise _no_consent()
    config = Home.locate().config()
    address = chosen_server(server, config)
    codes: list[Exit] = []
    # With nobody to ask, each is sent as it is checked, and only one is in memory.
    logs: Iterable[ValidLog] = _valid_logs(sources or [_latest_finished()], codes, as_json)
    if not yes and not (logs := list(logs)):
        raise typer.Exit(worst(codes))
    if unlisted and "unlisted" not in ask(partial(features_of, address)):
        message = _("{server} cannot keep a match unlisted, so nothing was sent")
        hint = _("ask its operator to upgrade, or send the replay as a file: koikoi replay --html")
        raise Failure(message.format(server=address), hint, Exit.UNREACHABLE)
    if not as_json:
        say(notice(address, unlisted))
    try:
        if isinstance(logs, list) and not agrees(question(len(logs))):
            say(_("Nothing was uploaded."))
            logs = []
    except EOFError:
        raise _no_consent() from None

    token = chosen_token(token, address, config)
    for log in logs:
        try:
            send(address, log, token, unlisted, as_json)
        except ServerError as error:
            codes.append(reported(error))
            if not (isinstance(error, ServerRefused) and error.status in _ABOUT_ONE_MATCH):
                break
    raise typer.Exit(worst(codes))


def _latest_finished() -> str:
    for stored in map(fullest, stored_matches(Home.locate())):
        if summarise(stored).finished:
            return str(stored.log_path)
    hint = _("name a log's file, or finish a match; koikoi matches lists yours")
    raise Failure(_("you have no finished match to upload"), hint, Exit.USAGE)


def _valid_logs(sources: list[str], codes: list[Exit], as_json: bool) -> Iterator[ValidLog]:
    """Reports the others, and adds their exit codes. Both players' copies count as one."""
    seen = set()
    for source in sources:
        try:
            log = valid_log(source)
        except (Failure, ServerError) as error:
            codes.append(reported(error))
            continue
        if (digest := sha256(log.data).digest()) not in seen:
            seen.add(digest)
            if not as_json:
                say(log.description)
            yield log


def _no_consent() -> Failure:
    message = _("an upload makes the names and all the cards public, and nobody agreed to that")
    return Failure(message, _("add --yes"), Exit.USAGE)
