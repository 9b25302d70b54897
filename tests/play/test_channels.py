"""The sealed channel between terminals, which anyone in the middle can force on them."""

from contextlib import asynccontextmanager, suppress

import pytest
import trio
import trio.testing

from koikoi_net.crypto.channel import MAGIC
from koikoi_net.link.errors import WrongCode
from koikoi_net.play import channels, tls
from koikoi_net.protocol.header import GUEST, HOST
from koikoi_net.protocol.verify import verify_log
from koikoi_net.transport.errors import RoomEmpty
from koikoi_net.transport.tasks import background
from tests.support.peers import NAMES, Pair, run_mocked

pytestmark = pytest.mark.usefixtures("quick")

_GONE = (trio.BrokenResourceError, trio.ClosedResourceError)


class Middle:
    """Answers each TLS hello as a browser does, and gives each sealed stream to `meddle`."""

    def __init__(self, pair, meddle, *, forces=1000, absences=0):
        self.first_bytes, self.last_bytes = [], []
        self._onward, self._meddle = pair.network.dial, meddle
        self._forces, self._absences = forces, absences
        pair.network.dial = self._dial

    @asynccontextmanager
    async def _dial(self, route, meeting):
        if self.first_bytes and self._absences:
            self._absences -= 1
            raise RoomEmpty("the browser is dialling its relay again")
        ours, theirs = trio.testing.memory_stream_pair()
        async with self._onward(route, meeting) as onward, background() as tasks:
            tasks.start_soon(self._serve, channels._Peeked(theirs), onward)
            try:
                yield ours
            finally:
                await trio.testing.wait_all_tasks_blocked()

    async def _serve(self, stream, onward):
        self.first_bytes.append(first := await stream.start(1))
        if first == b"\x16" and self._forces:
            self._forces -= 1
            await stream.receive_some()
            await stream.send_all(MAGIC)
            self.last_bytes.append((await stream.receive_some())[-len(MAGIC) :])
        else:
            await self._meddle(stream, onward)


async def join_up(near, far, change=lambda data: data):
    async def pass_on(source, sink):
        with suppress(*_GONE):
            async for data in source:
                await sink.send_all(change(data))
        await trio.aclose_forcefully(sink)

    async with trio.open_nursery() as tasks:
        tasks.start_soon(pass_on, near, far)
        tasks.start_soon(pass_on, far, near)


def assert_played(pair):
    assert pair.log(HOST) == pair.log(GUEST)
    assert verify_log(pair.log(HOST)).verdict == "valid"


def test_a_guest_dials_again_sealed_while_the_host_comes_back_and_shows_nothing(tmp_path):
    middle = Middle(pair := Pair(tmp_path), join_up, absences=20)
    run_mocked(pair.play)
    assert_played(pair)
    assert (middle.first_bytes, middle.last_bytes) == ([b"\x16", MAGIC[:1]], [MAGIC])
    assert not any(word.encode() in pair.network.traffic for word in (*NAMES, "koikoi", "entry"))


def test_a_changed_record_breaks_the_link_and_the_next_begins_with_tls_again(tmp_path):
    records = iter(range(1000))

    def change(data):
        return data[:-1] + bytes([data[-1] ^ 1]) if next(records) == 25 else data

    async def meddle(near, far):
        await join_up(near, far, change if len(middle.first_bytes) == 2 else bytes)

    middle = Middle(pair := Pair(tmp_path), meddle, forces=1)
    run_mocked(pair.play)
    assert_played(pair)
    assert middle.first_bytes == [b"\x16", MAGIC[:1], b"\x16"]


@pytest.mark.parametrize(
    ("with_guest", "with_host"), [("sealed", "sealed"), ("sealed", "tls"), ("tls", "sealed")]
)
def test_someone_in_the_middle_is_refused_whichever_channel_they_speak(
    tmp_path, with_guest, with_host
):
    passed = []

    async def meddle(stream, onward):
        near, _ = await channels.HostChannels().accept(stream)
        far, _ = await (
            tls.connect(onward) if with_host == "tls" else channels._seal(onward, GUEST)
        )
        await join_up(near, far, lambda data: passed.append(data) or data)

    async def main():
        async with background() as tasks:
            tasks.start_soon(pair.run, HOST)
            with pytest.raises(WrongCode):
                await pair.run(GUEST)

    Middle(pair := Pair(tmp_path), meddle, forces=with_guest == "sealed")
    run_mocked(main)
    assert b"wrong-code" in b"".join(passed)
    assert not any(name.encode() in b"".join(passed) for name in NAMES)
    assert pair.stored(HOST) is pair.stored(GUEST) is None
