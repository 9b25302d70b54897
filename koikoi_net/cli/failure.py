"""Exit codes, and an error that is ready to be shown."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    LOCAL = 1
    USAGE = 2
    INVALID = 3
    INCOMPLETE = 4
    UNREADABLE = 5
    UNREACHABLE = 6
    INTERRUPTED = 130


class Failure(Exception):
    """One line that names the cause, one that says what to do, and the exit code."""

    def __init__(self, message: str, hint: str, code: Exit) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.code = code
