"""The root of every error that a user can cause, and the exit codes of both commands."""

import re
from enum import Enum, IntEnum
from typing import NamedTuple

# An invite that was pasted in the wrong place must not be repeated.
_INVITE_CODE = re.compile(r"\b(?:\w{4}-?){4}(?=\s?@)|(?<=invite=)\w+")


class Exit(IntEnum):
    DONE = 0
    LOCAL = 1
    USAGE = 2
    INVALID = 3
    INCOMPLETE = 4
    UNREADABLE = 5
    UNREACHABLE = 6
    INTERRUPTED = 130


VERDICT_CODES = {
    "valid": Exit.DONE,
    "invalid": Exit.INVALID,
    "incomplete": Exit.INCOMPLETE,
    "unreadable": Exit.UNREADABLE,
}


def worst(codes: list[Exit]) -> Exit:
    """The exit code for several inputs."""
    return Exit.INVALID if Exit.INVALID in codes else next(filter(None, codes), Exit.DONE)


class KoiKoiError(Exception):
    """A failure that a user can cause. Its message is one line, unless it is a `CausedError`."""


class Cause(NamedTuple):
    """What was wrong, as a value. `wording.causes` has a sentence for each `kind`."""

    kind: Enum
    cards: tuple[int, ...] = ()
    about: str = ""  # a name from the protocol or the rules, which no language translates


class CausedError(KoiKoiError):
    """An error of the layers that write no sentences."""

    def __init__(self, kind: Enum, *cards: int, about: str = "") -> None:
        super().__init__(kind, *cards)
        self.cause = Cause(kind, cards, about)


class BadName(KoiKoiError):
    """A player's name that a log cannot hold."""


class Failure(Exception):
    """One line that names the cause, one that says what to do, and the exit code."""

    def __init__(self, message: str, hint: str, code: Exit) -> None:
        self.message = _INVITE_CODE.sub("CODE", message)
        super().__init__(self.message)
        self.hint = hint
        self.code = code
