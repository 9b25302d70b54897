"""The delay that a real relay adds to 500 matches at once: `python -m benchmarks.relay`.

Each player sends far more often than a person can. The figure is the whole way from one player
to the other, so it includes this script's own work, and overstates what the relay adds.
"""

import argparse
import asyncio
import secrets
import struct
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import quantiles

from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import running_server

MATCHES = 500
SECONDS = 30.0
TARGET_MS = 50

# Each player sends an entry every two seconds on average: a round in about half a minute.
MEAN_PAUSE = 2.0
# Mostly moves and shares, and a shuffle with its proof. Some 30 KB a round, as in play.
SIZES = [300] * 14 + [11_000]

STAMP = struct.Struct("d")


async def speak(socket: ClientConnection, until: float, random: Random) -> None:
    while time.perf_counter() + (pause := random.expovariate(1 / MEAN_PAUSE)) < until:
        await asyncio.sleep(pause)
        await socket.send(STAMP.pack(time.perf_counter()).ljust(random.choice(SIZES), b"\0"))
    await socket.send(b"")


async def listen(socket: ClientConnection, delays: list[float]) -> None:
    while message := await socket.recv(decode=False):
        delays.append(time.perf_counter() - STAMP.unpack_from(message)[0])


async def measure(url: str, matches: int, seconds: float) -> list[float]:
    async with AsyncExitStack() as stack:

        async def enter(room: str, role: str, word: str) -> ClientConnection:
            address = f"{url.replace('http', 'ws', 1)}/relay/{room}?role={role}"
            socket = await stack.enter_async_context(connect(address, proxy=None, ping_interval=10))
            assert await socket.recv() == word
            return socket

        players = []
        for _ in range(matches):
            room = secrets.token_hex(16)
            host = await enter(room, "host", "waiting")
            players += [host, await enter(room, "guest", "paired")]
            assert await host.recv() == "paired"

        delays: list[float] = []
        until = time.perf_counter() + seconds
        async with asyncio.TaskGroup() as tasks:
            for seed, player in enumerate(players):
                tasks.create_task(speak(player, until, Random(seed)))
                tasks.create_task(listen(player, delays))
        return delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=MATCHES)
    parser.add_argument("--seconds", type=float, default=SECONDS)
    options = parser.parse_args()
    # Every match comes from this one address.
    limits = ["--relay-rooms", options.matches, "--relay-rooms-per-address", options.matches]
    with running_server(*limits, "--access-log", "off") as server:
        delays = asyncio.run(measure(server.url, options.matches, options.seconds))
    percentiles = quantiles([1000 * delay for delay in delays], n=100)
    print(f"{options.matches} matches, {len(delays)} messages in {options.seconds:g} s, none lost")
    print(f"median delay     {percentiles[49]:6.1f} ms")
    print(f"99th percentile  {percentiles[98]:6.1f} ms   (target: under {TARGET_MS} ms)")
    print(f"longest          {1000 * max(delays):6.1f} ms")


if __name__ == "__main__":
    main()
