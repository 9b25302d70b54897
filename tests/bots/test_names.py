import pytest

from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.names import bot_name, practice_level


@pytest.mark.parametrize("level", LEVELS)
def test_each_bot_is_known_by_its_name_in_the_guests_seat(level):
    assert practice_level(["Aki", bot_name(level)]) == level
    assert practice_level([bot_name(level), "Aki"]) is None


def test_only_the_exact_names_of_some_release_count():
    assert practice_level(["Aki", "Bot (normal)"]) == "normal"
    for person in ("Robo bot", "Bot (ben)", "normal bot", "Normal bot 2", "Bot"):
        assert practice_level(["Aki", person]) is None
