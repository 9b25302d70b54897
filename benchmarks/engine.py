"""The rules engine on random play, and what the light commands load."""

import subprocess
import sys
import time
from random import Random
from statistics import fmean

from benchmarks.unit import compile_package, report, sample_unit
from koikoi_net.game.cards import matching
from koikoi_net.game.deal import Deal
from koikoi_net.game.round import Phase, Round
from koikoi_net.game.rules import STANDARD
from koikoi_net.game.simulation import shuffled
from tests.support.matches import GENERATED_RECORDS

BATCHES, ROUNDS_IN_A_BATCH = 100, 100
HEAVY = {"textual", "starlette", "uvicorn", "sqlalchemy", "alembic", "jinja2"}


def play_round(deal: Deal, random: Random) -> None:
    round, hands = Round(STANDARD, 0, deal.table), [list(hand) for hand in deal.hands]
    for drawn in deal.stock:
        hand = hands[round.mover]
        play = random.choice(round.legal_plays(tuple(hand)))
        hand.remove(play.card)
        round = round.play(play.card, play.capture).draw(drawn)
        if round.phase is Phase.TAKE:
            round = round.take(random.choice(matching(drawn, round.table)))
        if round.phase is Phase.DECIDE:
            round = round.decide(random.choice(("stop", "koikoi")))
        if round.phase is Phase.OVER:
            round.payment(round.winner or 0)
            return


def seconds_a_round(seed: int) -> float:
    random, start = Random(seed), time.monotonic()
    for _ in range(ROUNDS_IN_A_BATCH):
        play_round(shuffled(random), random)
    return (time.monotonic() - start) / ROUNDS_IN_A_BATCH


def main() -> None:
    batches = [(seconds_a_round(seed), sample_unit(50)) for seed in range(BATCHES)]
    each, unit = map(fmean, zip(*batches, strict=True))
    units = each / unit
    report(
        "the rules engine", f"{units:.1f} units, {each * 1e6:.0f} µs a round", "3 units", units <= 3
    )

    compile_package()
    for arguments in (["--help"], ["--version"], ["score", str(GENERATED_RECORDS)]):
        start = time.monotonic()
        command = [sys.executable, "-X", "importtime", "-m", "koikoi_net", *arguments]
        trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        loaded = HEAVY & {line.rpartition("|")[2].strip() for line in trace.splitlines()}
        figure = f"{time.monotonic() - start:.2f} s, loads {', '.join(loaded) or 'none'}"
        report(f"koikoi {arguments[0]}", figure, "no Textual or server library", not loaded)


if __name__ == "__main__":
    main()
