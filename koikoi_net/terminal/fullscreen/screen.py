"""The `Screen` that a peer talks to. Its methods run in trio, and the table in Textual."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from functools import partial
from time import monotonic
from typing import TypeAlias

import trio

from koikoi_net.game.choices import Choice
from koikoi_net.game.view import View
from koikoi_net.language import _
from koikoi_net.link.chat import Said
from koikoi_net.link.news import LinkState
from koikoi_net.play.frontend import Ending, Left, Opening, Rematch
from koikoi_net.terminal.board.talk import Talk
from koikoi_net.terminal.fullscreen.app import TableApp
from koikoi_net.terminal.table.table import Table
from koikoi_net.transport.routes import Path

# Runs an app until it exits. Tests and benchmarks give one that needs no terminal.
Runner: TypeAlias = Callable[[TableApp], Awaitable[object]]

# After the last move, the seeds are opened and acknowledged. Quitting waits this long for that.
_LAST_ENTRIES = 3.0


class FullScreen:
    """Trio is a guest in asyncio's loop, so the two share one thread and need no locks."""

    def __init__(self, run_app: Runner, *, hints: bool, lesson: bool) -> None:
        self.playing = trio.CancelScope()
        self.why_cancelled: BaseException | None = None
        self._run_app, self._hints, self._lesson = run_app, hints, lesson
        self._loop = asyncio.get_running_loop()
        self._table: Table | None = None
        self._talk: Talk | None = None
        self._app: TableApp | None = None
        self._showing: asyncio.Task[None] | None = None
        self._closing = False
        self._finished = False
        self._closed = trio.Event()
        self._made = monotonic()
        self._outside_trio = copy_context()

    def start(self, opening: Opening, view: View) -> None:
        if self._closing and not self.why_cancelled:  # just as a rematch was agreed
            self.cancel(Left(_("you left the match")))
        if opening.chat and not self._talk:
            self._talk = Talk(opening.chat, opening.seat)
        before, lesson = self._table, self._lesson and not self._table
        table = self._table = Table(
            opening, view, self.leave, self._talk, hints=self._hints, lesson=lesson
        )
        if before and self._app:
            self._app.soon(lambda: before.hand_over(table))
        else:
            app = self._app = TableApp(table)
            app.last_input = self._made  # a host may have waited long for the guest
            self._showing = self._loop.create_task(self._show(app), context=self._outside_trio)

    def show(self, view: View) -> None:
        self._change(lambda table: table.show(view))

    async def choose(self, view: View) -> Choice:
        send, receive = trio.open_memory_channel[Choice](1)
        self._change(lambda table: table.ask(view, send.send_nowait))
        try:
            return await receive.receive()
        finally:
            self._change(Table.withdraw)

    def link(self, state: LinkState) -> None:
        self._change(lambda table: table.set_link(state))

    def route(self, path: Path) -> None:
        self._change(lambda table: table.set_path(path))

    def notice(self, text: str, command: str = "") -> None:
        self._change(lambda table: table.notice(text, command))

    def chat(self, said: Said) -> None:
        if self._app and self._talk:
            self._app.soon(partial(self._talk.add, said))

    def rematch(self, rematch: Rematch) -> None:
        self._change(Table.hear_of_rematch)

    async def finish(self, ending: Ending) -> None:
        """Returns once the terminal is restored, unless a rematch cancels it."""
        self._finished = True
        self._change(lambda table: table.finish(ending))
        try:
            await self._closed.wait()
        finally:
            self._finished = False

    def leave(self, interrupted: bool) -> None:
        """The player quits. Once the match is finished, that only closes the table."""
        if self._finished and not self._closed.is_set():
            self._close()
        elif interrupted:
            self.cancel(KeyboardInterrupt())
        else:
            over = self._table is not None and self._table.over
            self.cancel(Left(_("you left the match")), _LAST_ENTRIES if over else 0)

    def cancel(self, why: BaseException, grace: float = 0) -> None:
        self.why_cancelled = why
        self._close()
        self._loop.call_later(grace, self._cancel_unless_finished if grace else self.playing.cancel)

    def _cancel_unless_finished(self) -> None:
        if not self._finished:
            self.playing.cancel()

    async def restore_terminal(self) -> None:
        self._close()
        if self._showing:
            await self._showing

    def _close(self) -> None:
        self._closing = True
        if self._app:
            self._app.soon(self._app.exit)

    def _change(self, change: Callable[[Table], object]) -> None:
        assert self._app and self._table
        self._app.soon(partial(change, self._table))

    async def _show(self, app: TableApp) -> None:
        if self._closing:
            app.soon(app.exit)
        try:
            await self._run_app(app)
        finally:
            self._closed.set()
            if not self._closing:
                self.cancel(app.failure or RuntimeError("the table closed by itself"))
