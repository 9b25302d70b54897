"""What a viewer needs from the terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from koikoi_net.terminal.board.viewer import Viewer

T = TypeVar("T")


class Window(Protocol):
    viewer: "Viewer"  # the one that is shown
    pictures: bool
    encoding: str

    def show(self, viewer: "Viewer") -> None: ...

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        """Do this after a while, in place of whatever was waiting."""

    def think(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do the work while the screen goes on answering keys."""

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def exit(self) -> None: ...
