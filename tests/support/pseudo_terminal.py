"""The real `koikoi` command in a real pseudo-terminal, read as a terminal would show it."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

import pyte

PATIENCE = 90
UP, LEFT, RIGHT, ENTER, CTRL_C, CTRL_Z = "\x1b[A", "\x1b[D", "\x1b[C", "\r", "\x03", "\x1a"
QUIT = f"q{ENTER}"

# Makes the terminal the child's own, so that Ctrl-C, resizing and hanging up reach it.
_TAKE_TERMINAL = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "os.execv(sys.argv[1], sys.argv[1:])"
)
# Keyboard protocols and queries, which pyte would print; and colours, on which it is slow.
_NOT_FOR_PYTE = re.compile(rb"\x1b\[[<>]\d*u|\x1b\[\?\d+\$p|\x1b\[[\d;]*m")
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")
_ALTERNATE_SCREEN = 1049
# The cursor is shown and lines wrap.
_ON_BY_DEFAULT = {7, 25}


class Terminal:
    def __init__(
        self,
        *arguments: object,
        size: tuple[int, int] = (80, 24),
        program: Sequence[str] = (sys.executable, "-m", "koikoi_net"),
        **environment: str,
    ) -> None:
        self._master, self._slave = os.openpty()
        self._settings = termios.tcgetattr(self._slave)
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._shown = 0
        self.output = b""
        self.resize(*size)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "COLORTERM")
        }
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _TAKE_TERMINAL, *program, *map(str, arguments)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            start_new_session=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        for descriptor in (self._master, self._slave):
            with suppress(OSError):
                os.close(descriptor)
        self._master = self._slave = -1

    def resize(self, columns: int, rows: int) -> None:
        self._screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def type(self, keys: str | bytes) -> None:
        os.write(self._master, keys.encode() if isinstance(keys, str) else keys)

    def press(self, key: str) -> None:
        """Type one key, and give the screen a moment to answer it."""
        self.type(key)
        self.read(0.5)

    def read(self, timeout: float) -> bool:
        """Whether anything was written within this many seconds."""
        ready = select.select([self._master], [], [], timeout)[0]
        if ready:
            self.output += os.read(self._master, 1 << 16)
        return bool(ready)

    @property
    def text(self):
        self._stream.feed(_NOT_FOR_PYTE.sub(b"", self.output[self._shown :]))
        self._shown = len(self.output)
        return "\n".join(self._screen.display)

    def wait_for(self, *phrases: str) -> str:
        """The first of these phrases that is on the screen, once one is."""
        deadline = time.monotonic() + PATIENCE
        while True:
            while self.read(0.02):
                pass
            text = self.text
            if found := next((phrase for phrase in phrases if phrase in text), None):
                return found
            running = self.read(0.2) or self.process.poll() is None or self.read(0)
            assert running and time.monotonic() < deadline, f"none of {phrases} in:\n{text}"

    def wait_for_output(self, wanted: bytes, since: int) -> None:
        deadline = time.monotonic() + PATIENCE
        while wanted not in self.output[since:]:
            assert time.monotonic() < deadline, self.text
            self.read(0.1)

    def wait_for_exit(self) -> int:
        deadline = time.monotonic() + PATIENCE
        while self.read(0.02) or self.process.poll() is None or self.read(0):
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        return self.process.returncode

    @property
    def scrollback(self):
        """What was printed after the full screen was left."""
        return self.output.rpartition(b"\x1b[?%dl" % _ALTERNATE_SCREEN)[2].decode()

    @property
    def is_restored(self):
        usual = all(on == (mode in _ON_BY_DEFAULT) for mode, on in self._modes().items())
        return usual and termios.tcgetattr(self._slave) == self._settings

    def _modes(self):
        return {int(mode): state == b"h" for mode, state in _MODE.findall(self.output)}
