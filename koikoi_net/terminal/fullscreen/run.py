"""Taking the terminal, and giving it back however the match ends."""

import asyncio
import gc
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import trio
from outcome import Outcome

from koikoi_net.play.frontend import Screen
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.fullscreen.app import TableApp
from koikoi_net.terminal.fullscreen.screen import FullScreen, Runner
from koikoi_net.terminal.lines import silence_lost_terminal

if TYPE_CHECKING:
    from koikoi_net.terminal.replay.drilling import Drilling
    from koikoi_net.terminal.replay.replay import Replay

T = TypeVar("T")

# Answering a key takes the interpreter's lock several times. At the usual 5 ms a time, threads
# that are checking a deal would make that felt.
_SWITCH_INTERVAL = 0.001
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def play_full_screen(
    play: Callable[[Screen], Awaitable[T]], *, hints: bool = False, lesson: bool = False
) -> T:
    """Run `play` on trio, and the table from when it calls `start` until `finish` returns.

    Quitting cancels `play` and raises `Left`; Ctrl-C raises `KeyboardInterrupt`. Once `finish`
    has been called, both only close the table. `hints` is for practice, which has no link.
    """
    played = play_at_table(play, _take_terminal, hints=hints, lesson=lesson)
    return asyncio.run(played).unwrap()


def show_full_screen(viewer: "Replay | Drilling") -> None:
    """Until it is left. Ctrl-C raises `KeyboardInterrupt`."""

    async def show() -> None:
        app = TableApp(viewer)
        with _handling_signals(viewer.interrupt, viewer.interrupt):
            await _take_terminal(app)
        if app.failure:
            raise app.failure

    asyncio.run(show())
    if viewer.interrupted:
        raise KeyboardInterrupt


async def play_at_table(
    play: Callable[[Screen], Awaitable[T]], run_app: Runner, *, hints: bool, lesson: bool
) -> Outcome[T]:
    """Errors are returned, since asyncio would treat a `KeyboardInterrupt` as its own."""
    loop = asyncio.get_running_loop()
    screen = FullScreen(run_app, hints=hints, lesson=lesson)
    done: asyncio.Future[Outcome[T]] = loop.create_future()

    async def play_until_cancelled() -> T:
        with screen.playing:
            return await play(screen)
        assert screen.why_cancelled
        raise screen.why_cancelled

    with _handling_signals(lambda: screen.leave(True), lambda: screen.cancel(KeyboardInterrupt())):
        trio.lowlevel.start_guest_run(
            play_until_cancelled,
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=done.set_result,
            host_uses_signal_set_wakeup_fd=sys.platform == "win32",
        )
        result = await done
        await screen.restore_terminal()
    return result


async def _take_terminal(app: TableApp) -> None:
    # Otherwise each full collection walks all the loaded modules, and holds up a key for long.
    gc.freeze()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    # Whatever was typed while waiting for the other player must not answer anything.
    Answers().forget_typing()
    if sys.platform == "win32":
        return await app.run_async()
    # Textual leaves its handlers behind, and they would take the terminal again after Ctrl-Z.
    before = {number: signal.getsignal(number) for number in (signal.SIGTSTP, signal.SIGCONT)}
    try:
        return await app.run_async()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _handling_signals(interrupt: Callable[[], None], stop: Callable[[], None]) -> Iterator[None]:
    """SIGINT calls `interrupt`, and the others `stop`.

    One that would have ended the process still does, after the clean-up.
    """
    loop = asyncio.get_running_loop()
    fatal: list[int] = []

    def handle(number: int, frame: object) -> None:
        if number != signal.SIGINT:
            fatal.append(number)
            silence_lost_terminal()
        loop.call_soon_threadsafe(interrupt if number == signal.SIGINT else stop)

    heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handle) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if fatal and before[fatal[0]] == signal.SIG_DFL:
            signal.raise_signal(fatal[0])
