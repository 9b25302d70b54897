"""`koikoi matches`: the matches in the home folder, or on a replay server."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Annotated

import typer

from koikoi_net.archive_client.client import Listed, Search, features_of, list_matches
from koikoi_net.cli.archives import ask, chosen_server
from koikoi_net.cli.choosing import name_meant, with_name_meant
from koikoi_net.cli.listing import listed_friends, listed_matches, result, score, versus
from koikoi_net.cli.options import JsonFlag
from koikoi_net.cli.selecting import (
    AgainstFlag,
    SinceFlag,
    UnderFlag,
    UntilFlag,
    for_a_server,
    selection_of,
)
from koikoi_net.errors import Exit, Failure, KoiKoiError, worst
from koikoi_net.language import N_, _, pgettext
from koikoi_net.storage.config import Config
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.history import is_practice, names_shown
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import IndexedMatch
from koikoi_net.storage.matches import fullest
from koikoi_net.storage.names import folded
from koikoi_net.storage.selection import Selection, keys_named, known_names
from koikoi_net.storage.uploads import read_uploads
from koikoi_net.terminal.lines import columns, say, say_all, say_json
from koikoi_net.wording.match import day

# From a server, unless --limit says otherwise.
_A_SCREENFUL = 20
# Ten pages of the latest matches that hold a part of a name, in which to find the whole of it.
_MOST_SCANNED = 1000


def matches(
    server: Annotated[
        str | None, typer.Option(metavar="URL", help=N_("Browse this replay server instead."))
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=N_("A whole name. Once or twice."))
    ] = None,
    key: Annotated[
        str | None, typer.Option(metavar="FINGERPRINT", help=N_("Only this key's matches."))
    ] = None,
    search: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help=N_("On a server: part of a name. Once or twice.")),
    ] = None,
    against: AgainstFlag = None,
    rules: UnderFlag = None,
    since: SinceFlag = None,
    until: UntilFlag = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help=N_("At most N."))] = None,
    as_json: JsonFlag = False,
) -> None:
    if server is not None:
        if against is not None or rules is not None:
            message = _("--against and --rules pick among your own matches")
            raise Failure(message, _("on a server, use --player NAME"), Exit.USAGE)
        since, until = for_a_server("--since", since), for_a_server("--until", until)
        wanted = Search(player or (), search or (), key, since, until)
        return _browse(server, wanted, limit or _A_SCREENFUL, as_json)
    if search:
        message = _("--search searches a replay server")
        raise Failure(message, _("add --server URL, or use --player NAME"), Exit.USAGE)
    selection = selection_of(against, rules, since, until)
    raise typer.Exit(_list_ours(selection, player or [], key, limit, as_json))


def _list_ours(
    selection: Selection, players: list[str], key: str | None, limit: int | None, as_json: bool
) -> Exit:
    home = Home.locate()
    every, codes = listed_matches(home)
    friends, more_codes = listed_friends(home)
    codes += more_codes
    found = with_name_meant(selection, every, friends, ask=not as_json).among(every, friends)
    for typed in players:
        name = name_meant(typed, known_names(every, friends), ask=not as_json)
        found = _played_by(found, name, friends)
    if key:
        start = folded(key)
        found = [m for m in found if any(k.startswith(start) for k in m.summary.fingerprints)]

    shown = [(match, is_practice(match, friends)) for match in found[:limit]]
    uploads = read_uploads(home)
    if as_json:
        for match, practice in shown:
            say_json(_json(match, practice) | {"uploaded_to": uploads.get(match.id, [])})
    elif shown:
        heads = [_("Match"), _("Began"), _("Players"), _("Score"), _("Result")]
        rows = [heads, *(_row(match, practice, friends) for match, practice in shown)]
        if any(
            marks := _upload_marks(home, [uploads.get(match.id, []) for match in found[:limit]])
        ):
            marks.insert(0, pgettext("heading over yes or nothing", "Uploaded"))
            rows = [[*row, mark] for row, mark in zip(rows, marks, strict=True)]
        say_all(columns(rows))
        say(_("koikoi resume, replay, verify and upload each take the start of an id."))
    elif every:
        named = players or selection.against is not None
        say(_("No match fits. A name must be whole.") if named else _("No match fits."))
    elif not codes:
        say(_("No matches yet. Try: koikoi practice"))
    return worst(codes)


def _played_by(found: list[IndexedMatch], typed: str, friends: list[Friend]) -> list[IndexedMatch]:
    """By the name in the log, or by our own name for a friend."""
    name, keys = folded(typed), keys_named(typed, friends)
    return [
        match
        for match in found
        if name in map(folded, match.summary.names) or keys.intersection(match.summary.fingerprints)
    ]


def _json(match: IndexedMatch, practice: bool) -> dict[str, object]:
    summary = match.summary
    return {
        "id": match.id,
        "log": str(fullest(match.seats).log_path),
        "players": summary.names,
        "totals": summary.totals,
        "finished": summary.finished,
        "resumable": match.resumable,
        "discarded": not summary.finished and match.seats[0].discarded,
        "started": summary.started,
        "rounds": summary.rounds,
        "winner": summary.winner,
        "resigned": summary.resigned,
        "fingerprints": summary.fingerprints,
        "practice": practice,
    }


def _row(match: IndexedMatch, practice: bool, friends: list[Friend]) -> list[str]:
    summary = match.summary
    names = names_shown(match, friends)
    players = versus(*names)
    if practice:
        players = _("practice: {bot}").format(bot=names[1])
        names = names[0], pgettext("a short name for the bot", "Bot")
    if summary.finished:
        state = result(names, summary.winner, summary.resigned)
    elif match.resumable:
        state = _("unfinished ({played}/{rounds})")
        state = state.format(played=summary.rounds, rounds=summary.rounds_agreed)
    elif match.seats[0].discarded:
        state = _("discarded")
    else:
        state = _("stopped; verify says why")
    return [match.id[:8], day(summary.started), players, score(*summary.totals), state]


def _upload_marks(home: Home, holders: list[list[str]]) -> list[str]:
    """Given the servers that hold each match, whether the configured one is among them."""
    ours = None
    # There is none, or the command that needs it will say what is wrong.
    with suppress(Failure, KoiKoiError):
        ours = chosen_server(None, home.config())
    yes, elsewhere = pgettext("is it uploaded?", "yes"), pgettext("is it uploaded?", "elsewhere")
    return [(elsewhere if ours and ours not in urls else yes) if urls else "" for urls in holders]


def _browse(server: str, search: Search, limit: int, as_json: bool) -> None:
    address = chosen_server(server, Config())
    # An older server might pass over the search, and list everything.
    if search.parts and "search" not in ask(partial(features_of, address)):
        message = _("{server} cannot search for part of a name").format(server=address)
        hint = _("give a whole name with --player, or ask its operator to upgrade")
        raise Failure(message, hint, Exit.UNREACHABLE)
    listing = ask(partial(list_matches, address, search, limit=limit))
    if not listing.matches and (meant := _with_names_meant(address, search, as_json)) != search:
        listing = ask(partial(list_matches, address, meant, limit=limit))
    if as_json:
        for match in listing.matches:
            say_json(match._asdict() | {"finished": True})
    elif listing.matches:
        heads = [_("Uploaded"), _("Players"), _("Score"), _("Result"), _("Link")]
        say_all(columns([heads, *map(_listed_row, listing.matches)]))
        if listing.has_more:
            say(_("There are more. A higher --limit shows them."))
        say(_("Open a link in a browser, or give it to koikoi verify or koikoi replay."))
    elif search.players:
        say(_("No match fits. --player takes a whole name, and --search a part of one."))
    else:
        say(_("No match fits.") if any(search) else _("That archive is empty."))


def _with_names_meant(address: str, search: Search, as_json: bool) -> Search:
    """A server's `player` minds accents, so its `search` is asked what the names are."""
    if not search.players or "search" not in ask(partial(features_of, address)):
        return search
    meant = []
    for typed in search.players:
        wider = search._replace(players=(), parts=[typed])
        found = ask(partial(list_matches, address, wider, limit=_MOST_SCANNED)).matches
        names = (name for match in found for name in match.players)
        meant.append(name_meant(typed, names, ask=not as_json))
    return search._replace(players=meant)


def _listed_row(match: Listed) -> list[str]:
    host, guest = match.players
    outcome = result((host, guest), match.winner, match.resigned)
    uploaded = match.uploaded[:10]
    with suppress(ValueError, OverflowError, OSError):  # it is only the server's word
        uploaded = day(int(datetime.fromisoformat(match.uploaded).timestamp()))
    return [uploaded, versus(host, guest), score(*match.totals), outcome, match.url]
