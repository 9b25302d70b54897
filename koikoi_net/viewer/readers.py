"""What every page that is served owes its reader: their language, and a strict policy."""

import re
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response

from koikoi_net.language import ENGLISH, best_language, speaking

# All of the policy that a page can also state for itself.
CONTENT_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
POLICY = f"{CONTENT_POLICY}; frame-ancestors 'none'"
SECURITY_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
}

View = Callable[[Request], Response]

_COOKIE = "koikoi-language"
_COOKIE_SECONDS = 365 * 24 * 3600
_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.ASCII | re.IGNORECASE)


def in_readers_language(view: View, prefix: str) -> View:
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
            path = prefix or "/"
            response.set_cookie(_COOKIE, switched, _COOKIE_SECONDS, path=path, httponly=True)
        return response

    return translated


def _by_weight(header: str) -> list[str]:
    wishes = filter(None, map(_WISH.fullmatch, header.split(",")))
    weighted = [(wish[1], float(wish[2] or 1)) for wish in wishes]
    return [tag for tag, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight]
