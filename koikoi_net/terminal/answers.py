"""Lines from standard input, without blocking trio."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import trio

from koikoi_net.language import _
from koikoi_net.play.changes import Changes
from koikoi_net.play.frontend import InputEnded

# A long line is read whole, and refused for what it is. An endless one must not fill the memory.
MAX_LINE = 16 * 1024 * 1024
# Too short for a person to notice. No one way to wait on a terminal works on every system.
_POLL_INTERVAL = 0.03


class Answers:
    """Reads only when asked and never past a line's end, so the full-screen table can take over."""

    def __init__(self, descriptor: int = 0) -> None:
        self._descriptor = descriptor
        self._changes = Changes()
        self._line: bytes | None = None  # read, and not yet taken
        self._reading = self._asking = self._watching = False

    @property
    def is_terminal(self) -> bool:
        return os.isatty(self._descriptor)

    async def next(self) -> str:
        """A read that is cancelled keeps its line for the next call. Raises `InputEnded`."""
        self._asking = True
        try:
            text = await self._peek()
            self._line = None
            return text
        finally:
            self._asking = False
            self._changes.announce()

    async def watch(self, take: Callable[[str], bool]) -> None:
        """Offer each line that comes out of turn. One that is not taken waits for `next`."""
        self._watching = True
        with suppress(InputEnded):
            while True:
                text = await self._peek()
                if not self._asking and take(text):
                    self._line = None
                    await trio.lowlevel.checkpoint()
                else:
                    await self._changes.wait()

    def forget_typing(self) -> None:
        """What a person typed out of turn must not become a move. A pipe's lines are all kept."""
        if self._watching or not self.is_terminal:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            with suppress(termios.error):
                termios.tcflush(self._descriptor, termios.TCIFLUSH)

    async def _peek(self) -> str:
        while self._line is None:
            if self._reading:
                await self._changes.wait()
            elif self.is_terminal and not self._has_typing():
                # A thread that waited here would steal the answer to some later question.
                await trio.sleep(_POLL_INTERVAL)
            else:
                self._reading = True
                token = trio.lowlevel.current_trio_token()
                threading.Thread(target=self._read, args=(token,), daemon=True).start()
        if not self._line:
            raise InputEnded(_("standard input was closed"))
        if len(self._line) >= MAX_LINE:
            message = _("standard input sent a line of over {most} bytes")
            raise InputEnded(message.format(most=MAX_LINE))
        encoding = os.device_encoding(self._descriptor) or "utf-8-sig"  # None for a pipe
        return self._line.decode(encoding, "replace").strip()

    def _has_typing(self) -> bool:
        if sys.platform == "win32":
            import msvcrt

            return bool(msvcrt.kbhit())
        import select

        return bool(select.select([self._descriptor], [], [], 0)[0])

    def _read(self, token: trio.lowlevel.TrioToken) -> None:
        # Not `sys.stdin`: a thread that holds its lock at exit crashes the interpreter.
        line = bytearray()
        with suppress(OSError):
            while len(line) < MAX_LINE and not line.endswith(b"\n"):
                if not (byte := os.read(self._descriptor, 1)):
                    break
                line += byte
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(self._arrive, bytes(line))

    def _arrive(self, line: bytes) -> None:
        self._line, self._reading = line, False
        self._changes.announce()
