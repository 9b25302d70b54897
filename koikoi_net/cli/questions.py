"""Asking for a yes or a secret, on a line of its own."""

import sys
from getpass import getpass

from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _, pgettext
from koikoi_net.text import narrowed

_MAX_SECRET = 4096


def agrees(question: str) -> bool:
    """No, unless the answer is yes. Raises `EOFError` if there is nobody to ask."""
    try:
        answer = input(f"{question} [y/N] ")
    except UnicodeDecodeError:
        return False
    except (EOFError, KeyboardInterrupt):
        print()  # to end the question's line
        raise
    return narrowed(answer).strip().lower() in ("y", "yes", pgettext("answer", "yes"))


def read_secret(prompt: str) -> str:
    """Unseen from a terminal, or else a line of standard input. Empty if there is none."""
    try:
        if sys.stdin.isatty():
            return getpass(f"{prompt} ")
        # PowerShell begins a pipe with a byte-order mark.
        return sys.stdin.readline(_MAX_SECRET).rstrip("\r\n").removeprefix("\ufeff")
    except EOFError:
        print(file=sys.stderr)  # to end the prompt's line
        return ""
    except UnicodeDecodeError:
        message = _("what was typed is not text in this terminal's encoding")
        raise Failure(message, _("set the terminal to UTF-8"), Exit.USAGE) from None
