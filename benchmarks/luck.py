"""How often luck is called one in twenty: `python -m benchmarks.luck [--matches N] [RECORDS]`."""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.bots import read_records
from benchmarks.unit import report
from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.review import Review, judge, margin_of, review, unforced
from koikoi_net.coaching.luck import Fortune, Luck, luck_of
from koikoi_net.game.rules import PRESETS
from koikoi_net.game.simulation import record_match

SEED = 2020
PAIRS = [
    ("normal", "normal"),
    ("easy", "normal"),
    ("easy", "easy"),
    ("random", "normal"),
    ("random", "easy"),
]
# Mostly short, which keeps this to some ten minutes.
LENGTHS = (3, 3, 3, 3, 12)


def simulated(pair: tuple[str, str], preset: str, rounds: int, random: Random) -> Luck | None:
    bots = (LEVELS[pair[0]](random), LEVELS[pair[1]](random))
    record = record_match(PRESETS[preset].changed({"rounds": rounds}), bots, random)
    # What `normal` chooses costs nothing, and judging it again would take half of the time.
    costly = (it for it in unforced(record) if pair[it.view.seat] != "normal")
    return luck_of(record, Review(None, margin_of(record), tuple(map(judge, costly))))


def shares(found: list[Luck]) -> tuple[float, str]:
    rare = fmean(luck.fortune is Fortune.RARE for luck in found)
    usual = fmean(abs(luck.to_the_cards) <= luck.usual for luck in found)
    return rare, f"{rare:.1%} of {len(found):,} are rare, and {usual:.0%} within the usual swing"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.luck", description=__doc__)
    parser.add_argument("records", nargs="?", type=Path, help="a file with one record a line")
    parser.add_argument("--matches", type=int, default=1000, help="0 skips the bots")
    arguments = parser.parse_args()
    records = read_records(parser, arguments.records)
    random, groups, every = Random(SEED), defaultdict(list), []
    for _ in range(arguments.matches):
        pair, rounds = random.choice(PAIRS), random.choice(LENGTHS)
        preset = random.choice(list(PRESETS))
        if luck := simulated(pair, preset, rounds, random):
            every.append(luck)
            for group in (f"bots: {' and '.join(pair)}", f"rules: {preset}", f"rounds: {rounds}"):
                groups[group].append(luck)
    for group in sorted(groups):
        print(f"       {group:26}{shares(groups[group])[1]}")
    if every:
        rare, figure = shares(every)
        report("luck of one match in twenty", figure, "3% to 7%", 0.03 <= rare <= 0.07)
    if recorded := [luck for record in records if (luck := luck_of(record, review(record)))]:
        print(f"       recorded matches: {shares(recorded)[1]}")


if __name__ == "__main__":
    main()
