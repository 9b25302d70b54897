import threading
from contextlib import closing

import trio

from koikoi_net.game.choices import Resign
from koikoi_net.link.plans import Practising
from koikoi_net.play.driver import Driver, LocalPlayer
from koikoi_net.storage.home import Home
from koikoi_net.storage.keeper import HomeKeeper
from tests.support.matches import ONE_ROUND
from tests.support.peers import Watcher


async def test_other_tasks_run_while_a_bot_thinks_and_the_screen_is_not_asked():
    answered, watcher = threading.Event(), Watcher()

    def bot(view):
        trio.from_thread.run_sync(answered.set)
        return Resign()

    me = LocalPlayer("Aki", watcher, watcher, bot=bot)
    plan = Practising("random", ONE_ROUND.changed({"lucky_hands": "off"}))
    with closing(HomeKeeper(Home.locate())) as keeper:
        await Driver(me, keeper, plan).run()
    assert (answered.is_set(), watcher.asked, watcher.endings[0].log.match.resigned) == (
        True,
        [],
        0,
    )
