"""The pages that people read."""

import mimetypes
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from koikoi_net.browser import runtime, serving, site
from koikoi_net.language import _, ngettext
from koikoi_net.viewer.isolation import isolated
from koikoi_net.viewer.readers import in_readers_language
from replay_server.archive.query import KEY_DIGITS, key_in
from replay_server.archive.rows import Summary
from replay_server.web.player_pages import player_page, table_page
from replay_server.web.rendering import (
    archive_of,
    render,
    root_of,
    settings_of,
    site_url,
)
from replay_server.web.search_page import search_page

# What `base.html` loads, and so what `/verify` needs when there is no network.
FRAME_FILES = [
    f"static/{name}"
    for name in ("icon.svg", "css/theme.css", "css/site.css", "css/frame.css", "js/frame.js")
]


def routes(prefix: str) -> list[BaseRoute]:
    # Windows may map .js to text/plain, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    views = {
        "/": search_page,
        "/m/{id}": _match_page,
        "/m/{id}/": _match_page,
        "/players": table_page,
        "/players/{key}": player_page,
        "/players/{key}/": player_page,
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
    about: str | None = next((n for n in ("id", "key") if n in request.path_params), None)
    if about == "key" and len(key_in(request.path_params["key"]) or "") != KEY_DIGITS:
        about = "part of a key"
    return in_readers_language(
        lambda request: render(request, "failure.html", status, code=status, about=about),
        settings_of(request).prefix,
    )(request)


def _match_page(request: Request) -> Response:
    archive, typed = archive_of(request), request.path_params["id"]
    match = archive.summary(archive.resolve(typed))
    if match["id"] != typed or request.scope["path"].endswith("/"):
        return RedirectResponse(f"{root_of(request)}m/{match['id']}")
    values: dict[str, Any] = site.checker(root_of(request)) | {
        "viewer_files": f"{root_of(request)}static/",  # whence this page's own script loads them
        "heading": {key: match[key] for key in ("id", "players", "totals", "resigned")},
    }
    response = render(
        request, "match.html", match=match, preview=_preview(request, match), **values
    )
    if match["unlisted"]:
        response.headers["x-robots-tag"] = "noindex"
    return response


def _verify_page(request: Request) -> Response:
    app = serving.APP if runtime.is_fetched() else None
    page = render(request, "verify.html", app=app, **site.checker(root_of(request)))
    return serving.compressed(request, page)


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
