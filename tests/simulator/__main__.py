"""`python -m tests.simulator FIRST [COUNT]` runs those seeds. Of one alone it tells the story."""

import sys

from tests.simulator.evening import run_seed
from tests.simulator.stand_ins import cheap_deck

first, count = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1
failed = 0
with cheap_deck():
    for seed in range(first, first + count):
        try:
            run_seed(seed, tell=print if count == 1 else None)
        except AssertionError as error:
            failed += 1
            print(error, flush=True)
print(f"{count - failed} passed, {failed} failed")
sys.exit(bool(failed))
