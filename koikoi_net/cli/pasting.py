"""Asking for an invite, which may be pasted as a message of several lines."""

import os
import select
import sys
import time
from contextlib import suppress

from koikoi_net.language import _
from koikoi_net.terminal.lines import say
from koikoi_net.transport.errors import BadInvite, NoInvite
from koikoi_net.transport.invite import MAX_PASTE, Invite, may_go_on

# The lines of one paste come closer together than this, and a person's keys do not.
_PASTE_GAP = 0.15


def ask_for_invite(*, quietly: bool) -> Invite:
    if quietly or not sys.stdin.isatty():
        return _read_invite()
    say(_("Paste your friend's message, or type its code, and press Enter."))
    while True:
        try:
            return Invite.parse(input("> ") + "\n" + _rest_of_paste())
        except UnicodeError:
            say(_("That could not be read. Try again."))
        except BadInvite as error:
            say(_("That did not work: {cause}. Try again.").format(cause=error))


def _read_invite() -> Invite:
    """It stops at the invite's line, since those after it may be a program's moves."""
    data = b""
    while len(data) <= MAX_PASTE and (byte := os.read(0, 1)):
        data += byte
        if byte == b"\n":
            text = data.decode(errors="replace")
            if not (may_go_on(text) and _more_is_coming()):
                with suppress(NoInvite):
                    return Invite.parse(text)
    return Invite.parse(data.decode(errors="replace"))


def _more_is_coming() -> bool:
    # Windows cannot tell without waiting.
    return sys.platform != "win32" and bool(select.select([0], [], [], _PASTE_GAP)[0])


def _rest_of_paste() -> str:
    """All of it is taken, even a last line with no Enter, or it would answer the next question."""
    if sys.platform == "win32":
        import msvcrt

        time.sleep(_PASTE_GAP)
        keys = []
        while msvcrt.kbhit():
            keys.append(msvcrt.getwch())
        return "".join(keys)
    else:  # noqa: RET505 (mypy skips only a branch)
        import termios
        import tty

        data, before = b"", termios.tcgetattr(0)
        try:
            tty.setcbreak(0, termios.TCSANOW)
            while select.select([0], [], [], _PASTE_GAP)[0] and (more := os.read(0, MAX_PASTE)):
                data += more
        finally:
            termios.tcsetattr(0, termios.TCSANOW, before)
        if data and not data.endswith(b"\n"):
            print()
        return data.decode(sys.stdin.encoding, "replace")
