"""Chat, leaving and padding through the driver, and a peer that knows none of them."""

import msgpack
import pytest
import trio

from koikoi_net.link import framing, reception
from koikoi_net.link.chat import Phrase, Said, Unsaid
from koikoi_net.link.messages import ASIDES
from koikoi_net.protocol.verify import verify_log
from tests.support.matches import ONE_ROUND
from tests.support.peers import Pair, both, note_messages, run_mocked

pytestmark = pytest.mark.usefixtures("quick")


def during_play(pair, action):
    """`action` runs while the first mover thinks."""

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.play)
            await trio.sleep(1)
            await action(*(watcher.openings[0].chat for watcher in pair.watchers))

    for watcher in pair.watchers:
        watcher.pondering = 2
    run_mocked(main)
    assert verify_log(pair.log(0)).verdict == "valid"
    assert len(pair.network.wires) == 2


def test_chat_reaches_both_screens_as_text_and_never_the_log(tmp_path):
    async def talk(aki, ben):
        assert aki.say("こんにちは [b]\x1b[2J\u202e\n\ud800", None) is None
        await trio.sleep(0.1)
        ben.say("よろしく", Phrase.HELLO)
        await trio.sleep(0.1)
        aki.muted = True
        ben.say("unheard", None)

    during_play(pair := Pair(tmp_path), talk)
    heard = [Said(0, r"こんにちは [b]\x1b[2J\u202e\n?"), Said(1, "よろしく", Phrase.HELLO)]
    assert [watcher.said for watcher in pair.watchers] == [heard, [*heard, Said(1, "unheard")]]
    assert "こんにちは".encode() not in pair.log(0)


@pytest.mark.parametrize("leaver", [0, 1])
def test_one_who_leaves_is_not_a_lost_link_and_can_come_back(tmp_path, leaver):
    pair = Pair(tmp_path)
    pair.watchers[0].pondering = pair.watchers[1].pondering = 2

    async def sit(seat):
        if seat == leaver:
            with trio.move_on_after(1):
                await pair.run(seat)
            await trio.sleep(30)
        await pair.run(seat)

    run_mocked(both, sit)
    stayer = pair.watchers[1 - leaver]
    assert [state for state, when in stayer.links] == ["left", "back"]
    assert not any("Still trying" in notice for notice in stayer.notices)


def as_first_release(monkeypatch, old):
    def named(self, place, real=reception.Reception._capabilities):
        return set() if old == (not place.hosts) else real(self, place)

    monkeypatch.setattr(reception.Reception, "_capabilities", named)


@pytest.mark.parametrize("old", [0, 1])
def test_nothing_new_is_sent_to_one_who_names_no_capability(tmp_path, monkeypatch, old):
    async def talk(*chats):
        assert chats[1 - old].say("hello?", None) is Unsaid.OLD_RELEASE

    as_first_release(monkeypatch, old)
    sent, pair = note_messages(monkeypatch), Pair(tmp_path)
    pair.matches = 2
    during_play(pair, talk)
    assert not {*ASIDES, "meet"} & set(sent[1 - old])
    (ending,) = pair.watchers[1 - old].endings
    assert (ending.rematch, ending.meet_as, ending.acknowledged) == (None, None, True)


def test_a_host_hears_that_an_old_guest_cannot_read_its_rules(tmp_path, monkeypatch):
    as_first_release(monkeypatch, 1)
    run_mocked((pair := Pair(tmp_path, ONE_ROUND.changed({"call_multiplier": True}))).play)
    told = "Ben must upgrade koikoi to play with call_multiplier. Still waiting."
    assert told in pair.watchers[0].notices


def test_all_the_moves_of_a_turn_look_alike_on_the_wire(tmp_path, monkeypatch):
    sizes = {}

    def send(self, kind, *fields, real=framing.Link.send):
        real(self, kind, *fields)
        if kind == "entry":
            move = msgpack.unpackb(fields[1][64:])[2]
            sizes.setdefault(move, set()).add(len(self._out.effects[-1].data))

    async def send_all(self, data, real=trio.SSLStream.send_all):
        writes.append(len(data))
        await real(self, data)

    writes = []
    monkeypatch.setattr(framing.Link, "send", send)
    monkeypatch.setattr(trio.SSLStream, "send_all", send_all)
    run_mocked(Pair(tmp_path, ONE_ROUND.changed({"rounds": 3})).play)
    moves = ("play", "flip", "take", "decide", "open", "key")
    assert set().union(*(sizes[move] for move in moves)) == {framing.BLOCK}
    assert [size % framing.BLOCK for size in writes[6:]] == [0] * len(writes[6:])
