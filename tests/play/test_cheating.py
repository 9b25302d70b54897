"""A cheating peer against an honest one, over the link."""

from contextlib import closing, suppress

import msgpack
import pytest
import trio

from koikoi_net.crypto.identity import Identity
from koikoi_net.formats.verdicts import verdict_json
from koikoi_net.game.choices import Resign
from koikoi_net.game.errors import Breach
from koikoi_net.link.errors import Diverged, PeerAbsent
from koikoi_net.link.session import Session
from koikoi_net.protocol import player, referee
from koikoi_net.protocol.errors import Cheat
from koikoi_net.protocol.logfile import MAX_FRAME, join_log, split_log
from koikoi_net.protocol.verdict import find_fork
from koikoi_net.protocol.verify import verify_log
from koikoi_net.storage.keeper import HomeKeeper
from tests.support.matches import ONE_ROUND
from tests.support.peers import Pair, before_each_send, run_mocked, send_instead

pytestmark = pytest.mark.usefixtures("quick")


def flipped(data):
    return bytes([data[0] ^ 1]) + data[1:]


def other_card(face):
    return [(face[0] + 1) % 48, face[1]]


FORGERIES = {
    "coin": flipped,
    "key": lambda body: [flipped(body[0]), *body[1:]],
    "shuffle": lambda body: [body[0][:64] * 2 + body[0][128:], body[1]],
    "deal": lambda body: body[::-1],
    "table": lambda body: [body[0], [other_card(body[1][0]), *body[1][1:]]],
    "claim": lambda body: [[card, bytes(96)] for card in range(8)],
    "play": lambda body: [body[0], other_card(body[1]), *body[2:]],
    "flip": other_card,
    "take": lambda card: (card + 4) % 48,
    "decide": lambda body: "double",
    "resign": lambda body: "but only if I lose",
    "open": flipped,
}


async def until_caught(pair, honest):
    """The `Cheat` that the honest side raises."""

    async def run_other():
        with suppress(Cheat):
            await pair.run(1 - honest)

    async with trio.open_nursery() as tasks:
        tasks.start_soon(run_other)
        with pytest.raises(Cheat) as raised:
            await pair.run(honest)
        tasks.cancel_scope.cancel()
    return raised.value


def test_there_is_a_forgery_for_every_kind_of_entry():
    assert FORGERIES.keys() == referee._HANDLERS.keys()


@pytest.mark.parametrize("kind", FORGERIES)
def test_a_signed_bad_entry_stops_the_match_and_is_kept(tmp_path, monkeypatch, kind):
    pair, forged = Pair(tmp_path, ONE_ROUND.changed({"rounds": 3})), {}

    def forge(seat, message, fields):
        if message != "entry" or forged:
            return None
        seq, _, sent, body = msgpack.unpackb(fields[1][64:])
        if sent != ("play" if kind == "resign" else kind):
            return None
        log = split_log(pair.log(seat))
        head = verify_log(join_log(log.header, log.entries[:seq])).log.head
        raw = msgpack.packb([seq, seat, kind, FORGERIES[kind](body)])
        forged.update(entry=seq, seat=seat)
        return seq, pair.homes[seat].identity().sign("entry", head, raw) + raw

    async def main():
        caught = []

        async def run(seat):
            try:
                await pair.run(seat)
            except Cheat as cheat:
                caught.append((seat, cheat))
                tasks.cancel_scope.cancel()

        async with trio.open_nursery() as tasks:
            tasks.start_soon(run, 0)
            tasks.start_soon(run, 1)
        return caught

    before_each_send(monkeypatch, forge)
    ((honest, cheat),) = run_mocked(main)
    assert {"entry": cheat.entry, "seat": cheat.seat} == forged
    assert honest == 1 - cheat.seat
    verdict = verify_log(pair.log(honest))
    assert verdict_json(verdict)["fault"] == forged
    assert verdict.fault == cheat.fault
    assert len(split_log(pair.log(honest)).entries) == cheat.entry + 1


@pytest.mark.parametrize("cheater", [0, 1])
def test_a_cheat_that_only_the_seeds_show_is_caught_by_either_seat(tmp_path, monkeypatch, cheater):
    pair = Pair(tmp_path, ONE_ROUND.changed({"must_match": True}))
    honest_choice = pair.watchers[cheater].choose

    async def discard_anyway(view):
        free = view.round._replace(rules=ONE_ROUND).legal_plays(view.hand)
        illegal = [play for play in free if play not in view.legal]
        return illegal[0] if view.asked == "play" and illegal else await honest_choice(view)

    def compose(self, choice, real=player.Player.compose):
        if self.seat != cheater or not self.must_choose:
            return real(self, choice)
        self.referee._judge_hands = lambda deal: None  # its own referee looks away
        return msgpack.packb([self.referee.count, self.seat, *self._chosen(choice)])

    pair.watchers[cheater].choose = discard_anyway
    monkeypatch.setattr(player.Player, "compose", compose)
    cheat = run_mocked(until_caught, pair, 1 - cheater)
    assert (cheat.seat, cheat.fault.cause.kind) == (cheater, Breach.MUST_MATCH)
    assert verify_log(pair.log(1 - cheater)).fault == cheat.fault


@pytest.mark.parametrize("fault", ["signed by a stranger", "too long for a log"])
def test_an_entry_that_would_blame_nobody_only_drops_the_link(tmp_path, monkeypatch, fault):
    pair, spoiled = Pair(tmp_path), []

    def spoil(seat, message, fields):
        if message == "entry" and fields[0] == 9 and not spoiled:
            signer, raw = Identity.generate(), fields[1][64:]
            if fault == "too long for a log":
                signer, raw = pair.homes[seat].identity(), bytes(MAX_FRAME - 63)
            head = verify_log(pair.log(seat)).log.signed[8].head
            spoiled.append(signer.sign("entry", head, raw) + raw)
            return fields[0], spoiled[0]

    before_each_send(monkeypatch, spoil)
    run_mocked(pair.play)
    assert len(pair.network.wires) == 4
    assert verify_log(pair.log(0)).verdict == verify_log(pair.log(1)).verdict == "valid"


@pytest.mark.parametrize("reason", ["unknown", "diverged"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_refusal_after_the_last_entry_does_not_spoil_the_result(
    tmp_path, monkeypatch, seat, reason
):
    pair = Pair(tmp_path)
    send_instead(monkeypatch, seat, "done", "refuse", reason)
    run_mocked(pair.play)
    assert verify_log(pair.log(1 - seat)).verdict == "valid"


def stop_midway_and_roll_back(pair, seat):
    """Leave the match, and take that seat's log back to just before its last play."""

    async def midway():
        with trio.move_on_after(45):
            await pair.play()

    for watcher in pair.watchers:
        watcher.thinking = 10
    run_mocked(midway)
    header, entries, _ = split_log(pair.log(seat))
    plays = [n for n, e in enumerate(entries) if msgpack.unpackb(e[64:])[1:3] == [seat, "play"]]
    pair.stored(seat).log_path.write_bytes(join_log(header, entries[: plays[-1]]))

    async def resign(view):
        return Resign()

    pair.watchers[seat].choose = resign
    return plays[-1]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_shortened_history_is_sent_back_and_not_played_again(tmp_path, seat):
    pair = Pair(tmp_path)
    stop_midway_and_roll_back(pair, seat)
    before = pair.log(1 - seat)
    run_mocked(pair.play)
    assert pair.log(0) == pair.log(1)
    assert pair.log(0).startswith(before)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_different_history_is_refused_and_the_two_logs_name_its_signer(tmp_path, seat):
    pair = Pair(tmp_path)
    taken_back = stop_midway_and_roll_back(pair, seat)
    before = pair.log(1 - seat)

    async def main():
        with closing(HomeKeeper(pair.homes[seat])) as keeper:
            keeper.append(Session(keeper.reopen(pair.stored(seat).id), None).player.act(Resign()))
        outcomes = {}

        async def run(who):
            with pytest.raises((Diverged, PeerAbsent)) as raised:
                await pair.run(who)
            outcomes[who] = raised.type

        async with trio.open_nursery() as tasks:
            tasks.start_soon(run, 0)
            tasks.start_soon(run, 1)
        return outcomes

    pair.timeout = 100
    assert run_mocked(main)[1 - seat] is Diverged
    assert pair.log(1 - seat) == before
    fork = find_fork(*(verify_log(pair.log(who)).log.signed for who in (0, 1)))
    assert (fork.entry, fork.seat) == (taken_back, seat)
