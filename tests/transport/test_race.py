"""The guest's race, under a mock clock."""

from contextlib import asynccontextmanager

import pytest
import trio

from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.dialling import HEAD_START, reach
from koikoi_net.transport.errors import (
    HostNotFound,
    LinkError,
    NoPublicRelay,
    RelayUnreachable,
    RoomEmpty,
    Unreachable,
)
from koikoi_net.transport.routes import Relay
from tests.support.peers import run_mocked

NEAR, FAR = Endpoint("192.0.2.7", 4848), Relay("https://relay.example")


def race(near, far):
    return run_mocked(_race, near, far)


async def _race(near, far):
    """Each route has a list of (seconds, error or None), one for each try; the last repeats.

    Gives the winner, when it won, and the routes that were ever dialled.
    """
    tries, dialled, held = {NEAR: near, FAR: far}, set(), set()

    @asynccontextmanager
    async def dial(route, meeting):
        dialled.add(route)
        held.add(route)
        try:
            yield route
        finally:
            held.remove(route)

    async def greet(route):
        seconds, error = tries[route].pop(0) if tries[route][1:] else tries[route][0]
        await trio.sleep(seconds)
        if error:
            raise error
        return route

    async with reach((NEAR, FAR), None, greet, dial) as winner:
        when = trio.current_time()
        await trio.sleep(60)
        assert held == {winner}
    assert not held
    return winner, when, dialled


def test_a_quick_answer_leaves_the_second_route_alone():
    assert race([(0.1, None)], [(0, None)]) == (NEAR, 0.1, {NEAR})


def test_the_first_to_prove_the_code_wins():
    assert race([(8, None)], [(1, None)]) == (FAR, HEAD_START + 1, {NEAR, FAR})
    assert race([(2, None)], [(9, None)]) == (NEAR, 2, {NEAR, FAR})


def test_of_two_at_the_same_moment_one_is_closed():
    assert (race([(1 + HEAD_START, None)], [(1, None)]))[1] == 1 + HEAD_START


def test_a_stranger_brings_in_the_second_route_at_once_and_is_not_dialled_again():
    assert (race([(0, LinkError("another code")), (0, None)], [(5, None)]))[:2] == (FAR, 5)


def test_a_host_that_comes_back_does_not_wait_for_a_slow_route_to_fail():
    winner, when, _ = race([(0, Unreachable()), (0, None)], [(10, Unreachable())])
    assert (winner, when < 1) == (NEAR, True)


def test_all_that_was_tried_is_named_unless_the_host_itself_answered():
    with pytest.raises(HostNotFound, match="another code; nobody there"):
        race([(9, LinkError("another code"))], [(1, Unreachable("nobody there"))])
    with pytest.raises(LinkError, match=r"^another version$"):
        race([(0, Unreachable("refused"))], [(1, LinkError("another version"))])


@pytest.mark.parametrize("error", [RoomEmpty("empty"), RelayUnreachable("down")])
def test_a_relay_with_no_host_is_tried_again_and_hides_no_other_route(error):
    winner, when, _ = race([(10, Unreachable())], [(0, error), (0, None)])
    assert (winner, when < 1) == (FAR, True)
    with pytest.raises(HostNotFound, match=f"nobody there; {error}"):
        race([(10, Unreachable("nobody there"))], [(0, error)])


def test_a_guest_with_no_internet_can_still_wait_at_a_relay_that_answers():
    with pytest.raises(HostNotFound):
        race([(0, NoPublicRelay())], [(0, RoomEmpty())])
