"""The table of a season, and one player's record."""

from typing import Any
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from replay_server.archive import players, search
from replay_server.archive.query import Parameters, Period, Query
from replay_server.errors import BadParameter, Refusal
from replay_server.web.forms import dates_in_order, form_of, parameters_of
from replay_server.web.rendering import archive_of, link, render, root_of

# More columns than this fit no screen.
_MOST_CROSSED = 24
_LATEST_OF_A_PLAYER = 6
_LAST_PAGE = 1_000_000


def table_page(request: Request) -> Response:
    engine, asked = archive_of(request).engine, parameters_of(request)
    try:
        if changes := _as_dates_played(asked) or dates_in_order(asked):
            return RedirectResponse(link(request, **changes))
        period, page = _period_and_page(asked)
    except BadParameter as bad:
        return render(request, "players.html", 400, form=form_of(asked, bad.name))
    table = players.table(engine, period, page)
    keys = [row.key for row in table.rows]
    meetings = players.meetings(engine, keys, period) if table.total <= _MOST_CROSSED else None
    return render(request, "players.html", meetings=meetings, **_shown(request, asked, table, page))


def player_page(request: Request) -> Response:
    engine, asked = archive_of(request).engine, parameters_of(request)
    key = players.resolve(engine, request.path_params["key"])
    if not request.scope["path"].endswith(f"/{key}"):
        return RedirectResponse(f"{root_of(request)}players/{key}{link(request).rstrip('?')}")
    if changes := dates_in_order(asked):
        return RedirectResponse(link(request, **changes))
    period, page = _period_and_page(asked)
    who = players.standing_of(engine, key, period)
    latest = search.find(engine, Query(key=key, played=period, limit=_LATEST_OF_A_PLAYER))
    shown = _shown(request, asked, players.opponents(engine, key, period, page), page)
    return render(request, "player.html", who=who, latest=latest, **shown)


def _as_dates_played(asked: Parameters) -> dict[str, Any]:
    """Links to the table once named its dates as the API names those of an upload."""
    changes: dict[str, Any] = {}
    for old, new in (("since", "from"), ("until", "to")):
        if dates := asked.all(old):
            changes |= {old: None, new: dates[0]}
    return changes


def _period_and_page(asked: Parameters) -> tuple[Period, int]:
    return asked.period("from", "to"), asked.number("page", 1, _LAST_PAGE)


def _shown(request: Request, asked: Parameters, table: players.Table, page: int) -> dict[str, Any]:
    """`dates` is a query that every link keeps."""
    if page > 1 and not table.rows:
        raise Refusal(404, "the table has no such page")
    return {
        "form": form_of(asked),
        "dates": urlencode([pair for pair in asked.items if pair[0] in ("from", "to")]),
        "table": table,
        "previous": page > 1 and link(request, page=page - 1),
        "next": page * players.PAGE_SIZE < table.total and link(request, page=page + 1),
    }
