"""`koikoi discard`: give up an unfinished match."""

from contextlib import suppress
from typing import Annotated

import typer

from koikoi_net.cli.listing import versus
from koikoi_net.cli.questions import agrees
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import N_, _
from koikoi_net.storage.discarding import discard_match
from koikoi_net.storage.errors import DamagedHome, NoSuchMatch
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import summarise
from koikoi_net.storage.matches import StoredMatch, find_match, fullest
from koikoi_net.terminal.lines import say
from koikoi_net.text import narrowed
from koikoi_net.wording.match import day


def discard(
    match_id: Annotated[str, typer.Argument(metavar="ID", help=N_("Any unique start."))],
    yes: Annotated[bool, typer.Option("--yes", "-y", help=N_("Discard without asking."))] = False,
) -> None:
    seats = find_match(Home.locate(), narrowed(match_id).strip())
    stored = fullest(seats)
    if not any(seat.resumable for seat in seats):
        if stored.discarded:
            return say(_("Match {id} was discarded already.").format(id=stored.id))
        raise NoSuchMatch(_("{id} is not an unfinished match").format(id=stored.id))
    _describe(stored)
    if not (yes or _agreed()):
        return say(_("Nothing was discarded."))
    discard_match(seats)
    done = _("Match {id} is discarded. Its log is kept:")
    return say(done.format(id=stored.id), f"  {stored.log_path}")


def _describe(stored: StoredMatch) -> None:
    with suppress(DamagedHome):  # which is a good reason to discard it
        summary = summarise(stored)
        if summary.finished:
            text = _("{players}, begun on {day}, is finished, but your friend may lack its end.")
        else:
            text = _("{players}, begun on {day}, is unfinished, and counts for neither player.")
        say(text.format(players=versus(*summary.names), day=day(summary.started)))


def _agreed() -> bool:
    try:
        return agrees(_("Discard this match? It can never be resumed."))
    except EOFError:
        message = _("a discarded match can never be resumed, and nobody agreed to that")
        raise Failure(message, _("add --yes"), Exit.USAGE) from None
