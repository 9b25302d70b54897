"""One seat's log. It outlives any one link, and an entry is in it only once it is stored."""

from collections.abc import Callable
from functools import partial
from typing import Self

from koikoi_net.game.choices import Choice
from koikoi_net.game.view import View
from koikoi_net.link.effects import Store, Work
from koikoi_net.link.errors import Broken, Damaged, StaleCopy, Why
from koikoi_net.link.keeping import Keeper, Kept
from koikoi_net.protocol.errors import Altered, Cheat, NotOurMatch
from koikoi_net.protocol.logfile import MAX_FRAME
from koikoi_net.protocol.player import Player
from koikoi_net.protocol.referee import OF_A_TURN


class Session:
    def __init__(self, kept: Kept, keeper: Keeper | None) -> None:
        """Slow, since it checks every entry again. A bot has no `keeper`."""
        self.kept, self.header = kept, kept.header
        self.entries = list(kept.entries)
        self.player = Player(kept.header, kept.seat, kept.identity, kept.master, kept.seed)
        self.player.restore(self.entries)
        self.view = self.player.view
        # Nothing is signed until the peer has been heard, and until we have all that it has:
        # a log restored from a backup must not be led to sign a second history.
        self.peer_has: int | None = None
        self._keeper = keeper

    @classmethod
    async def open(cls, kept: Kept, keeper: Keeper) -> Self:
        """Raises `Cheat` for saved evidence."""
        try:
            return await Work(cls, kept, keeper)
        except (Altered, NotOurMatch) as error:
            raise Damaged(Why.DAMAGED, path=kept.log_path, cause=error) from None
        except Cheat:
            await Store(keeper.retire, kept.header.id)
            raise

    @property
    def complete(self) -> bool:
        return self.player.referee.due is None

    def head_after(self, count: int) -> bytes:
        return self.player.referee.signed[count - 1].head if count else self.header.digest

    def hear_count(self, count: int) -> None:
        if max(count, len(self.entries)) < self.kept.seed_entry:
            raise StaleCopy(Why.LOST_MOVES)
        self.peer_has = count

    def is_ours_to_sign(self) -> bool:
        if self.peer_has is None or len(self.entries) < self.peer_has:
            return False
        if self.player.lacks_seed:
            raise StaleCopy(Why.LOST_SEED)
        return self.player.is_due

    async def sign(self, random: Callable[[int], bytes], choice: Choice | None = None) -> None:
        """Make the entry that is due."""
        if self._keeper and self.player.needs_seed:
            await Store(self._keeper.keep_seed, self.player.draw_seed(random(32)))
        await self._add(partial(self.player.act, choice))

    async def receive(self, seq: int, frame: bytes) -> None:
        """Raises `Cheat` for a signed bad entry, once it is saved. Unsigned bytes drop the link."""

        def push() -> bytes:
            self.player.referee.push(frame)
            return frame

        if len(frame) > MAX_FRAME:
            raise Broken(Why.ENTRY_TOO_LONG)  # no log can hold it, so it would blame nobody
        if seq != len(self.entries):
            raise Broken(Why.OUT_OF_ORDER)
        try:
            await self._add(push)
        except Altered:
            raise Broken(Why.UNSIGNED) from None

    async def _add(self, make: Callable[[], bytes]) -> None:
        """A write that fails ends the sitting, since the referee is then ahead of the disk."""
        keeper, due = self._keeper, self.player.referee.due
        # One job is quicker than two, but a deal's proof would hold a browser's storage too long.
        at_once = keeper and due and due.kind in OF_A_TURN

        def work() -> tuple[bytes, View]:
            frame = make()
            if keeper and at_once:
                keeper.append(frame)
            return frame, self.player.view

        try:
            frame, view = await (Store if at_once else Work)(work)
        except Cheat as cheat:
            if keeper:
                await Store(keeper.append, cheat.evidence)
                await Store(keeper.retire, self.header.id)
            raise
        if keeper and not at_once:
            await Store(keeper.append, frame)
        self.entries.append(frame)
        self.view = view
