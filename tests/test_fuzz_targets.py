"""The fuzzing harnesses still run, and reach past the handshake."""

import json
from contextlib import closing
from random import Random

import pytest

from fuzz.json_changes import changed_json
from fuzz.link import link_seeds, talk_to_peer
from fuzz.targets import GROUPS, target_of


@pytest.mark.parametrize("group", GROUPS)
def test_a_harness_takes_its_seeds_whole_and_cut_short(tmp_path, group):
    with closing(target_of(group, tmp_path)) as target:
        assert {seed[0] for seed in target.seeds} == set(range(len(GROUPS[group])))
        for seed in target.seeds:
            for length in (1, len(seed) // 2, len(seed)):
                target.run(seed[:length])


def test_the_handshake_harness_gets_as_far_as_the_coins(tmp_path):
    """A host goes on to its deal key."""
    assert [talk_to_peer(tmp_path, seed) for seed in link_seeds()] == [3, 3, 2, 2]


def test_changed_json_is_still_json():
    changes = {changed_json(b'{"a":[1,{"b":2}]}', Random(seed)) for seed in range(50)}
    assert len(changes) > 10
    assert all(isinstance(json.loads(change), dict) for change in changes)
    assert changed_json(b"{", Random(0)) is changed_json(b"1", Random(0)) is None
