"""The routes under `/api`. Starlette runs each plain `def` in a thread."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from anyio import to_thread
from sqlalchemy.exc import SQLAlchemyError
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from koikoi_net.language import ENGLISH, best_language
from koikoi_net.relay.rooms import address_group
from koikoi_net.viewer.embedded import BadPage, unwrap_page
from replay_server.archive import players, search, times
from replay_server.archive.checking import (
    Checked,
    check_for_archive,
    check_for_viewer,
    compact_json,
)
from replay_server.archive.query import Parameters, Period
from replay_server.archive.replays import Replays
from replay_server.archive.rows import Summary
from replay_server.archive.store import Archive, Stored
from replay_server.archive.workers import Workers
from replay_server.errors import BadParameter, Refusal
from replay_server.settings import Settings, switch
from replay_server.web.admission import Closing, Gate, read_log, require_token, unless_abandoned
from replay_server.web.downloads import JSON, Logs, gzipped_json
from replay_server.web.rendering import site_url

# What a client may ask about before it relies on it. The first release had none of them.
_FEATURES = ["unlisted", "search", "players", "seasons"]


class Api:
    def __init__(self, settings: Settings, archive: Archive, closing: Closing) -> None:
        self._settings = settings
        self._archive = archive
        self._closing = closing
        self._gate = Gate(settings.queue, settings.uploads_per_minute)
        self._workers = Workers(settings.workers, settings.verify_seconds)
        self._replays = Replays(archive, self._workers, settings.verify_seconds)
        self._logs = Logs(archive)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/api/matches", self.matches, methods=["GET", "POST"]),
            Route("/api/matches/{id}", self.match),
            Route("/api/matches/{id}/log", self.log),
            Route("/api/matches/{id}/replay", self.replay),
            Route("/api/players/{key}", self.player),
            Route("/api/server", self.server),
            Route("/api/verify", self.verify, methods=["POST"]),
        ]

    async def matches(self, request: Request) -> Response:
        if request.method == "POST":
            return await self._upload(request)
        return await to_thread.run_sync(self._list, request)

    def match(self, request: Request) -> Response:
        match_id = self._archive.resolve(request.path_params["id"])
        summary, record = self._archive.summary_and_record(match_id)
        # The record is JSON already, and parsing it would cost more than all the rest.
        opening = compact_json(_with_url(request, summary)).encode().removesuffix(b"}")
        return Response(b'%b,"record":%b}' % (opening, record), media_type=JSON)

    async def log(self, request: Request) -> Response:
        return await self._logs.response(await self._match_id(request))

    async def replay(self, request: Request) -> Response:
        with self._closing.limit():
            match_id = await self._match_id(request)
            document = await self._replays.document(
                match_id, _language(request), lambda: self._admitted(request)
            )
        return gzipped_json(request, document)

    def player(self, request: Request) -> Response:
        engine = self._archive.engine
        key = players.resolve(engine, request.path_params["key"])
        standing, practice, last = players.player(engine, key, Period())
        record = standing.record
        counts = {"played": record.played, "won": record.won, "lost": record.lost}
        more = {"tied": record.tied, "practice": practice, "last": times.to_text(last)}
        return JSONResponse({"fingerprint": key, "name": standing.name} | counts | more)

    async def server(self, request: Request) -> Response:
        needs_token = self._settings.upload_token is not None
        return JSONResponse({"features": _FEATURES, "token_required": needs_token})

    async def verify(self, request: Request) -> Response:
        async def check() -> bytes:
            async with self._workers.turn:
                return await self._workers.run(check_for_viewer, data, _language(request))

        require_token(request, self._settings.upload_token)
        with self._admitted(request):
            data = await self._sent_log(request)
            answer = await unless_abandoned(request, check)
        return gzipped_json(request, answer)

    def _list(self, request: Request) -> Response:
        query = Parameters(request.query_params.multi_items()).query()
        page = search.find(self._archive.engine, query)
        matches = [_with_url(request, summary) for summary in page.matches]
        return JSONResponse({"matches": matches, "next": page.next})

    async def _upload(self, request: Request) -> Response:
        require_token(request, self._settings.upload_token)
        unlisted, is_cancellable = _switch(request, "unlisted"), _switch(request, "cancellable")
        with self._admitted(request):
            store = partial(self._store, await self._sent_log(request), unlisted)
            stored = await (unless_abandoned(request, store) if is_cancellable else store())
        answer = _with_url(request, {"id": stored.id, "unlisted": stored.unlisted})
        headers = {"location": answer["url"]}
        if not stored.is_new:
            return JSONResponse(answer, 200, headers)
        # Only after the answer, so that nothing can report a failure for a match that is public.
        later = BackgroundTask(self._prepare_replay, stored.id, _language(request))
        return JSONResponse(answer, 201, headers, background=later)

    async def _prepare_replay(self, match_id: str, language: str) -> None:
        # The match's first reader can try again.
        with suppress(Refusal, SQLAlchemyError), self._closing.limit():
            await self._replays.document(match_id, language)

    async def _store(self, data: bytes, unlisted: bool) -> Stored:
        if known := await to_thread.run_sync(self._archive.recognise, data):
            return known
        async with self._workers.turn:
            if known := await to_thread.run_sync(self._archive.recognise, data):
                return known
            checked = await self._workers.run(check_for_archive, data)
            if not isinstance(checked, Checked):
                message = f"the log is {checked['verdict']}: {checked['reason']}"
                raise Refusal(422, message, details=checked)
            return await to_thread.run_sync(
                lambda: self._archive.add(checked, data, unlisted=unlisted)
            )

    async def _sent_log(self, request: Request) -> bytes:
        """The body, or the log inside it if it is a one-file replay."""
        body = await read_log(request, self._settings.stall_seconds)
        try:
            return await to_thread.run_sync(unwrap_page, body)
        except BadPage:
            return body  # which gets its verdict like any other file

    async def _match_id(self, request: Request) -> str:
        return await to_thread.run_sync(self._archive.resolve, request.path_params["id"])

    @contextmanager
    def _admitted(self, request: Request) -> Iterator[None]:
        address = address_group(request.client.host if request.client else "")
        with self._gate.admit(address), self._closing.limit():
            yield


def _with_url(request: Request, summary: Summary) -> Summary:
    return summary | {"url": f"{site_url(request)}/m/{summary['id']}"}


def _language(request: Request) -> str:
    """Of a replay. No header and no cookie bears on what the API answers."""
    return best_language(request.query_params.getlist("lang")) or ENGLISH


def _switch(request: Request, name: str) -> bool:
    """A doubtful value is refused, since a match that was once listed has been seen."""
    try:
        (is_on,) = set(map(switch, request.query_params.getlist(name))) or {False}
    except ValueError:
        raise BadParameter(name, "must be true or false") from None
    return is_on
