"""A real sitting that is fed bytes as if its channel had delivered them.

No fuzzer finds a proof or a signature, so here every one of the handshake's passes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from koikoi_net.errors import KoiKoiError
from koikoi_net.game.choices import Resign
from koikoi_net.link import handshake
from koikoi_net.link.chat import Said
from koikoi_net.link.inputs import Received, Wish
from koikoi_net.link.keeping import Kept
from koikoi_net.link.messages import Capability, Message
from koikoi_net.link.place import Place
from koikoi_net.link.plans import Resuming
from koikoi_net.link.session import Session
from koikoi_net.protocol.codec import pack
from koikoi_net.protocol.header import Header, Participant, encode_rules
from koikoi_net.protocol.logfile import framed
from koikoi_net.protocol.player import Player
from koikoi_net.safe_text import printable
from tests.simulator.evening import RULES
from tests.simulator.stand_ins import Disk, quick_codes
from tests.support.links import KEYS, NAMES, Bench
from tests.support.matches import ONE_ROUND, Table

MASTER = bytes(32)
PLAYERS = [Participant.of(NAMES[seat], KEYS[seat].public, MASTER) for seat in (0, 1)]
HEADER = Header(0, RULES, (PLAYERS[0], PLAYERS[1]))


def link_seeds() -> list[bytes]:
    """The first byte is the seat that listens to the rest."""
    players = [Player(HEADER, seat, KEYS[seat], MASTER) for seat in (0, 1)]
    coins = [players[0].act()]
    players[1].referee.push(coins[0])
    coins.append(players[1].act())
    openings = (
        [["join"], ["ping"], ["accept", PLAYERS[1].coin_commitment]],
        [["offer", encode_rules(RULES)], ["header", HEADER.encoded]],
    )
    seeds = []
    for seat in (0, 1):
        for last in (["done", bytes(32)], ["refuse", "diverged"]):
            messages = [
                ["koikoi", [1], bytes(32)],
                ["proof", b"proof"],
                ["identity", *PLAYERS[1 - seat][:2], bytes(64)],
                *openings[seat],
                ["state", HEADER.digest, 0, HEADER.digest],
                ["entry", 1 - seat, coins[1 - seat]],
                last,
            ]
            seeds.append(bytes([seat]) + b"".join(framed(pack(message)) for message in messages))
    return seeds


def afterwards_seeds() -> list[bytes]:
    """As `link_seeds`, for a peer whose match is complete and whose player wants a rematch."""
    table = _finished()
    state = ["state", table.header.digest, len(table.frames), table.players[0].referee.head]
    rematches: tuple[list[Message], ...] = (
        [["join", encode_rules(ONE_ROUND)], ["accept", bytes(32)]],
        [["offer", encode_rules(table.header.rules)], ["header", HEADER.encoded]],
    )
    seeds = []
    for seat in (0, 1):
        for last in (rematches[seat], [["leave"]], [["refuse", "replaced"]]):
            messages: list[Message] = [
                ["koikoi", [1], bytes(32), sorted(map(str, Capability))],
                ["proof", b"proof"],
                ["identity", "Aki", table.identities[1 - seat].public, bytes(64)],
                ["meet", [[table.header.id, False]]],
                state,
                ["chat", "\x1b[2J こんにちは", "hello"],
                ["done", state[-1]],
                ["friend", None],
                ["secret", bytes(32)],
                ["friend", bytes(32)],
                ["a later kind", 1],
                ["rematch"],
                *last,
            ]
            seeds.append(bytes([seat]) + b"".join(framed(pack(message)) for message in messages))
    return seeds


@cache
def _finished() -> Table:
    table = Table(rules=RULES).play(until="play")
    table.step(Resign())
    return table.play()


def talk_afterwards(folder: Path, data: bytes) -> tuple[int, bool]:
    """How many lines of chat were shown, and whether a friends' secret was stored."""
    if not data:
        return 0, False
    table, seat = _finished(), data[0] % 2
    disk = Disk(identity := table.identities[seat])
    disk.create(Kept(table.header, seat, identity, table.masters[seat], "f" * 64, pinned=True))
    disk.logs[table.header.id] = tuple(table.frames)
    # The player is shared by all runs: its log is complete, so nothing can change it.
    with _trusting(), patch.object(Session, "__init__", _restoring(table.players[seat])):
        bench = _talk(Bench(seat, Resuming(table.header.id), disk), data[1:])
    said = [news for news in bench.news if isinstance(news, Said)]
    assert all(line.text == printable(line.text) for line in said)
    return len(said), disk.friend is not None


def _restoring(player: Player) -> object:
    def restore(self: Session, kept: Kept, keeper: Disk, real=Session.__init__) -> None:
        if kept.header != player.referee.header:
            return real(self, kept, keeper)
        with patch("koikoi_net.link.session.Player"):
            real(self, kept, keeper)
        self.player, self.view = player, player.view

    return restore


def talk_to_peer(folder: Path, data: bytes) -> int:
    """How many entries the peer has stored by the time the bytes run out."""
    if not data:
        return 0
    with _trusting():
        return sum(map(len, _talk(Bench(data[0] % 2), data[1:]).disk.logs.values()))


@contextmanager
def _trusting() -> Iterator[None]:
    with (
        quick_codes(),
        patch.object(handshake, "is_signed", lambda *arguments: True),
        patch.object(Place, "proof", lambda *arguments: b"proof"),
    ):
        yield


def _talk(bench: Bench, data: bytes) -> Bench:
    """A frame at a time, so that our player can answer in between."""
    link = bench.open()
    while data and not bench.over:
        end = 4 + int.from_bytes(data[:4], "big")
        bench.tell(Received(link, data[:end]))
        bench.tell(Wish())
        data = data[end:]
    bench.hang_up(link)
    assert not bench.over or isinstance(bench.over.error, KoiKoiError | None), bench.over
    return bench
