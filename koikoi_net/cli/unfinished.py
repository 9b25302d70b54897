"""Choosing an unfinished match, and going on with it."""

from contextlib import suppress
from dataclasses import replace

from koikoi_net.cli.choosing import chosen_row
from koikoi_net.cli.listing import described
from koikoi_net.cli.play_flags import PlayFlags
from koikoi_net.cli.run_match import run_match
from koikoi_net.language import _
from koikoi_net.link.plans import Resuming
from koikoi_net.play.network import Network
from koikoi_net.protocol.header import GUEST, HOST
from koikoi_net.storage.errors import MatchInUse, NoSuchMatch
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.history import is_practice
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_index import IndexedMatch, waiting_matches
from koikoi_net.storage.matches import find_match, stored_matches
from koikoi_net.terminal.lines import say
from koikoi_net.transport.routes import Routes
from koikoi_net.wording.match import day


def reopen_chosen(typed: str | None, seat: int | None, *, ask: bool) -> MatchFile:
    """`seat` is the one that the flags call for, if they do."""
    home = Home.locate()
    matches = stored_matches(home) if typed is None else [find_match(home, typed.strip())]
    resumable = {
        every_seat[0].id: seats
        for every_seat in matches
        if (typed or not every_seat[0].is_set_aside)
        and (seats := [s for s in every_seat if s.resumable and seat in (None, s.seat)])
    }
    if typed is not None and matches[0][0].discarded:
        message = _("match {id} was discarded, so it cannot be resumed")
        raise NoSuchMatch(message.format(id=matches[0][0].id))
    if not resumable:
        raise _none_to_resume(None if typed is None else matches[0][0].id, seat)
    chosen = next(iter(resumable))
    # A match that lacks only its acknowledgement must not hide one that is still being played.
    if len(resumable) > 1 and (waiting := [m for m in waiting_matches(home) if m.id in resumable]):
        chosen = (_ask_which(home, waiting) if ask and len(waiting) > 1 else waiting[0]).id
    for stored in resumable[chosen][:-1]:
        with suppress(MatchInUse):
            return MatchFile.reopen(stored)
    return MatchFile.reopen(resumable[chosen][-1])


def _none_to_resume(match_id: str | None, seat: int | None) -> NoSuchMatch:
    if match_id is None:
        messages = {
            None: _("there is no unfinished match"),
            HOST: _("there is no unfinished match with you as host"),
            GUEST: _("there is no unfinished match with you as guest"),
        }
    else:
        messages = {
            None: _("{id} is not an unfinished match"),
            HOST: _("{id} is not an unfinished match with you as host"),
            GUEST: _("{id} is not an unfinished match with you as guest"),
        }
    return NoSuchMatch(messages[seat].format(id=match_id))


def _ask_which(home: Home, waiting: list[IndexedMatch]) -> IndexedMatch:
    friends = Friends(home).all()
    in_order = sorted(waiting, key=lambda match: is_practice(match, friends))
    say(_("These matches are unfinished:"))
    rows = [
        [day(m.summary.started), described(m, is_practice(m, friends), friends)] for m in in_order
    ]
    return in_order[chosen_row(rows, first_by_default=True)]


def continue_match(playing: PlayFlags, file: MatchFile, routes: Routes) -> None:
    playing = replace(playing, name=file.header.players[file.stored.seat].name)
    network = None if file.secrets.bot_level else Network(routes)
    run_match(playing, Resuming(file.stored.id), network, file)
