"""The pages that people read."""

import mimetypes
import re
import shlex
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from koikoi_net.language import _, ngettext
from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.viewer.isolation import isolated
from koikoi_net.viewer.readers import in_readers_language
from replay_server.archive import players, search
from replay_server.archive.folding import folded
from replay_server.archive.query import Parameters, Query
from replay_server.archive.rows import Summary
from replay_server.archive.store import Archive
from replay_server.errors import BadParameter, Refusal
from replay_server.web.rendering import (
    link,
    render,
    root_of,
    settings_of,
    site_url,
)

_LATEST_OF_A_PLAYER = 6
_PLAYERS_SUGGESTED = 4
_LAST_PAGE = 1_000_000
# A bare date is a day in UTC. The page's script adds the reader's own start or end of that day.
_WHOLE_DAY = re.compile(r"(\d{4}-\d\d-\d\d)(?:T(?:00:00|23:59:59\.999999)[+-]\d\d:\d\d)?")


def routes(prefix: str) -> list[BaseRoute]:
    # Windows may map .js to text/plain, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    views = {
        "/": _archive_page,
        "/m/{id}": _match_page,
        "/m/{id}/": _match_page,
        "/players": _players_page,
        "/players/{key}": _player_page,
        "/verify": _verify_page,
    }
    unslashed = ("play", "players", "verify")
    static = StaticFiles(
        directory=Path(__file__).parent / "static", packages=[("koikoi_net.viewer", "static")]
    )
    return [
        *(Route(path, in_readers_language(view, prefix)) for path, view in views.items()),
        *(Route(f"/{name}/", RedirectResponse(f"../{name}")) for name in unslashed),
        Mount("/static", static),
    ]


def failure_page(request: Request, status: int) -> Response:
    """For any address outside the API."""
    about = next((name for name in ("id", "key") if name in request.path_params), None)
    return in_readers_language(
        lambda request: render(request, "failure.html", status, code=status, about=about),
        settings_of(request).prefix,
    )(request)


def _archive_page(request: Request) -> Response:
    archive, asked = _archive(request), Parameters(request.query_params.multi_items())
    try:
        query = asked.query()
    except BadParameter as bad:
        return render(request, "archive.html", 400, form=_form(asked, bad.name), searching=True)
    form = _form(asked)
    searching = any(form.values()) or query.cursor is not None
    query = replace(query, backwards=bool(asked.all("before")))
    results = search.browse(archive.engine, query, counting=searching)
    if not results.matches and len(query.parts) == 1:
        with suppress(Refusal):
            match_id = archive.resolve(query.parts[0], only_listed=True)
            return RedirectResponse(f"{root_of(request)}m/{match_id}")
    return render(
        request,
        "archive.html",
        form=form,
        searching=searching,
        results=results,
        most_counted=search.MOST_COUNTED,
        found_players=_found_players(query, results.matches),
        newer=results.newer and link(request, cursor=results.newer, before=1),
        older=results.older and link(request, cursor=results.older, before=None),
        site=shlex.quote(site_url(request)),
        is_full=archive.is_full(),
    )


def _match_page(request: Request) -> Response:
    archive, typed = _archive(request), request.path_params["id"]
    match = archive.summary(archive.resolve(typed))
    if match["id"] != typed or request.scope["path"].endswith("/"):
        return RedirectResponse(f"{root_of(request)}m/{match['id']}")
    response = render(request, "match.html", match=match, preview=_preview(request, match))
    if match["unlisted"]:
        response.headers["x-robots-tag"] = "noindex"
    return response


def _players_page(request: Request) -> Response:
    asked = Parameters(request.query_params.multi_items())
    try:
        since, until, page = asked.time("since"), asked.time("until"), _page_number(asked)
    except BadParameter as bad:
        return render(request, "players.html", 400, form=_form(asked, bad.name))
    table = players.everyone(_archive(request).engine, since, until, page)
    return render(request, "players.html", form=_form(asked), **_paged(request, table, page))


def _player_page(request: Request) -> Response:
    engine, page = _archive(request).engine, _page_number(Parameters(request.query_params.items()))
    player = players.player(engine, request.path_params["key"])
    latest = search.find(engine, Query(key=player.fingerprint, limit=_LATEST_OF_A_PLAYER))
    table = players.opponents(engine, player.fingerprint, page)
    return render(request, "player.html", who=player, latest=latest, **_paged(request, table, page))


def _verify_page(request: Request) -> Response:
    return render(request, "verify.html", max_log=MAX_LOG)


def _archive(request: Request) -> Archive:
    archive: Archive = request.app.state.archive
    return archive


def _form(asked: Parameters, wrong: str | None = None) -> dict[str, Any]:
    """What the fields hold, and the parameter that could not be read."""
    form: dict[str, Any] = {"names": [*asked.all("search"), *asked.all("player")], "wrong": wrong}
    for name in ("key", "since", "until"):
        form[name] = next(iter(asked.all(name)), "")
    # A date field would silently drop a time, or a mistake that needs correcting.
    days = {name: _WHOLE_DAY.fullmatch(form[name]) for name in ("since", "until") if name != wrong}
    return form | {"days": {name: day[1] for name, day in days.items() if day}}


def _found_players(query: Query, matches: list[Summary]) -> dict[str, str]:
    """The names by key of those on this page whom the search names."""
    parts = [folded(part) for part in query.parts + query.players]
    if not parts and not query.key:
        return {}
    found: dict[str, str] = {}
    for match in matches:
        for key, name in zip(match["fingerprints"], match["players"], strict=True):
            if key == query.key or any(part in folded(name) for part in parts):
                found.setdefault(key, name)
    return found if len(found) <= _PLAYERS_SUGGESTED else {}


def _page_number(asked: Parameters) -> int:
    return asked.number("page", 1, _LAST_PAGE)


def _paged(request: Request, table: players.Standings, page: int) -> dict[str, Any]:
    if page > 1 and not table.rows:
        raise Refusal(404, "the table has no such page")
    return {
        "table": table,
        "skipped": (page - 1) * players.PAGE_SIZE,
        "previous": page > 1 and link(request, page=page - 1),
        "next": page * players.PAGE_SIZE < table.total and link(request, page=page + 1),
    }


def _preview(request: Request, match: Summary) -> dict[str, str]:
    """What a chat shows for the link."""
    host, guest = match["players"]
    first, second = match["totals"]
    if match["resigned"] is None:
        result = ngettext(
            "{first} to {second} in {count} round of Koi-Koi. "
            "Watch it card by card, and check that every deal was fair.",
            "{first} to {second} in {count} rounds of Koi-Koi. "
            "Watch it card by card, and check that every deal was fair.",
            match["rounds"],
        ).format(first=first, second=second, count=match["rounds"])
    else:
        result = _(
            "{winner} won at Koi-Koi when {loser} resigned. "
            "Watch it card by card, and check that every deal was fair."
        ).format(
            winner=match["players"][match["winner"]], loser=match["players"][match["resigned"]]
        )
    return {
        "title": isolated(_("{host} vs {guest}").format(host=host, guest=guest), (host, guest)),
        "description": isolated(result, (host, guest)),
        "image": f"{site_url(request)}/static/preview.jpg",  # chats need an absolute address
    }
