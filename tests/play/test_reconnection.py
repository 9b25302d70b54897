"""Links that break and processes that die. `tests/link` tries every step of a match."""

import itertools

import pytest
import trio

from koikoi_net.link.errors import PeerAbsent
from koikoi_net.protocol.verify import verify_log
from tests.support.peers import Pair, both, run_mocked

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture
def undisturbed(tmp_path):
    """The log of the match when nothing goes wrong."""
    run_mocked((pair := Pair(tmp_path / "undisturbed")).play)
    assert verify_log(pair.log(0)).verdict == "valid"
    return pair.log(0)


@pytest.mark.parametrize("victims", [(0,), (1,), (0, 1)], ids=["host", "guest", "both"])
def test_a_restart_with_a_torn_log_changes_nothing(tmp_path, undisturbed, victims):
    async def live(seat):
        if seat in victims:
            with trio.move_on_after(25) as life:
                await pair.run(seat)
            assert life.cancelled_caught
            with pair.stored(seat).log_path.open("ab") as log:
                log.write(b"\x00\x00\x01\x00torn")
        await pair.run(seat)

    pair = Pair(tmp_path / "disturbed")
    pair.watchers[0].pondering = pair.watchers[1].pondering = 10
    run_mocked(both, live)
    assert pair.log(0) == pair.log(1) == undisturbed


def test_a_silent_link_is_found_within_45_seconds(tmp_path):
    pair = Pair(tmp_path)
    for watcher in pair.watchers:
        watcher.thinking = 100

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.play)
            await trio.sleep(150)
            pair.network.silence()
            pair.network.down = True
            await trio.sleep(500)
            pair.network.down = False

    run_mocked(main)
    for watcher in pair.watchers:
        (lost, when), (back, _) = watcher.links
        assert (lost, back) == ("lost", "back")
        assert 150 < when <= 150 + 45


def test_an_hour_of_thought_over_the_rules_or_a_move_drops_nothing(tmp_path):
    pair = Pair(tmp_path)
    pair.watchers[1].thinking = 3600
    run_mocked(pair.play)
    assert len(pair.network.wires) == 2
    assert [watcher.links for watcher in pair.watchers] == [[], []]
    assert verify_log(pair.log(0)).verdict == "valid"


def test_a_move_chosen_while_the_link_is_down_is_kept(tmp_path, undisturbed):
    pair = Pair(tmp_path / "disturbed")
    pair.watchers[0].thinking = 100

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.play)
            await trio.sleep(50)
            pair.network.down = True
            pair.network.cut()
            before = pair.log(0)
            await trio.sleep(100)
            assert len(pair.log(0)) > len(before) == len(pair.log(1))
            pair.network.down = False

    run_mocked(main)
    assert pair.log(1) == undisturbed
    asked = pair.watchers[0].asked
    assert all(first != second for first, second in itertools.pairwise(asked))


@pytest.mark.parametrize("stayer", [0, 1])
def test_the_timeout_counts_only_absence_and_leaves_the_match_resumable(tmp_path, stayer):
    pair = Pair(tmp_path)
    pair.timeout = 60
    pair.watchers[0].thinking = 1000

    async def leave():
        with trio.move_on_after(500):
            await pair.run(1 - stayer)

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(leave)
            with pytest.raises(PeerAbsent):
                await pair.run(stayer)
            assert trio.current_time() == pytest.approx(560, abs=1)
        await pair.play()

    run_mocked(main)
    assert verify_log(pair.log(stayer)).verdict == "valid"
