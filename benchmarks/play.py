"""A deal and a turn, between two real processes on loopback."""

import os
import statistics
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
from types import SimpleNamespace
from unittest.mock import patch

import trio

from benchmarks.unit import measure_unit, report
from koikoi_net.crypto import group
from koikoi_net.game.bots import random_bot
from koikoi_net.game.choices import Choice, Play
from koikoi_net.game.events import Dealt, Drew, Misdealt, Revealed
from koikoi_net.game.rules import STANDARD
from koikoi_net.game.view import View
from koikoi_net.net.bot_screen import BotScreen
from koikoi_net.net.frontend import Invitation, Offer
from koikoi_net.net.guest import Guest
from koikoi_net.net.host import Host
from koikoi_net.net.invite import Invite, new_code
from koikoi_net.net.peer import Seat
from koikoi_net.protocol.player import Player
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Route
from tests.support.matches import Table

RULES = STANDARD.changed({"rounds": 20, "lucky_hands": "off"})
# Each player stores the play and the flip.
SYNCS_IN_A_TURN = 4

Stamps = dict[str, list[float]]


class Stopwatch(BotScreen):
    """A lobby and a screen that note when things happen, on a clock that processes share."""

    def __init__(self, invites: "Queue[str]") -> None:
        super().__init__(random_bot(Random(1)))
        self.stamps: Stamps = defaultdict(list)
        self._invites = invites

    def invite(self, invitation: Invitation) -> None:
        self._invites.put(invitation.invite)

    async def accept(self, offer: Offer) -> bool:
        return True

    async def choose(self, view: View) -> Choice:
        await trio.sleep(0.02)  # as with a person, the last turn is over on both sides by now
        choice = await super().choose(view)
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


def play_seat(number: int, folder: str, invites: "Queue[str]") -> Stamps:
    watch, act, fsync = Stopwatch(invites), Player.act, os.fsync

    def timed_act(player: Player, choice: Choice | None = None) -> bytes:
        if player.referee.due == (0, "key"):
            watch.stamps["key"].append(time.monotonic())
        return act(player, choice)

    def timed_sync(descriptor: int) -> None:
        watch.stamps["sync"].append(seconds(partial(fsync, descriptor)))

    seat = Seat(Home(Path(folder, str(number))), f"Seat {number}", watch, watch)
    if number:
        peer: Guest | Host = Guest(seat, Invite.parse(invites.get()))
    else:
        peer = Host(seat, RULES, new_code(), Route(bind="127.0.0.1"))
    with patch.object(Player, "act", timed_act), patch.object(os, "fsync", timed_sync):
        trio.run(peer.run)
    return dict(watch.stamps)


def seconds(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return time.monotonic() - start


def group_operations_of_a_deal() -> float:
    """The seconds that both players' libsodium calls take, replayed one after another."""
    table, calls = Table(rules=RULES).play(until="open").play(until="key"), []

    def recorded(function: Callable[..., object], *arguments: bytes) -> object:
        calls.append(partial(function, *arguments))
        return function(*arguments)

    names = [name for name in dir(group.sodium) if "ed25519" in name]
    recorder = SimpleNamespace(**{n: partial(recorded, getattr(group.sodium, n)) for n in names})
    with patch.object(group, "sodium", recorder):
        table.play(until="play")
        assert all(len(player.view.hand) == 8 for player in table.players)
    return min(seconds(lambda: [call() for call in calls]) for _ in range(3))


def main() -> None:
    unit = measure_unit()
    with (
        tempfile.TemporaryDirectory() as folder,
        Manager() as manager,
        ProcessPoolExecutor(2, get_context("spawn")) as pool,
    ):
        host, guest = pool.map(partial(play_seat, folder=folder, invites=manager.Queue()), (0, 1))

    def spans(starts: list[float], end: str) -> list[float]:
        return [max(ends) - at for at, *ends in zip(starts, host[end], guest[end], strict=True)]

    deals = spans(host["key"], "dealt")
    deal, alone = statistics.median(deals), group_operations_of_a_deal()
    figure = f"{deal / unit:,.0f} units, {deal * 1000:.0f} ms; the first, {deals[0] / unit:,.0f}"
    report("a deal", figure, "2,200 units", deal / unit <= 2200)
    figure = f"{deal / alone:.2f} times their {alone / unit:,.0f} units"
    report("a deal beside its group operations", figure, "1.3 times", deal / alone <= 1.3)

    turn = statistics.median(spans(sorted(host["chosen"] + guest["chosen"]), "drawn"))
    syncs = SYNCS_IN_A_TURN * statistics.median(host["sync"] + guest["sync"])
    units = (turn - syncs) / unit
    figure = f"{units:.0f} units with its round trip; {turn * 1000:.1f} ms with its syncs too"
    report("a turn", figure, "50 units, plus syncs and round trip", units <= 50)


if __name__ == "__main__":
    main()
