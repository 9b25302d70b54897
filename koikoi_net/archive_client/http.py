"""One HTTP request to a server that is not trusted: retried, capped and under a deadline."""

import json
import ssl
from collections.abc import Callable
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import count
from typing import Any, NamedTuple

import httpx2
import trio
from socksio import SOCKSError
from trio import sleep

from koikoi_net import __version__
from koikoi_net.archive_client.errors import (
    BadAnswer,
    BadServerRequest,
    ServerRefused,
    ServerUnreachable,
)
from koikoi_net.language import _
from koikoi_net.safe_text import printable
from koikoi_net.text import quoted
from koikoi_net.transport.causes import cause_of
from koikoi_net.transport.errors import BadSurroundings
from koikoi_net.transport.proxies import proxy_for, trust_for

# Told why a request is to be tried again, and after how many seconds.
OnRetry = Callable[[str, float], None]

# With pauses of 1, 2, 4 and 8 s, enough to outlast a server's restart.
ATTEMPTS = 5
# A server that asks for a longer wait is reported, so that nobody stares at a silent command.
MAX_WAIT_SECONDS = 120
# For a bad mobile link.
SILENCE_SECONDS = 30
_MAX_REDIRECTS = 5
# A refusal is a sentence and a verdict.
_MAX_REFUSAL_BYTES = 64 * 1024
_MAX_MESSAGE_LENGTH = 300
_PASSING_STATUSES = (408, 429, 502, 503, 504)


class Answer(NamedTuple):
    status: int
    body: bytes

    def json(self) -> dict[str, Any]:
        """Empty unless the body is a JSON object."""
        with suppress(ValueError, RecursionError):
            if isinstance(value := json.loads(self.body), dict):
                return value
        return {}


async def request(
    url: str,
    *,
    limit: int,
    seconds: float,
    body: bytes | None = None,
    token: str | None = None,
    on_retry: OnRetry | None = None,
) -> Answer:
    """A GET, or with a body a POST that is safe to repeat. Returns only a success."""
    headers = {"user-agent": f"koikoi/{__version__}", "accept-encoding": "gzip"}
    if body is not None:
        headers["content-type"] = "application/octet-stream"
    if token:
        headers["authorization"] = f"Bearer {token}"
    # An upload is answered only once the server has verified it.
    timeout = httpx2.Timeout(SILENCE_SECONDS, read=SILENCE_SECONDS if body is None else None)
    try:
        sent = httpx2.Request(
            "GET" if body is None else "POST",
            url,
            content=body,
            headers=headers,
            extensions={"timeout": timeout.as_dict()},
        )
    except (httpx2.InvalidURL, UnicodeError):
        raise BadServerRequest(_("the server's URL is not a valid one")) from None
    with trio.move_on_after(seconds):
        return await _persist(sent, limit, on_retry)
    message = _("{host} did not finish answering in {seconds:g} seconds")
    raise ServerUnreachable(message.format(host=_host(sent), seconds=seconds))


def _client(url: httpx2.URL) -> httpx2.AsyncClient:
    """For one URL, since a redirect may lead where another proxy rule holds."""
    try:
        proxy = proxy_for(str(url))
        # With no TLS to verify, an empty context trusts nobody.
        trust = trust_for(str(url)) or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    except BadSurroundings as error:
        raise ServerUnreachable(str(error)) from None
    through = httpx2.Proxy(proxy.url, ssl_context=proxy.trust) if proxy else None
    return httpx2.AsyncClient(proxy=through, verify=trust, trust_env=False)


async def _persist(sent: httpx2.Request, limit: int, on_retry: OnRetry | None) -> Answer:
    for attempt in count(1):
        pause = 2.0 ** (attempt - 1)
        error: ServerUnreachable | ServerRefused
        try:
            return await _follow(sent, limit)
        except httpx2.RequestError as failure:
            cause = cause_of(failure, _known_cause)
            message = _("cannot reach {host}: {cause}")
            error = ServerUnreachable(message.format(host=_host(sent), cause=cause))
            # An address that has never answered is more likely wrong than busy.
            never_there = httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError
            may_pass = attempt > 1 or not isinstance(failure, never_there)
        except _Refusal as refusal:
            error, may_pass = refusal, refusal.may_pass
            pause = pause if refusal.retry_after is None else refusal.retry_after
        left = trio.current_effective_deadline() - trio.current_time()
        if not may_pass or attempt == ATTEMPTS or pause > min(left, MAX_WAIT_SECONDS):
            break
        if on_retry:
            on_retry(str(error), pause)
        await sleep(pause)
    raise error


async def _follow(sent: httpx2.Request, limit: int) -> Answer:
    """Redirects are followed here, because httpx2 would read each one's body without a limit."""
    host = _host(sent)
    unusable = BadAnswer(_("{host} leads to an address that cannot be used").format(host=host))
    for _hop in range(_MAX_REDIRECTS + 1):
        if not 0 <= (sent.url.port or 0) <= 65535:  # The resolver would wrap it round.
            raise unusable
        async with _client(sent.url) as client:
            try:
                response = await client.send(sent, stream=True)
            except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, ValueError):
                raise unusable from None
            except SOCKSError as error:  # httpx2 lets this through
                raise httpx2.ProxyError("") from error
            async with aclosing(response):
                # A log and a token go only where the user sent them.
                if response.next_request and sent.method == "GET":
                    sent = response.next_request
                    continue
                body = await _read(response, limit if response.is_success else _MAX_REFUSAL_BYTES)
        if not response.is_success:
            raise _Refusal(host, response, body or b"")
        if body is None:
            message = _("{host} sent more than {size} MiB, which is too much")
            raise BadAnswer(message.format(host=host, size=limit >> 20))
        return Answer(response.status_code, body)
    raise BadAnswer(_("{host} redirects again and again").format(host=host))


async def _read(response: httpx2.Response, limit: int) -> bytes | None:
    """None if there is more than `limit`, counted after any decompression."""
    body = bytearray()
    try:
        async with aclosing(response.aiter_bytes()) as chunks:
            async for chunk in chunks:
                body += chunk
                if len(body) > limit:
                    return None
    except httpx2.DecodingError:
        message = _("{host} sent a damaged answer")
        raise BadAnswer(message.format(host=_host(response.request))) from None
    return bytes(body)


class _Refusal(ServerRefused):
    def __init__(self, host: str, response: httpx2.Response, body: bytes) -> None:
        status = response.status_code
        said = Answer(status, body).json().get("message")
        if isinstance(said, str):
            message = _("{host} says: {words} (HTTP {status})").format(
                host=host, words=printable(said[:_MAX_MESSAGE_LENGTH]), status=status
            )
        elif moved := response.next_request:
            place = str(moved.url.copy_with(userinfo=b"", query=None)).partition("/api/")[0]
            message = _("{host} redirects to {url}").format(host=host, url=quoted(place, 100))
        else:
            named = f"{status} {httpx2.codes.get_reason_phrase(status)}".strip()
            message = _("{host} answered with HTTP {status}").format(host=host, status=named)
        super().__init__(message, status, _retry_after(response.headers.get("retry-after", "")))
        # The archive's own 503 names a wait, unless trying again would end the same way.
        is_final = status == 503 and isinstance(said, str) and self.retry_after is None
        self.may_pass = status in _PASSING_STATUSES and not is_final


def _retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    if header.isascii() and header.isdigit():
        return float(header[:12])
    try:
        moment = parsedate_to_datetime(header)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        return max(0.0, (moment - datetime.now(UTC)).total_seconds())
    except (ValueError, OverflowError):
        return None


def _host(sent: httpx2.Request) -> str:
    return printable(sent.url.netloc.decode("ascii"))


def _known_cause(error: BaseException) -> str | None:
    match error:
        case httpx2.TimeoutException():
            return _("no answer in {seconds:g} seconds").format(seconds=SILENCE_SECONDS)
        case httpx2.ProxyError():
            return _("the proxy did not open a tunnel")
        case httpx2.ProtocolError():
            return _("its answer was cut off, or is not HTTP")
    return None
