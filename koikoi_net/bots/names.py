"""The bots' names in a log. They are all that says that a match was practice."""

from collections.abc import Sequence

# Every name that has been written into a log, with its level. Only ever add to it.
_LEVELS = {
    "Random bot": "random",
    "Easy bot": "easy",
    "Normal bot": "normal",
    "Bot (random)": "random",
    "Bot (normal)": "normal",
}


def bot_name(level: str) -> str:
    return f"{level.capitalize()} bot"


def practice_level(names: Sequence[str]) -> str | None:
    """Given both players' names, the level of the bot in the guest's seat, if there is one."""
    return _LEVELS.get(names[1])
