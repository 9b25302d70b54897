"""A deal and a turn, between two real processes on loopback, beside the release's."""

import os
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import Manager, get_context
from pathlib import Path
from queue import Queue
from random import Random
from statistics import fmean, median
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import msgpack
import trio

from benchmarks.release import current, released
from benchmarks.unit import NOISE, report, sample_unit
from koikoi_net.bots.levels import random_bot
from koikoi_net.crypto import group
from koikoi_net.crypto.identity import SIGNATURE_SIZE
from koikoi_net.game.choices import Choice, Play
from koikoi_net.game.events import Dealt, Drew, Misdealt, Revealed
from koikoi_net.game.rules import STANDARD
from koikoi_net.game.view import View
from koikoi_net.link.framing import Link
from koikoi_net.link.plans import Hosting, Joining
from koikoi_net.play.driver import Driver, LocalPlayer
from koikoi_net.play.frontend import Invitation
from koikoi_net.play.network import Network
from koikoi_net.protocol.player import Player
from koikoi_net.storage.home import Home
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.transport.invite import Invite, new_code
from koikoi_net.transport.routes import Port
from tests.support.matches import Table
from tests.support.peers import Watcher

RULES = STANDARD.changed({"rounds": 40, "lucky_hands": "off"})
# Each player stores the play and the flip.
SYNCS_IN_A_TURN = 4
# As with a person, both sides are idle before a choice. The unit is sampled between two pauses.
THINKING_SECONDS = 0.02

RUNS = 3
# As both releases print them.
FIGURES = {
    "a deal": r"a deal: (\d+) units",
    "a turn": r"a turn: (-?\d+) units",
    "a turn with its syncs and round trip": r"a turn: (-?\d+) units plus (\d+) .* and (-?\d+) of",
}

Stamps = dict[str, list[float]]


class Stopwatch(Watcher):
    """A lobby and a screen that note when things happen, on a clock that processes share."""

    def __init__(self, invites: "Queue[str]") -> None:
        super().__init__()
        self._bot = random_bot(Random(1))
        self.stamps: Stamps = defaultdict(list)
        self._invites = invites

    def invite(self, invitation: Invitation) -> None:
        self._invites.put(str(invitation.invite))

    async def choose(self, view: View) -> Choice:
        await trio.sleep(THINKING_SECONDS)
        self.stamps["unit"].append(sample_unit(20))
        await trio.sleep(THINKING_SECONDS)
        choice = await trio.to_thread.run_sync(self._bot, view)
        if isinstance(choice, Play):
            self.stamps["chosen"].append(time.monotonic())
        return choice

    def show(self, view: View) -> None:
        event = next(iter(view.match.events), None)
        if isinstance(event, Dealt | Misdealt):
            self.stamps["dealt"].append(time.monotonic())
        elif isinstance(event, Drew | Revealed) and self._last_was_a_play:
            self.stamps["drawn"].append(time.monotonic())
        self._last_was_a_play = view.round.phase == "draw"


def is_of_a_turn(frame: bytes) -> bool:
    return msgpack.unpackb(frame[SIGNATURE_SIZE:])[2] in ("play", "flip")


def play_seat(number: int, folder: str, invites: "Queue[str]") -> Stamps:
    watch, act, fsync = Stopwatch(invites), Player.act, os.fsync
    send, receive = Link.send, Link.next_message

    def timed_act(player: Player, choice: Choice | None = None) -> bytes:
        if player.referee.due == (0, "key"):
            watch.stamps["key"].append(time.monotonic())
        return act(player, choice)

    def timed_sync(descriptor: int) -> None:
        watch.stamps["sync"].append(seconds(partial(fsync, descriptor)))

    def timed_send(link: Link, kind: str, *fields: Any) -> None:
        if kind == "entry" and is_of_a_turn(fields[1]):
            watch.stamps["sent"].append(time.monotonic())
        send(link, kind, *fields)

    def timed_receive(link: Link) -> list[Any] | None:
        message, now = receive(link), time.monotonic()
        if message and message[0] == "entry" and is_of_a_turn(message[2]):
            watch.stamps["received"].append(now)
        return message

    me, home = LocalPlayer(f"Seat {number}", watch, watch), Home(Path(folder, str(number)))
    if number:
        invite = Invite.parse(invites.get())
        peer = Driver(me, HomeKeeper(home), Joining(invite.code), Network((invite.address,)))
    else:
        network = Network((Port(0, "127.0.0.1"),))
        peer = Driver(me, HomeKeeper(home), Hosting(new_code(), RULES), network)
    with (
        patch.object(Player, "act", timed_act),
        patch.object(os, "fsync", timed_sync),
        patch.multiple(Link, send=timed_send, next_message=timed_receive),
    ):
        trio.run(peer.run)
    return dict(watch.stamps)


def seconds(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def group_operations_of_a_deal() -> float:
    """The units that both players' libsodium calls take, replayed one after another."""
    table, calls = Table(rules=RULES).play(until="open").play(until="key"), []

    def recorded(function: Callable[..., object], *arguments: bytes) -> object:
        calls.append(partial(function, *arguments))
        return function(*arguments)

    names = [name for name in dir(group.sodium) if "ed25519" in name]
    recorder = SimpleNamespace(**{n: partial(recorded, getattr(group.sodium, n)) for n in names})
    with patch.object(group, "sodium", recorder):
        table.play(until="play")
        assert all(len(player.view.hand) == 8 for player in table.players)
    batches = [calls[start : start + 100] for start in range(0, len(calls), 100)]
    return sum(seconds(lambda b=b: [call() for call in b]) / sample_unit(20) for b in batches)


def measure() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Manager() as manager,
        ProcessPoolExecutor(2, get_context("spawn")) as pool,
    ):
        host, guest = pool.map(partial(play_seat, folder=folder, invites=manager.Queue()), (0, 1))

    def spans(starts: list[float], end: str) -> list[float]:
        return [max(ends) - at for at, *ends in zip(starts, host[end], guest[end], strict=True)]

    unit, deals = fmean(host["unit"] + guest["unit"]), spans(host["key"], "dealt")
    deal, alone = fmean(deals) / unit, group_operations_of_a_deal()
    figure = f"{deal:,.0f} units, {deal * unit * 1000:.0f} ms; the first, {deals[0] * 1000:.0f} ms"
    report("a deal", figure, "2,200 units", deal <= 2200)
    figure = f"{deal / alone:.2f} times their {alone:,.0f} units"
    report("a deal beside its group operations", figure, "1.3 times", deal / alone <= 1.3)

    turn = fmean(spans(sorted(host["chosen"] + guest["chosen"]), "drawn")) / unit
    syncs = SYNCS_IN_A_TURN * fmean(host["sync"] + guest["sync"]) / unit
    sent, received = (fmean(host[stamp] + guest[stamp]) for stamp in ("sent", "received"))
    round_trip = 2 * (received - sent) / unit
    own = turn - syncs - round_trip
    figure = (
        f"{own:.0f} units, plus {syncs:.0f} of syncs and {round_trip:.0f} of round trip; "
        f"{turn * unit * 1000:.1f} ms in all"
    )
    report("a turn", figure, "50 units, plus syncs and round trip", own <= 50)


def main() -> None:
    """The two take turns, so that noise hits both."""
    trees = [(released(), "measure"), (current(), "measure")]
    outputs: list[list[str]] = [[], []]
    for _ in range(RUNS):
        for texts, (tree, function) in zip(outputs, trees, strict=True):
            program = f"from benchmarks.play import {function}; {function}()"
            ran = tree.python("-c", program, stdout=subprocess.PIPE, text=True, check=True)
            texts.append(ran.stdout.replace(",", ""))
    print(ran.stdout, end="")
    for what, pattern in FIGURES.items():
        before, now = (median(units(pattern, text) for text in texts) for texts in outputs)
        figure = f"{now:,.0f} units, and the release {before:,.0f}: {now / before:.2f} times"
        report(f"{what}, beside the release", figure, "no slower", now <= NOISE * before)


def units(pattern: str, output: str) -> float:
    found = re.search(pattern, output)
    assert found, output
    return sum(map(float, found.groups()))


if __name__ == "__main__":
    main()
