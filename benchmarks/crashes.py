"""Real processes, killed at random moments, still finish valid matches."""

import tempfile
from pathlib import Path

from tests.support.crashes import play_under_fire

KILLS = 50


def main() -> None:
    kills = matches = 0
    while kills < KILLS:
        with tempfile.TemporaryDirectory() as folder:
            kills += play_under_fire(Path(folder), seed=matches, kills=KILLS - kills, rounds=12)
        matches += 1
    print(f"{kills} kills in {matches} matches; each ended valid, with identical logs")


if __name__ == "__main__":
    main()
