"""Turning a template into an answer, in the reader's language.

Every link is relative, so the pages work behind a proxy under any path prefix.
"""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from koikoi_net.crypto.identity import grouped
from koikoi_net.formats.record_check import read_rules
from koikoi_net.game import cards
from koikoi_net.language import ENGLISH, best_language, languages, own_name, speaking, spoken
from koikoi_net.viewer.templating import environment
from koikoi_net.wording.rules import rules_name
from replay_server.archive import times
from replay_server.archive.rows import Summary
from replay_server.settings import Settings

View = Callable[[Request], Response]

_COOKIE = "koikoi-language"
_COOKIE_SECONDS = 365 * 24 * 3600
_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.ASCII | re.IGNORECASE)
_EMBLEMS = sorted(cards.BRIGHTS | cards.ANIMALS)


def in_readers_language(view: View) -> View:
    """The language that the switch names, or named last time, or else the browser's own."""

    def translated(request: Request) -> Response:
        switched = best_language(request.query_params.getlist("lang"))
        accepted = _by_weight(request.headers.get("accept-language", ""))
        language = (
            switched or best_language([request.cookies.get(_COOKIE, ""), *accepted]) or ENGLISH
        )
        with speaking(language):
            response = view(request)
        response.headers.update({"vary": "accept-language, cookie", "content-language": language})
        if switched:
            path = settings_of(request).prefix or "/"
            response.set_cookie(_COOKIE, switched, _COOKIE_SECONDS, path=path, httponly=True)
        return response

    return translated


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    switch = {tag: (own_name(tag), link(request, lang=tag)) for tag in languages()}
    shared = {"root": root_of(request), "language": spoken(), "languages": switch}
    values["needs_token"] = settings_of(request).upload_token is not None
    return HTMLResponse(_TEMPLATES.get_template(template).render(shared | values), status)


def link(request: Request, **changes: object) -> str:
    """This page with other parameters. None takes one away."""
    kept = [
        (name, value)
        for name, value in request.query_params.multi_items()
        if value.strip() and name not in (*changes, "lang")
    ]
    return "?" + urlencode(kept + [pair for pair in changes.items() if pair[1] is not None])


def root_of(request: Request) -> str:
    """The way from this page to the front page, whether or not a proxy has stripped the prefix."""
    path: str = request.scope["raw_path"].decode("latin-1")
    prefix = f"{settings_of(request).prefix}/"
    return "../" * path.removeprefix(prefix if path.startswith(prefix) else "/").count("/") or "./"


def site_url(request: Request) -> str:
    """With no final slash."""
    return settings_of(request).public_url or str(request.base_url).rstrip("/")


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def _by_weight(header: str) -> list[str]:
    wishes = filter(None, map(_WISH.fullmatch, header.split(",")))
    weighted = [(wish[1], float(wish[2] or 1)) for wish in wishes]
    return [tag for tag, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight]


def _emblem(match_id: str) -> str:
    """A picture card by which to know a match at a glance."""
    return cards.code(_EMBLEMS[int(match_id, 16) % len(_EMBLEMS)])


def _rules_name(stated: object) -> str:
    return rules_name(read_rules(stated))


def _listed(match: Summary, root: str) -> Markup:
    return _render_listed(json.dumps(match), root, spoken())


@lru_cache(maxsize=1024)
def _render_listed(match: str, root: str, language: str) -> Markup:
    """These are most of the time that a page takes, and everybody asks for the same ones."""
    return Markup(_TEMPLATES.get_template("listed.html").render(match=json.loads(match), root=root))


_TEMPLATES = environment("replay_server.web")
_TEMPLATES.filters.update(
    emblem=_emblem, grouped=grouped, listed=_listed, rules_name=_rules_name, time_text=times.to_text
)
