"""Who may make the server verify a log, how often, and how a log must arrive."""

import hmac
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import anyio
from starlette.requests import ClientDisconnect, Request

from koikoi_net.protocol.logfile import MAX_LOG
from replay_server.errors import Refusal

T = TypeVar("T")

# 64 kbit/s, which a throttled phone still manages. A twelve-round log then takes 41 s.
MIN_BYTES_PER_SECOND = 8 * 1024
# About the time that one match takes to verify.
BUSY_RETRY_SECONDS = 5
_MINUTE = 60.0


class Gate:
    """A bounded queue, a share of it for each address, and a rate for each address."""

    def __init__(
        self, queue: int, per_minute: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._queue = queue
        self._per_minute = per_minute
        self._clock = clock
        self._inside: Counter[str] = Counter()
        # What is left of each address's allowance, and when; the longest unused comes first.
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()

    @contextmanager
    def admit(self, address: str) -> Iterator[None]:
        if self._inside.total() >= self._queue:
            message = "the server is busy with other logs"
            raise Refusal(503, message, retry_after=BUSY_RETRY_SECONDS, details={"cause": "busy"})
        if self._inside[address] >= math.ceil(self._queue / 2):
            message = "too many logs from this address are waiting"
            raise Refusal(429, message, retry_after=BUSY_RETRY_SECONDS)
        self._charge(address)
        self._inside[address] += 1
        try:
            yield
        finally:
            self._inside -= Counter([address])

    def _charge(self, address: str) -> None:
        now, refill = self._clock(), self._per_minute / _MINUTE
        while self._allowances and next(iter(self._allowances.values()))[1] <= now - _MINUTE:
            self._allowances.popitem(last=False)  # It is full again.
        left, then = self._allowances.get(address, (self._per_minute, now))
        left = min(self._per_minute, left + (now - then) * refill)
        if left < 1:
            message = f"this address may send {self._per_minute} logs a minute"
            raise Refusal(429, message, retry_after=math.ceil((1 - left) / refill))
        self._allowances[address] = (left - 1, now)
        self._allowances.move_to_end(address)


class Closing:
    """When the server stops, long work is given a deadline, and then an answer to come back on."""

    def __init__(self) -> None:
        self._deadline = math.inf
        self._running: set[anyio.CancelScope] = set()

    def begin(self, seconds: float) -> None:
        self._deadline = anyio.current_time() + seconds
        for scope in self._running:
            scope.deadline = self._deadline

    @contextmanager
    def limit(self) -> Iterator[None]:
        with anyio.CancelScope(deadline=self._deadline) as scope:
            self._running.add(scope)
            try:
                yield
            finally:
                self._running.discard(scope)
        if scope.cancelled_caught:
            raise Refusal(503, "the server is stopping", retry_after=BUSY_RETRY_SECONDS)


async def unless_abandoned(request: Request, work: Callable[[], Awaitable[T]]) -> T:
    """Stop the work if the client hangs up. The request's body must have been read."""

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        tasks.cancel_scope.cancel()

    failure: Exception = Refusal(400, "the request was cancelled")
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(watch)
        try:
            return await work()
        except Exception as met:
            failure = met  # Raised in here, it would be wrapped in a group.
        finally:
            tasks.cancel_scope.cancel()
    raise failure


def require_token(request: Request, token: str | None) -> None:
    if token is None:
        return
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal(401, "this server needs an upload token")
    if not hmac.compare_digest(given.strip().encode(), token.encode()):
        raise Refusal(401, "that is not this server's upload token")


async def read_log(request: Request, stall_seconds: float) -> bytes:
    """The body, unless it is too large or too slow."""
    too_large = Refusal(413, f"a log is at most {MAX_LOG >> 20} MiB")
    if int(request.headers.get("content-length", 0)) > MAX_LOG:
        raise too_large
    body = bytearray()
    try:
        with anyio.fail_after(stall_seconds) as patience:
            async for chunk in request.stream():
                if len(body) + len(chunk) > MAX_LOG:
                    raise too_large
                body += chunk
                # Bytes buy time, but a quick start cannot save it up for a long stall.
                bought = patience.deadline + len(chunk) / MIN_BYTES_PER_SECOND
                patience.deadline = min(bought, anyio.current_time() + stall_seconds)
    except TimeoutError:
        raise Refusal(408, "the log arrived too slowly") from None
    except ClientDisconnect:
        raise Refusal(400, "the log was cut off") from None
    return bytes(body)
