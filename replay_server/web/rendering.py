"""Turning a template into an answer, in the reader's language.

Every link is relative, so the pages work behind a proxy under any path prefix.
"""

import json
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from koikoi_net.crypto.identity import grouped
from koikoi_net.formats.record_check import read_rules
from koikoi_net.game import cards
from koikoi_net.language import languages, own_name, spoken
from koikoi_net.viewer.templating import environment
from koikoi_net.wording.rules import rules_name
from replay_server.archive.rows import Summary
from replay_server.archive.store import Archive
from replay_server.settings import Settings

_EMBLEMS = sorted(cards.BRIGHTS | cards.ANIMALS)


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    switch = {tag: (own_name(tag), link(request, lang=tag)) for tag in languages()}
    shared = {"root": root_of(request), "language": spoken(), "languages": switch}
    settings = settings_of(request)
    values.update(needs_token=settings.upload_token is not None, public_url=settings.public_url)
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


def archive_of(request: Request) -> Archive:
    archive: Archive = request.app.state.archive
    return archive


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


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


_TEMPLATES = environment("replay_server.web", "koikoi_net.browser")
_TEMPLATES.filters.update(emblem=_emblem, grouped=grouped, listed=_listed, rules_name=_rules_name)
