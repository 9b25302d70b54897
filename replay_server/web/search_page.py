"""The front page: the latest matches, and the search."""

import re
import shlex
from contextlib import suppress
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from replay_server.archive import players, search
from replay_server.archive.folding import folded
from replay_server.archive.query import SHORT_DIGITS, Parameters, Period, Query, id_in, key_in
from replay_server.archive.rows import Summary
from replay_server.archive.store import Archive
from replay_server.errors import BadParameter, Refusal
from replay_server.web.forms import dates_in_order, form_of, parameters_of
from replay_server.web.rendering import archive_of, link, render, root_of, site_url

_PLAYERS_SUGGESTED = 4
# As a match's title has it, in any of our languages.
_VERSUS = re.compile(r"(.+?)(?:\s+(?:vs?\.?|versus)\s+|\s*[対对對]\s*)(.+)", re.IGNORECASE)


def search_page(request: Request) -> Response:
    archive, asked = archive_of(request), parameters_of(request)
    try:
        if changes := dates_in_order(asked) | _whole_key(archive, asked):
            return RedirectResponse(link(request, **changes))
        query = replace(asked.query(), backwards=bool(asked.all("before")))
    except BadParameter as bad:
        return render(request, "archive.html", 400, form=form_of(asked, bad.name), searching=True)
    form = form_of(asked)
    searching = any(form.values()) or query.cursor is not None
    results, by_id = search.browse(archive.engine, query, counting=searching), None
    if not results.matches and len(query.parts) == 1:
        (typed,) = query.parts
        if pair := _VERSUS.fullmatch(typed):
            return RedirectResponse(link(request, search=pair[1], opponent=pair[2]))
        with suppress(Refusal):
            by_id = archive.summary(archive.resolve(typed, only_listed=True))
            if len(id_in(typed) or "") >= SHORT_DIGITS:
                return RedirectResponse(f"{root_of(request)}m/{by_id['id']}")
    return render(
        request,
        "archive.html",
        form=form,
        searching=searching,
        results=results,
        most_counted=search.MOST_COUNTED,
        found_players=_found_players(archive, query, results.matches),
        by_id=by_id,
        lacking=searching and not results.matches and _lacking(archive, query),
        all_dates=link(request, **dict.fromkeys(("from", "to", "since", "until"))),
        newer=results.newer and link(request, cursor=results.newer, before=1),
        older=results.older and link(request, cursor=results.older, before=None),
        site=shlex.quote(site_url(request)),
        is_full=archive.is_full(),
    )


def _whole_key(archive: Archive, asked: Parameters) -> dict[str, str]:
    """The change that takes a short key, as the tables show it, for the whole one."""
    with suppress(Refusal):
        typed = asked.one("key") or ""
        if (key := players.resolve(archive.engine, typed)) != key_in(typed):
            return {"key": key}
    return {}


def _lacking(archive: Archive, query: Query) -> str:
    """Why a search found nothing, so that the advice fits."""
    any_date = replace(query, uploaded=Period(), played=Period(), cursor=None, limit=1)
    if any_date.uploaded + any_date.played != query.uploaded + query.played and (
        search.find(archive.engine, any_date).matches
    ):
        return "dates"
    names = query.parts + query.players
    if len(names) + bool(query.key) + bool(query.result) != 1:
        return "all"
    return "key" if query.key or key_in(names[0]) else "name"


def _found_players(archive: Archive, query: Query, matches: list[Summary]) -> dict[str, str]:
    """The present names, by key, of those on this page whom the search means."""
    typed = query.parts + query.players
    if not typed and not query.key:
        return {}
    starts = tuple(filter(None, [query.key, *map(key_in, typed)]))
    parts = [folded(part) for part in typed]
    seated = {pair for m in matches for pair in zip(m["fingerprints"], m["players"], strict=True)}
    present = players.names_of(archive.engine, sorted({key for key, name in seated}))
    meant = {
        key
        for key, name in seated | present.items()
        if key.startswith(starts) or any(part in folded(name) for part in parts)
    }
    return {key: present[key] for key in sorted(meant)} if len(meant) <= _PLAYERS_SUGGESTED else {}
