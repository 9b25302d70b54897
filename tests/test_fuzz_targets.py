"""The fuzzing harnesses still run, and reach past the handshake."""

import pytest

from fuzz.link import link_seeds, talk_to_peer
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_harness_takes_its_seeds_whole_and_cut_short(tmp_path, name):
    target = TARGETS[name](tmp_path)
    assert target.seeds
    for seed in target.seeds:
        for length in (0, len(seed) // 2, len(seed)):
            target.run(seed[:length])


def test_the_handshake_harness_gets_as_far_as_the_coins(tmp_path):
    assert [talk_to_peer(tmp_path, seed) for seed in link_seeds()] == [2, 2, 1, 1]
