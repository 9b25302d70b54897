"""Two real peers in this process, playing one round through a relay. Use with `quick`."""

from contextlib import ExitStack, asynccontextmanager

import trio
import trio.testing

from koikoi_net.link.place import Place, code_key
from koikoi_net.link.plans import Hosting, Joining
from koikoi_net.play.driver import Driver, LocalPlayer
from koikoi_net.play.network import Network
from koikoi_net.protocol.verify import verify_log
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.transport.dialling import dial
from koikoi_net.transport.routes import Relay
from koikoi_net.transport.tasks import task_group
from tests.support.matches import ONE_ROUND
from tests.support.peers import CODE, Pair, Watcher
from tests.support.relay import until

# Long enough never to occur in ciphertext by chance.
NAMES = ("Murasaki Shikibu", "Sei Shonagon")
# No lucky hand ends the round before anyone has had to think.
RULES = ONE_ROUND.changed({"lucky_hands": "off"})
ROOM = Place(CODE, code_key(CODE), hosts=True).room


class Sitter(Watcher):
    """A lobby and a screen. It thinks over its first move until it is told to go on."""

    def __init__(self, go_on):
        super().__init__()
        self._go_on = go_on
        self.invited = self.is_asked = False

    def invite(self, invitation):
        self.invited = True

    async def choose(self, view):
        self.is_asked = True
        await self._go_on.wait()
        return await super().choose(view)

    def link(self, state):
        self.links.append(state)


class RelayedMatch:
    def __init__(self, tasks, folder, url, guest_url):
        self._tasks = tasks
        self._go_on = trio.Event()
        self._running = 0
        self.sitters = [Sitter(self._go_on) for _ in NAMES]
        plans = (Hosting(CODE, RULES), Joining(CODE))
        networks = (Network((Relay(url),)), Network((Relay(guest_url or url),), dial=self._dial))
        self.host, self.guest = (
            Driver(LocalPlayer(name, sitter, sitter, 7200), HomeKeeper(home), plan, network)
            for home, name, sitter, plan, network in zip(
                Pair(folder).homes, NAMES, self.sitters, plans, networks, strict=True
            )
        )
        # The guest's next dials go to these URLs, before the invite's.
        self.detours = []

    async def start_host(self):
        self._tasks.start_soon(self._run, self.host)
        await until(lambda: self.sitters[0].invited)

    def start_guest(self):
        self._tasks.start_soon(self._run, self.guest)

    async def _run(self, peer):
        self._running += 1
        await peer.run()
        self._running -= 1

    def _dial(self, route, meeting):
        return dial(Relay(self.detours.pop(0)) if self.detours else route, meeting)

    async def first_move(self):
        """Wait until one player is thinking, and both have nothing else to do."""
        await until(lambda: any(sitter.is_asked for sitter in self.sitters))
        await until(lambda: self.host.keeper.file.entries == self.guest.keeper.file.entries)
        await trio.testing.wait_all_tasks_blocked()

    async def finish(self):
        """Play on to the end, and return the log, which is valid and the same on both sides."""
        self._go_on.set()
        await until(lambda: self.guest.endings and not self._running)
        ours, theirs = (
            peer.keeper.file.stored.log_path.read_bytes() for peer in (self.host, self.guest)
        )
        assert ours == theirs
        assert verify_log(ours).verdict == "valid"
        return ours


@asynccontextmanager
async def relayed_match(folder, url, guest_url=None, guest_joins=True):
    with ExitStack() as files:
        async with task_group() as tasks:
            match = RelayedMatch(tasks, folder, url, guest_url)
            files.callback(match.host.keeper.close)
            files.callback(match.guest.keeper.close)
            await match.start_host()
            if guest_joins:
                match.start_guest()
            yield match
            tasks.cancel_scope.cancel()
