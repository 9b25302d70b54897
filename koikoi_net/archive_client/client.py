"""Uploading to a replay server, listing its matches and downloading a log.

Nothing that a server sends is trusted.
"""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from koikoi_net.archive_client.errors import BadAnswer, BadServerRequest, ServerRefused
from koikoi_net.errors import BadName
from koikoi_net.language import _
from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.text import check_name
from koikoi_net.transport.errors import BadAddress
from koikoi_net.transport.urls import Url, parse_url

if TYPE_CHECKING:
    from koikoi_net.archive_client.http import Answer

# Overall deadlines. The longest log is 4 MB, and a server may take 300 s to verify one.
UPLOAD_SECONDS = 600
DOWNLOAD_SECONDS = 300
LIST_SECONDS = 120

# The most that a server puts on a page, which is then some 100 KB.
_PAGE_SIZE = 100
_MAX_JSON_BYTES = 1024 * 1024

_MATCH_PATH = re.compile(r"(.*)/(?:m|api/matches)/([0-9a-fA-F]{16})(?:/log|/replay)?")
# A host name with a dot, then nothing that a terminal or a shell would act on.
_PUBLIC_URL = re.compile(r"https?://((?:[\w-]+\.)+[a-z][\w-]*)(?::\d+)?(?:/[\w.~%-]+)*", re.ASCII)


class Uploaded(NamedTuple):
    url: str
    is_new: bool
    is_unlisted: bool = False


class Search(NamedTuple):
    players: Sequence[str] = ()  # whole names
    parts: Sequence[str] = ()  # of names, which only a server with the feature `search` heeds
    key: str | None = None
    since: str | None = None
    until: str | None = None


_ANY = Search()


class Listed(NamedTuple):
    """A match as a server describes it: safe to show, but only the server's word."""

    id: str
    url: str
    log: str  # the URL of the log
    players: list[str]
    fingerprints: list[str]
    totals: list[int]
    rounds: int
    winner: int | None
    resigned: int | None
    uploaded: str


class Listing(NamedTuple):
    matches: list[Listed]
    has_more: bool


def server_url(text: str) -> str:
    """A server's URL in one spelling, from its front page's or any match's."""
    origin, path = _split(text)
    found = _MATCH_PATH.fullmatch(path)
    return origin + (found[1] if found else path.removesuffix("/api/matches"))


async def download_log(url: str) -> tuple[bytes, str]:
    """Unverified bytes, and the id of the match that the URL asks for."""
    origin, path = _split(url)
    if not (found := _MATCH_PATH.fullmatch(path)):
        raise BadServerRequest(
            _("the URL is not a match's link, which ends in /m/ and 16 hex digits")
        )
    match_id = found[2].lower()
    log_url = _log_url(origin + found[1], match_id)
    return (await _request(log_url, limit=MAX_LOG, seconds=DOWNLOAD_SECONDS)).body, match_id


async def features_of(server: str) -> list[object]:
    """What it can do that the first release could not."""
    return features if isinstance(features := (await _about(server)).get("features"), list) else []


async def lets_upload(server: str, token: str | None) -> bool:
    """Whether it takes this token, or needs none. The first release does not say."""
    if not (await _about(server)).get("token_required"):
        return True
    if not token:
        return False
    check_token(token)
    try:
        # It wants the same token as an upload, and stores nothing.
        await _request(f"{server}/api/verify", body=b"", token=token)
    except ServerRefused as refusal:
        return refusal.status != 401
    return True


async def holds(server: str, match_id: str) -> bool:
    """Listed or not. Raises a `ServerRefused` of 410 for one that was taken down."""
    return (await _if_there(f"{server}/api/matches/{match_id}")).get("id") == match_id


async def _about(server: str) -> dict[str, Any]:
    return await _if_there(f"{server_url(server)}/api/server")


async def _if_there(url: str) -> dict[str, Any]:
    try:
        return (await _request(url)).json()
    except ServerRefused as refusal:
        if refusal.status != 404:
            raise
        return {}


def check_token(token: str) -> None:
    if not re.fullmatch("[!-~]+", token):
        raise BadServerRequest(_("the token holds a space or a character that cannot be sent"))


async def upload_log(
    server: str,
    data: bytes,
    match_id: str,
    token: str | None = None,
    on_retry: Callable[[str, float], None] | None = None,
    *,
    unlisted: bool = False,
) -> Uploaded:
    """A server stores a match once, so sending it again is always safe.

    One without the feature `unlisted` would list the match all the same, so ask it first.
    """
    if token:
        check_token(token)
    server = server_url(server)
    url = f"{server}/api/matches" + "?unlisted=true" * unlisted
    answer = await _request(url, body=data, token=token, seconds=UPLOAD_SECONDS, on_retry=on_retry)
    stored, is_new = answer.json(), answer.status == 201
    if stored.get("id") != match_id:
        message = _("{server} answered, but did not confirm that it stored the match")
        raise BadAnswer(message.format(server=server))
    is_unlisted = stored.get("unlisted") is True
    if unlisted and is_new and not is_unlisted:
        message = _("{server} stored the match, but may have listed it; tell its operator")
        raise BadAnswer(message.format(server=server))
    return Uploaded(_link(server, match_id, stored.get("url")), is_new, is_unlisted)


async def list_matches(server: str, search: Search = _ANY, *, limit: int) -> Listing:
    """The latest uploads that fit, from as many pages as it takes."""
    server = server_url(server)
    fields = [("key", search.key), ("since", search.since), ("until", search.until)]
    fields += [("player", name) for name in search.players]
    fields += [("search", part) for part in search.parts]
    matches: list[Listed] = []
    cursor = None
    while len(matches) < limit:
        wanted = min(limit - len(matches), _PAGE_SIZE)
        asked = [*fields, ("limit", str(wanted)), ("cursor", cursor)]
        query = urlencode([pair for pair in asked if pair[1]], errors="replace")
        page = (await _request(f"{server}/api/matches?{query}")).json()
        try:
            items, cursor = _checked(page["matches"], list), page["next"]
            matches += [_listed(server, item) for item in items[:wanted]]
            if cursor is None or not items:
                return Listing(matches, has_more=False)
            _checked(cursor, str, "[!-~]{1,200}")
        except (KeyError, TypeError, ValueError, BadName):
            message = _("{server} answered, but not with a list of matches")
            raise BadAnswer(message.format(server=server)) from None
    return Listing(matches, has_more=True)


async def _request(url: str, **how: Any) -> "Answer":
    from koikoi_net.archive_client.http import request  # slow to load, and seldom needed

    return await request(url, **{"limit": _MAX_JSON_BYTES, "seconds": LIST_SECONDS, **how})


def _split(text: str) -> Url:
    try:
        return parse_url(text)
    except BadAddress as error:
        raise BadServerRequest(str(error)) from None


def _log_url(server: str, match_id: str) -> str:
    return f"{server}/api/matches/{match_id}/log"


def _link(server: str, match_id: str, offered: object) -> str:
    """The server's link to a page, if it names a public host other than the one that we dialled.

    Otherwise our own is better. It is known to work, and a server behind a proxy that has not
    been told its public URL offers one that does not.
    """
    ending = f"/m/{match_id}"
    public = _PUBLIC_URL.fullmatch(offered) if isinstance(offered, str) else None
    if public and public[0].endswith(ending) and public[1].lower() != urlsplit(server).hostname:
        return public[0]
    return server + ending


def _listed(server: str, item: Any) -> Listed:
    match_id = _checked(item["id"], str, "[0-9a-f]{16}")
    return Listed(
        id=match_id,
        url=_link(server, match_id, item["url"]),
        log=_log_url(server, match_id),
        players=[check_name(name) for name in _pair(item["players"])],
        fingerprints=[_checked(key, str, "[0-9a-f]{32}") for key in _pair(item["fingerprints"])],
        totals=[_checked(total, int, "-?[0-9]{1,30}") for total in _pair(item["totals"])],
        rounds=_checked(item["rounds"], int, "[0-9]{1,4}"),
        winner=_seat(item["winner"]),
        resigned=_seat(item.get("resigned")),
        uploaded=_checked(item["uploaded"], str, "[0-9TZ:.-]{10,30}"),
    )


def _seat(value: object) -> int | None:
    return None if value is None else int(_checked(value, int, "[01]"))


def _pair(value: object) -> tuple[object, object]:
    host, guest = _checked(value, list)
    return host, guest


def _checked(value: object, kind: type, pattern: str = "") -> Any:
    if type(value) is not kind or (pattern and not re.fullmatch(pattern, str(value))):
        raise ValueError
    return value
