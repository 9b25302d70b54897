"""A real host or guest that is fed bytes as if TLS had delivered them.

No fuzzer finds a proof or a signature, so here every one of the handshake's passes.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import trio
import trio.testing
from koikoi_net.play.appointment import Appointment
from koikoi_net.play.link import Link, Message
from koikoi_net.play.peer import LocalPlayer
from koikoi_net.play.session import Session
from koikoi_net.play.stages import Capability

from koikoi_net.crypto.identity import Identity
from koikoi_net.game.choices import Resign
from koikoi_net.link.errors import Diverged, Refused
from koikoi_net.play import guest, handshake, host, linked, tls
from koikoi_net.protocol.codec import pack
from koikoi_net.protocol.errors import Cheat
from koikoi_net.protocol.header import Header, Participant, encode_rules
from koikoi_net.protocol.logfile import framed
from koikoi_net.protocol.player import Player
from koikoi_net.safe_text import printable
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.transport.errors import LinkError
from tests.support.matches import ONE_ROUND, Table
from tests.support.peers import Watcher

IDENTITIES = [Identity(bytes([seat + 1]) * 32) for seat in (0, 1)]
MASTER = bytes(32)
PLAYERS = [Participant.of("Aki", identity.public, MASTER) for identity in IDENTITIES]
HEADER = Header(0, ONE_ROUND, (PLAYERS[0], PLAYERS[1]))


def link_seeds() -> list[bytes]:
    """The first byte is the seat that listens to the rest."""
    players = [Player(HEADER, seat, IDENTITIES[seat], MASTER) for seat in (0, 1)]
    coins = [players[0].act()]
    players[1].referee.push(coins[0])
    coins.append(players[1].act())
    openings = (
        [["join"], ["ping"], ["accept", PLAYERS[1].coin_commitment]],
        [["offer", encode_rules(ONE_ROUND)], ["header", HEADER.encoded]],
    )
    seeds = []
    for seat in (0, 1):
        for last in (["done", bytes(32)], ["refuse", "diverged"]):
            messages = [
                ["koikoi", [1], bytes(32)],
                ["proof", b"proof"],
                ["identity", "Aki", PLAYERS[1 - seat].key, bytes(64)],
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
    table = Table(rules=ONE_ROUND.changed({"lucky_hands": "off"})).play(until="play")
    table.step(Resign())
    return table.play()


def talk_afterwards(folder: Path, data: bytes) -> tuple[int, bool]:
    """How many lines of chat were shown, and whether a friends' secret was stored."""
    if not data:
        return 0, False
    table, seat, watcher = _finished(), data[0] % 2, Watcher()
    home, key = _new_home(folder, table.identities[seat]), table.identities[1 - seat].public
    Friends(home).meet("Aki", key)
    file = MatchFile.create(home, table.header, seat, Secrets(table.masters[seat]))
    for frame in table.frames:
        file.append(frame)
    me, appointment = LocalPlayer(home, "Aki", watcher, watcher), Appointment(key, "", ONE_ROUND)
    with _trusting():
        if seat:
            peer: guest.Guest | host.Host = guest.Guest(me, "", (), file, appointment)
        else:
            peer = host.Host(me, table.header.rules, "", (), file, appointment)
        # The player is shared by all runs: its log is complete, so nothing can change it.
        peer.session, peer.started = Session(table.players[seat], file), True
        peer._news.open()
        peer._after.rematch.ask()
        trio.run(_listen_to, peer, data[1:])
    assert all(said.text == printable(said.text) for said in watcher.said)
    return len(watcher.said), any(friend.secrets for friend in Friends(home).all())


def talk_to_peer(folder: Path, data: bytes) -> int:
    """How many entries the peer has stored by the time the bytes run out."""
    if not data:
        return 0
    seat = data[0] % 2
    me = LocalPlayer(_new_home(folder, IDENTITIES[seat]), "Aki", Watcher(), Watcher())
    with _trusting():
        peer = guest.Guest(me, "", ()) if seat else host.Host(me, ONE_ROUND, "", ())
        trio.run(_listen_to, peer, data[1:])
    return len(peer.session.entries) if peer.session else 0


def _new_home(folder: Path, identity: Identity) -> Home:
    home = Home(folder / "home")
    shutil.rmtree(home.path, ignore_errors=True)
    home.path.mkdir()
    (home.path / "identity.key").write_text(identity.secret.hex())
    return home


@contextmanager
def _trusting() -> Iterator[None]:
    async def secure(stream: trio.abc.Stream) -> tuple[Link, bytes]:
        return Link(stream), bytes(32)

    key = SimpleNamespace(proof=lambda role, transcript: b"proof")
    with ExitStack() as stack:
        for owner, name, value in (
            (os, "fsync", lambda descriptor: None),
            (tls, "connect", secure),
            (handshake, "is_signed", lambda *arguments: True),
            (host, "HostTls", lambda: SimpleNamespace(accept=secure)),
            (host, "time", SimpleNamespace(time=lambda: 0)),
            (linked, "CodeKey", lambda code: key),
            *((m, "secrets", SimpleNamespace(token_bytes=bytes)) for m in (host, guest)),
        ):
            stack.enter_context(patch.object(owner, name, value))
        yield


async def _listen_to(peer: guest.Guest | host.Host, data: bytes) -> None:
    stream = trio.testing.memory_stream_pair()[0]
    stream.receive_stream.put_data(data)
    stream.receive_stream.put_eof()
    with closing(peer), suppress(LinkError, Refused, Diverged, Cheat):
        if isinstance(peer, host.Host):
            await peer._serve(stream, lambda: None)
        else:
            greeted = await handshake.greet_host(
                stream, peer._key, "Aki", peer._identity_for, peer._capabilities
            )
            await peer._visit(*greeted)
