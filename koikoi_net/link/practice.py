"""A match against a bot. The bot is a whole player, whose session is joined to ours in memory."""

from dataclasses import replace
from random import Random

from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.names import bot_name
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import Identity
from koikoi_net.link.effects import Outbox, Store, Work
from koikoi_net.link.keeping import Kept
from koikoi_net.link.news import Opening
from koikoi_net.link.plans import Me, Practising
from koikoi_net.link.seat import Phase, Seat
from koikoi_net.link.session import Session
from koikoi_net.protocol.header import GUEST, HOST, Header, Participant


class Practice(Seat):
    def __init__(self, me: Me, out: Outbox, plan: Practising) -> None:
        super().__init__(me, out)
        self._plan = plan
        self._bot = LEVELS[plan.level](Random(me.random(16)))
        self._theirs: Session

    async def begin(self, kept: Kept | None) -> None:
        self._resumed = kept is not None
        kept = kept or await self._create()
        ours = await self._open(kept)
        self._start_match(Opening(kept.header, HOST, kept.log_path))
        # The bot needs no disk: its log is restored from the player's.
        identity, master = _bot_secrets(kept.bot_seed)
        bots = replace(kept, seat=GUEST, identity=identity, master=master, seed=b"", seed_entry=0)
        self._theirs = await Work(Session, bots, None)
        for session in (ours, self._theirs):
            session.hear_count(len(kept.entries))

    async def advance(self) -> None:
        if self._is_rematch_agreed:
            await self.begin(None)
        if self.phase is not Phase.PLAYING:
            return
        ours, theirs = self.session, self._theirs
        assert ours
        await self._play(ours)
        if ours.complete:
            await self.end_match(rematch=True)
        elif (seq := len(theirs.entries)) < len(ours.entries):
            await theirs.receive(seq, ours.entries[seq])
        elif theirs.is_ours_to_sign():
            choice = await Work(self._bot, theirs.view) if theirs.player.must_choose else None
            await theirs.sign(self.me.random, choice)
            await ours.receive(seq, theirs.entries[seq])

    async def end_match(self, *, rematch: bool) -> None:
        assert self.session
        await Store(self.me.keeper.retire, self.session.header.id)
        self._change_wishes(theirs=True)  # a bot always wants one
        self._show_ending(self._ending(), rematch)

    async def _create(self) -> Kept:
        me, level = self.me, self._plan.level
        identity, master, bot_seed = await Store(me.keeper.identity), me.random(32), me.random(32)
        bot_identity, bot_master = _bot_secrets(bot_seed)
        players = (
            Participant.of(me.name, identity.public, master),
            Participant.of(bot_name(level), bot_identity.public, bot_master),
        )
        header = Header(int(me.unix_time()), self._plan.rules, players)
        kept = Kept(header, HOST, identity, master, bot_level=level, bot_seed=bot_seed)
        return await Store(me.keeper.create, kept)


def _bot_secrets(seed: bytes) -> tuple[Identity, bytes]:
    return Identity(hash32("bot-key", seed)), hash32("bot-master", seed)
