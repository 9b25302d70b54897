"""The page's routes, for `koikoi-server` and for `koikoi host --web`."""

import gzip
import re
from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from koikoi_net.browser import offline, runtime, site
from koikoi_net.viewer.readers import POLICY, SECURITY_HEADERS, in_readers_language

SCRIPT_POLICY = "script-src 'self' 'wasm-unsafe-eval'"
# A worker obeys the policy that came with its own script, so every file carries it.
PAGE_POLICY = f"{POLICY}; {SCRIPT_POLICY}"
APP = ("manifest.json", offline.WORKER)

_FRESH = SECURITY_HEADERS | {"content-security-policy": PAGE_POLICY, "cache-control": "no-cache"}
_FOR_GOOD = _FRESH | {
    "cache-control": "public, max-age=31536000, immutable",
    "vary": "accept-encoding",
}
# Not `mimetypes`, which believes Windows' registry, and a module under a wrong type does not run.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


def routes(prefix: str = "", **options: Any) -> list[BaseRoute]:
    """`/play` and its files. `prefix` is the public path, and `options` are `site.page`'s."""

    def page(request: Request) -> Response:
        return compressed(request, HTMLResponse(site.page(**options), headers=_FRESH))

    return [
        Route("/play", in_readers_language(page, prefix)),
        Route(f"/{site.VERSION_FILE}", _version),
        Route(f"/{site.FILES}/{{path:path}}", _file),
    ]


def app_routes(prefix: str, also_kept: Sequence[str]) -> list[BaseRoute]:
    """What `APP` names. `also_kept` are a server's own addresses that must work offline."""

    def manifest(request: Request) -> Response:
        return Response(offline.manifest("play"), 200, _FRESH, _TYPES[".json"])

    def service_worker(request: Request) -> Response:
        script = offline.service_worker(["play", *also_kept])
        return compressed(request, Response(script, 200, _FRESH, _TYPES[".js"]))

    return [
        Route(f"/{APP[0]}", in_readers_language(manifest, prefix)),
        Route(f"/{APP[1]}", service_worker),
    ]


def compressed(request: Request, response: Response) -> Response:
    if _takes_gzip(request):
        response.body = gzip.compress(response.body)
        length = str(len(response.body))
        response.headers.update({"content-encoding": "gzip", "content-length": length})
    return response


def _version(request: Request) -> Response:
    return PlainTextResponse(site.release().version, headers=_FRESH)


def _file(request: Request) -> Response:
    name, packed = f"{site.FILES}/{request.path_params['path']}", _takes_gzip(request)
    headers = _FOR_GOOD | ({"content-encoding": "gzip"} if packed else {})
    kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
    if name in (own := site.release().files):
        return Response(_packed(name) if packed else own[name], 200, headers, kind)
    if (path := site.runtime_files().get(name)) and runtime.is_fetched():
        return FileResponse(f"{path}.gz" if packed else path, 200, headers, kind)
    raise HTTPException(404)


def _takes_gzip(request: Request) -> bool:
    return bool(_TAKES_GZIP.search(request.headers.get("accept-encoding", "")))


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(site.release().files[name])
