"""How quickly the full-screen table appears and answers keys: `python -m benchmarks.screen`.

It runs the real `koikoi practice` in a pseudo-terminal. There both players' cryptography shares
the screen's process, so a deal weighs on the screen twice as much as in a match between friends.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles

from benchmarks.unit import compile_package
from tests.support.pseudo_terminal import CTRL_C, ENTER, RIGHT, Terminal

FIRST_SCREEN_TARGET_MS = 1000
KEY_TARGET_MS = 50
STARTS = 10
KEYS = 40
SIZES = [(80, 24), (120, 40)]

# Output that has paused for this many seconds has ended.
QUIET = 0.03
# Textual repaints at most 60 times a second, so a repaint is whole well within this.
FRAME = 0.005


@contextmanager
def practice(size: tuple[int, int], home: str) -> Iterator[Terminal]:
    rules = ("--set", "first_dealer=host", "--set", "lucky_hands=off", "--level", "normal")
    with Terminal("practice", "--name", "Aki", *rules, size=size, KOIKOI_HOME=home) as terminal:
        yield terminal


def until_written(terminal: Terminal, mark: str, start: float) -> float:
    """Milliseconds from `start` to the end of the repaint that holds `mark`."""
    seen = len(terminal.output)
    while mark.encode() not in terminal.output[seen:]:
        if not terminal.read(10):
            raise SystemExit(f"the screen never showed {mark!r}:\n{terminal.text}")
    done = time.perf_counter()
    while terminal.read(FRAME):
        done = time.perf_counter()
    return 1000 * (done - start)


def answer(terminal: Terminal, key: str, mark: str) -> float:
    time.sleep(QUIET)  # or the keys would be taken for a paste
    start = time.perf_counter()
    terminal.type(key)
    return until_written(terminal, mark, start)


def while_dealing(terminal: Terminal) -> Iterator[float]:
    """Open and close the help, each a repaint of the whole screen, until the cards are dealt."""
    while True:
        opened = answer(terminal, "?", "other pages")
        closed = answer(terminal, "?", "resign")
        if b"Round 1/" in terminal.output:
            return
        yield from (opened, closed)


def measure(size: tuple[int, int], starts: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {"first": [], "dealing": [], "cursor": [], "cards": []}
    with tempfile.TemporaryDirectory() as home:
        with practice(size, home) as terminal:
            terminal.wait_for("in one minute")
            terminal.type(ENTER)
            terminal.wait_for("Your turn")
            for _ in range(KEYS):
                times["cursor"].append(answer(terminal, RIGHT, "▲"))
            for mark in ["//////", "▀"] * (KEYS // 2):
                times["cards"].append(answer(terminal, "t", mark))
            terminal.type(CTRL_C)
            terminal.wait_for_exit()
        for _ in range(starts):
            start = time.perf_counter()
            with practice(size, home) as terminal:
                times["first"].append(until_written(terminal, "resign", start))
                times["dealing"] += while_dealing(terminal)
    return times


def report(what: str, times: list[float], target: int) -> None:
    if len(times) < 2:
        print(f"  {what:<34} too few samples")
        return
    high = quantiles(times, n=20, method="inclusive")[-1]
    figures = f"median {median(times):4.0f} ms, 95th percentile {high:4.0f} ms"
    print(f"  {what:<34} {figures}  (target {target} ms; {len(times)} samples)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=STARTS)
    starts = parser.parse_args().starts
    compile_package()
    for size in SIZES:
        times = measure(size, starts)
        print(f"{size[0]}x{size[1]}")
        report("first screen, from launch", times["first"], FIRST_SCREEN_TARGET_MS)
        report("a key that moves the cursor", times["cursor"], KEY_TARGET_MS)
        report("a key that redraws every card", times["cards"], KEY_TARGET_MS)
        report("a key while a deal is checked", times["dealing"], KEY_TARGET_MS)


if __name__ == "__main__":
    main()
