"""Telling keys from a paste, which not every terminal brackets, and text from escape sequences.

Textual would hand over a paste as keys, and spell out a sequence that it does not know.
"""

import re
from collections.abc import Callable, Iterator
from math import inf
from time import monotonic

from textual.events import Key, MouseEvent, Paste
from textual.message import Message

from koikoi_net.terminal.widgets.keyboard import PASTED_ENTER

# Text that follows text within this many seconds was not typed. A held key repeats more slowly.
BURST_GAP = 0.02
# After this long, no more of an escape sequence is coming: a lone ESC is the Esc key.
SEQUENCE_GAP = 0.1

_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
# ECMA-48, and the forms of the Linux console and rxvt. A token is whole if a group has matched.
_TOKEN = re.compile(
    r"""
      (?:\x1b\[|\x9b) (?: \[([A-E])? | \d+(\$) | [0-?]*[ -/]*([@-~])? )
    | \x1bO [\d;]* ([@-~])?
    | \x1b[]PX^_] [^\x03\x07\x1b\x9c]* ([\x07\x9c])?  # a string, which ESC \\ also ends
    | \x1b [ -/]* ([^\x03\x1b])?                     # Alt and a key, among others
    | (?P<text> [^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]+ )
    | (.)
    """,
    re.VERBOSE | re.DOTALL,
)


class Bursts:
    """Stands in for Textual's parser. `translate` is given one key or sequence at a time."""

    def __init__(self, translate: Callable[[str], list[Message]]) -> None:
        self._translate = translate
        self._held = ""  # half a sequence, or an Enter that a paste may follow
        self._held_at = self._last_key = self._last_text = -inf
        self._bracketed = False

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def feed(self, data: str) -> list[Message]:
        now, data, self._held = monotonic(), self._held + data, ""
        tokens = list(_TOKEN.finditer(data))
        if data == "\r" or (tokens and tokens[-1].lastindex is None):
            self._held, self._held_at = tokens.pop()[0], now
        return list(self._events(tokens, now))

    def tick(self) -> list[Message]:
        """Let go of what is held, once nothing has followed it."""
        if monotonic() - self._held_at < (BURST_GAP if self._held == "\r" else SEQUENCE_GAP):
            return []
        held, self._held = self._held, ""
        return list(self._events(list(_TOKEN.finditer(held)), self._held_at))

    def _events(self, tokens: list[re.Match[str]], now: float) -> Iterator[Message]:
        keys = "".join(token[0] for token in tokens if not token[0].startswith("\x1b[<"))  # mouse
        has_text = any(token["text"] for token in tokens)
        goes_on = now - (self._last_key if "\r" in keys else self._last_text) <= BURST_GAP
        if keys:
            self._last_key = now
        if has_text:
            self._last_text = now
        if re.fullmatch(r"[^\x00-\x1f]\r", keys) and not (goes_on or self._bracketed):
            # Over a slow link this may well have been typed, so its first key stands.
            yield from (*self._translate(keys[0]), Key(PASTED_ENTER, None))
            return
        burst = goes_on or (has_text and len(keys + self._held) > 1)
        for token in tokens:
            if token[0] in (_PASTE_BEGINS, _PASTE_ENDS):
                self._bracketed = token[0] == _PASTE_BEGINS
            elif token["text"] and (burst or self._bracketed):
                yield from self._pasted(token[0])
            elif token[0] == "\x03" or not self._bracketed:
                yield from self._pressed(token[0], burst, alone=token[0] == keys)

    def _pasted(self, text: str) -> Iterator[Message]:
        """One line with its end may have been typed, over a slow link or by an input method."""
        line = text.rstrip("\r\n")
        if self._bracketed or line == text or re.search("[\r\n]", line):
            yield Paste(text)
        else:
            yield from (Paste(line), Key(PASTED_ENTER, None))

    def _pressed(self, token: str, burst: bool, *, alone: bool) -> Iterator[Message]:
        """A sequence never types anything, and within a burst it is no key and no click."""
        for event in self._translate(token):
            if len(token) > 1 and isinstance(event, Key):
                barred = ("space",) if alone else ("space", "enter")
                if not burst and len(event.key) > 1 and event.key not in barred:
                    yield Key(event.key, None)
            elif not (burst and isinstance(event, MouseEvent)):
                yield event
