"""Textual's driver, made to survive odd bytes, job control and hanging up.

No other file uses a private name of Textual's. `tests/terminal/test_driver.py` checks each one.
"""

import os
import re
import select
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from typing import IO, Any, cast

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message
from textual.messages import InBandWindowResize

from koikoi_net.terminal.fullscreen.bursts import BURST_GAP, Bursts
from koikoi_net.terminal.lines import silence_lost_terminal

# Terminals without the newer reports send a click as three raw bytes, which are no text.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
# Under kitty's keyboard protocol, an input method's phrase is one sequence, too long for Textual.
_KITTY_ON = re.compile(r"\x1b\[>\d+u")
# How often the end of the app, or a return to the foreground, is looked for.
_POLL = 0.1


def key_reader(debug: bool = False) -> Bursts:
    return Bursts(_translated)


def _translated(token: str) -> list[Message]:
    """Nothing, for a sequence that Textual would wait on, spell out or fail on."""
    if token == "\x1b":
        return [events.Key("escape", token)]
    with suppress(ValueError, OverflowError):
        heard = list(XTermParser().feed(token))
        # The window's size comes by a signal, so that no paste can set it.
        if len(heard) == 1 and not isinstance(heard[0], events.Resize | InBandWindowResize):
            return heard
    return []


if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    # Its input thread has no other way to be given one.
    win32.XTermParser = key_reader  # type: ignore[attr-defined,assignment]

    class SturdyDriver(WindowsDriver):
        def write(self, data: str) -> None:
            super().write(_KITTY_ON.sub("", data))

else:
    from textual.drivers.linux_driver import LinuxDriver

    class SturdyDriver(LinuxDriver):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._file = cast("Any", _Forgiving(sys.stderr))
            self._suspended = self._ended = False

        def run_input_thread(self) -> None:
            reader = key_reader()
            decoder = getincrementaldecoder(sys.stdin.encoding)(errors="ignore")
            while not self.exit_event.is_set():
                wait = BURST_GAP if reader.is_holding else _POLL
                if not select.select([self.fileno], [], [], wait)[0]:
                    heard = reader.tick()
                elif data := self._read():
                    heard = reader.feed(decoder.decode(_OLD_MOUSE_REPORT.sub(b"", data)))
                else:  # SIGHUP may be ignored, but nobody can play here any more.
                    silence_lost_terminal()
                    return self.process_message(events.Key("ctrl+c", None))
                for event in heard:
                    self.process_message(event)

        def _read(self) -> bytes:
            try:
                return os.read(self.fileno, 4096)
            except OSError:
                return b""

        def suspend_application_mode(self) -> None:
            if not self._suspended:
                super().suspend_application_mode()
                self._suspended = True

        def resume_application_mode(self) -> None:
            """Taking the terminal from the background would stop a process that `kill` ends."""
            if self._ended or not self._suspended:
                return
            if self._in_background():
                self._loop.call_soon_threadsafe(
                    self._loop.call_later, _POLL, self.resume_application_mode
                )
            else:
                self._suspended = False
                super().resume_application_mode()

        def _in_background(self) -> bool:
            try:
                return os.tcgetpgrp(self.fileno) != os.getpgrp()
            except OSError:
                return False

        def write(self, data: str) -> None:
            if not self._suspended:
                super().write(_KITTY_ON.sub("", data))

        def disable_input(self) -> None:
            if not self._suspended:
                super().disable_input()

        def stop_application_mode(self) -> None:
            if self._suspended:
                self._ended = True
            else:
                super().stop_application_mode()


class _Forgiving:
    """Textual's writer thread dies on a closed terminal, and its queue then blocks the exit."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()
