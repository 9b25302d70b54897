"""A backup's passphrase, from `KOIKOI_PASSPHRASE`, the keyboard or standard input."""

import os
import sys

from koikoi_net.backup.passphrases import for_opening, for_sealing, tidied, warning_about
from koikoi_net.cli.questions import read_secret
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.terminal.lines import say

_VARIABLE = "KOIKOI_PASSPHRASE"
# Release 1.1 read this many characters of a line, and a character takes at most four bytes.
_MAX_LINE = 4096


def is_typed() -> bool:
    return sys.stdin.isatty() and not os.environ.get(_VARIABLE)


def new_passphrase() -> list[str]:
    """What to seal with, and then what else may have sealed an earlier backup."""
    if is_typed():
        say(_("Choose a passphrase of several words. Whoever has it and the file can play as you."))
    while True:
        passphrase = for_sealing((spellings := given_passphrase())[0])
        is_piped = not (sys.stdin.isatty() or os.environ.get(_VARIABLE))
        if is_piped and sys.platform == "win32" and "?" in passphrase:
            # Windows PowerShell pipes one for each character outside ASCII.
            message = _("a question mark from a pipe may stand for a character that was lost")
            raise Failure(message, _("set KOIKOI_PASSPHRASE instead"), Exit.USAGE)
        if warning := warning_about(passphrase):
            say(warning)
        if not is_typed() or tidied(read_secret(_("The same again:"))) == passphrase:
            return spellings
        say(_("The two were not the same."))


def given_passphrase() -> list[str]:
    """As it is meant, and then as release 1.1 may have taken it."""
    if is_typed():
        spellings = for_opening(read_secret(_("Passphrase:")))
    elif variable := os.environ.get(_VARIABLE):
        spellings = for_opening(variable)
    else:
        # Python would read a pipe in the system's code page, which its writer may not be using.
        line = sys.stdin.buffer.readline(4 * _MAX_LINE).removesuffix(b"\n")
        released = line.decode(sys.stdin.encoding, "surrogateescape")[:_MAX_LINE]
        typed = line.decode(errors="surrogateescape")
        spellings = for_opening(typed, released.rstrip("\r").removeprefix("\ufeff"))
    if not spellings[0]:
        hint = _("type one, or in a script set KOIKOI_PASSPHRASE or send it to standard input")
        raise Failure(_("no passphrase was given"), hint, Exit.USAGE)
    return spellings
