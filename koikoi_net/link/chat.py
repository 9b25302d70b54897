"""Lines of talk between the players. None of it is stored."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from koikoi_net.safe_text import printable

# Characters. It fits three lines of the table, and a padded message.
MAX_CHAT = 200
# So many lines at once, and then one a second: more than anybody types.
_BURST = 8
_SECONDS_A_LINE = 1.0


class Phrase(StrEnum):
    """Said without typing, and read in the reader's own language."""

    HELLO = "hello"
    GOOD_LUCK = "good-luck"
    WELL_PLAYED = "well-played"
    OUCH = "ouch"
    ONE_MOMENT = "one-moment"
    GOOD_GAME = "good-game"


class Said(NamedTuple):
    seat: int
    text: str  # one line, with nothing in it that a terminal would obey
    phrase: Phrase | None = None


class Unsaid(Enum):
    """Why a line was not sent."""

    EMPTY = auto()
    TOO_LONG = auto()
    TOO_FAST = auto()
    NOBODY_THERE = auto()
    OLD_RELEASE = auto()


class _Allowance:
    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._lines, self._at = float(burst), 0.0

    def take(self, now: float) -> bool:
        self._lines = min(self._burst, self._lines + max(0, now - self._at) / _SECONDS_A_LINE)
        self._at = now
        if self._lines < 1:
            return False
        self._lines -= 1
        return True


class Chat:
    """One conversation, which goes on through rematches and broken links."""

    def __init__(self, seat: int) -> None:
        self.available = True  # unless the other player's release has no chat
        self._seat = seat
        # The network can bunch up lines that were sent at a fair pace.
        self._ours, self._theirs = _Allowance(_BURST), _Allowance(2 * _BURST)

    def say(
        self, text: str, phrase: Phrase | None, send: Callable[..., None] | None, now: float
    ) -> Said | Unsaid:
        if not (text := text.strip()):
            return Unsaid.EMPTY
        if len(text) > MAX_CHAT:
            return Unsaid.TOO_LONG
        if not self.available:
            return Unsaid.OLD_RELEASE
        if not send:
            return Unsaid.NOBODY_THERE
        if not self._ours.take(now):
            return Unsaid.TOO_FAST
        text = text.encode(errors="replace").decode()  # a lone surrogate cannot travel
        send("chat", text, phrase and phrase.value)
        return Said(self._seat, printable(text), phrase)

    def hear(self, text: object, phrase: object, now: float) -> Said | None:
        """A line that breaks a limit is dropped: talk must never cost the link."""
        if not (isinstance(text, str) and 0 < len(text) <= MAX_CHAT and self._theirs.take(now)):
            return None
        return Said(1 - self._seat, printable(text), next((p for p in Phrase if p == phrase), None))
