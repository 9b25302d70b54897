"""Lines of talk between the players. None of it is stored."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from time import monotonic
from typing import Any, NamedTuple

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
        self._lines, self._at = float(burst), monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._lines = min(self._burst, self._lines + (now - self._at) / _SECONDS_A_LINE)
        self._at = now
        if self._lines < 1:
            return False
        self._lines -= 1
        return True


class Chat:
    """One conversation, which goes on through rematches and broken links."""

    def __init__(self, show: Callable[[Said], None], seat: int) -> None:
        self.muted = False  # then the other player's lines are dropped, and they are not told
        self.available = True  # unless the other player's release has no chat
        self.send: Callable[..., None] | None = None  # while there is a link
        self._show, self._seat = show, seat
        # The network can bunch up lines that were sent at a fair pace.
        self._ours, self._theirs = _Allowance(_BURST), _Allowance(2 * _BURST)

    def say(self, text: str, phrase: Phrase | None = None) -> Unsaid | None:
        """Never waits. A line that is sent is also shown."""
        if not (text := text.strip()):
            return Unsaid.EMPTY
        if len(text) > MAX_CHAT:
            return Unsaid.TOO_LONG
        if not self.available:
            return Unsaid.OLD_RELEASE
        if not self.send:
            return Unsaid.NOBODY_THERE
        if not self._ours.take():
            return Unsaid.TOO_FAST
        text = text.encode(errors="replace").decode()  # a lone surrogate cannot travel
        self.send("chat", text, phrase and phrase.value)
        self._show(Said(self._seat, printable(text), phrase))
        return None

    def hear(self, text: Any, phrase: Any) -> None:
        """A line that breaks a limit is dropped: talk must never cost the link."""
        fits = isinstance(text, str) and 0 < len(text) <= MAX_CHAT
        if fits and not self.muted and self._theirs.take():
            known = next((known for known in Phrase if known == phrase), None)
            self._show(Said(1 - self._seat, printable(text), known))
