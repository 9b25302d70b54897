"""What `static/js/engine/worker.js` gives to Python."""

from typing import Protocol


class Platform(Protocol):
    """Nothing here waits. Each answer is a later call of a method of `main.Engine`."""

    home: str  # the folder that is mirrored in the browser's store
    base: str  # the URL of the page's folder, with no final slash
    relay: str | None  # the only one that the page may dial

    def now(self) -> float:
        """In seconds."""

    def post(self, message: str, path: str | None) -> None:
        """JSON for the page, and a file that is the page's from now on."""

    def dial(self, socket: int, url: str, subprotocols: list[str]) -> None:
        """Answered by `heard`, any number of times, and at last by `closed`."""

    def send(self, socket: int, data: bytes) -> None: ...

    def close(self, socket: int) -> None:
        """Nothing more is heard of it."""

    def wake_in(self, seconds: float | None) -> None:
        """Answered by `wake`. It replaces the last such wish."""

    def transact(self) -> None:
        """Answered by `work`, while no other tab can write, and by `stored` once that is durable.

        If another tab has claimed what this one holds, `taken` comes first.
        """

    def claim(self, name: str) -> None:
        """During `work`: hold this from now on, whichever tab did before."""

    def release(self) -> None:
        """During `work`: hold nothing."""
