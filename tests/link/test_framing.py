"""Messages as bytes, and the limits on chat."""

import pytest

from koikoi_net.link.chat import MAX_CHAT, Chat, Said, Unsaid
from koikoi_net.link.effects import Outbox
from koikoi_net.link.errors import Broken, Why
from koikoi_net.link.framing import BLOCK, MAX_MESSAGE, Link
from koikoi_net.link.messages import AWAITED, STAGED, Stage
from koikoi_net.link.people import Person
from koikoi_net.protocol.codec import pack
from koikoi_net.protocol.errors import Malformed
from koikoi_net.protocol.logfile import MAX_LOG, framed


def link_at(stage):
    link = Link(0, None, b"", out := Outbox())
    link.stage = stage
    return link, out


def test_every_message_fills_whole_blocks_and_arrives():
    (sender, out), (receiver, _) = link_at(Stage.LEVELLING), link_at(Stage.LEVELLING)
    for size in (*range(BLOCK + 9), MAX_MESSAGE - 12):
        sender.send("entry", 0, bytes(size))
        data = out.effects.pop().data
        assert len(data) % BLOCK == 0
        receiver.feed(data[:-1])
        assert receiver.next_message() is None
        receiver.feed(data[-1:])
        assert receiver.next_message() == ["entry", 0, bytes(size)]


@pytest.mark.parametrize("stage", [stage for stage in Stage if stage is not Stage.PARTING])
def test_a_known_message_in_the_wrong_stage_ends_the_link(stage):
    for kind in STAGED - set(AWAITED.get(stage, ())):
        link, _ = link_at(stage)
        link.feed(framed(pack([kind])))
        with pytest.raises(Broken) as raised:
            link.next_message()
        assert raised.value.why is Why.NOT_DUE


@pytest.mark.parametrize("value", ["entry", [], [7], [b"entry"], 7])
def test_a_message_is_a_list_that_begins_with_its_kind(value):
    link, _ = link_at(Stage.LEVELLING)
    link.feed(framed(pack(value)))
    with pytest.raises(Malformed):
        link.next_message()


def test_a_length_is_judged_before_its_bytes_come():
    link, _ = link_at(Stage.LEVELLING)
    link.feed((MAX_MESSAGE + 1).to_bytes(4, "big"))
    with pytest.raises(Broken) as raised:
        link.next_message()
    assert raised.value.why is Why.TOO_LONG


@pytest.mark.parametrize(("key", "most"), [(b"", 200_000), (b"proved", 2 * MAX_LOG + 20_000)])
def test_what_waits_to_be_read_is_bounded_and_is_read_before_the_end(key, most):
    link, _ = link_at(Stage.LEVELLING)
    link.person, data = Person("", key), framed(pack(["entry", 0, bytes(16_000)]))
    for _ in range(2 * most // len(data)):
        link.feed(data)
    read = 0
    with pytest.raises(Broken):
        while link.next_message():
            read += len(data)
    assert most / 2 < read <= most


def test_our_own_lines_are_limited_and_we_are_told():
    sent, ours = [], Chat(0)

    def say(text, now=0):
        said = ours.say(text, None, lambda *message: sent.append(message), now)
        return None if isinstance(said, Said) else said

    assert ours.say("anyone?", None, None, 0) is Unsaid.NOBODY_THERE
    assert [say(" "), say("x" * (MAX_CHAT + 1))] == [Unsaid.EMPTY, Unsaid.TOO_LONG]
    assert [say("x" * MAX_CHAT) for _ in range(9)] == [None] * 8 + [Unsaid.TOO_FAST]
    assert [say("x", now=1) for _ in range(2)] == [None, Unsaid.TOO_FAST]
    assert len(sent) == 9
