"""Which bot a beginner meets."""

import pytest

from koikoi_net.cli.commands import practice
from koikoi_net.cli.play_flags import PlayFlags
from tests.support.homes import resigned, store


@pytest.mark.parametrize(
    ("before", "level", "rounds"),
    [
        ([], "easy", 3),
        ([("Easy bot", 0)], "easy", 3),
        ([("Easy bot", 0), ("Easy bot", 1)], "normal", 12),
        ([("Normal bot", 0)], "normal", 12),
    ],
)
def test_the_level_is_kept_until_it_is_beaten(koikoi, monkeypatch, before, level, rounds):
    for bot, loser in before:
        store(resigned(loser, names=("Aki", bot), started=loser), met=False)
    plans = []
    monkeypatch.setattr(PlayFlags, "attended", True)
    monkeypatch.setattr(practice, "run_match", lambda playing, plan: plans.append(plan))
    koikoi("practice")
    assert [(plan.level, plan.rules.rounds) for plan in plans] == [(level, rounds)]
