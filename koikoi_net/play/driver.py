"""A sitting on trio: its jobs in a thread, its links on a network, and its news on a screen."""

import math
import secrets
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, Protocol

import trio

from koikoi_net.game.view import Bot, View
from koikoi_net.language import _
from koikoi_net.link import news
from koikoi_net.link.chat import Phrase, Said, Unsaid
from koikoi_net.link.effects import Ask, Effect, Network, Over, Show, WakeAt, Withdraw, Work
from koikoi_net.link.inputs import Answer, Finished, Input, Leave, Say, Wish, Woke
from koikoi_net.link.plans import Me, Plan
from koikoi_net.link.sitting import Sitting
from koikoi_net.play.frontend import Chat, Ending, Lobby, Opening, Rematch, Screen, Unfinished
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.transport.routes import Path
from koikoi_net.transport.tasks import background, task_group
from koikoi_net.wording.causes import link_text


class Carrier(Protocol):
    """`network.Network`, which practice does without, since TLS is slow to load."""

    def do(self, effect: Network) -> None: ...

    async def run(self, driver: "Driver") -> None: ...

    def stop(self) -> None: ...


class LocalPlayer(NamedTuple):
    """Who sits at this end."""

    name: str
    lobby: Lobby
    screen: Screen
    timeout: float | None = None
    matches: int | None = None
    bot: Bot | None = None  # it makes the choices, while the screen is shown all else
    random: Callable[[int], bytes] = secrets.token_bytes


class Driver:
    def __init__(
        self, me: LocalPlayer, keeper: HomeKeeper, plan: Plan, network: Carrier | None = None
    ) -> None:
        self.me, self.keeper, self.plan = me, keeper, plan
        self.opening: Opening | None = None  # the last that the screen was given
        self.ending: Ending | None = None  # likewise
        self.endings: list[Ending] = []  # all, even one that came as the player left
        self.unfinished: str | None = None  # once it is over
        seated = Me(me.name, keeper, me.random, time.time, me.timeout, me.matches)
        self._sitting, self._network = Sitting(seated, plan), network
        self._chat = Chat(self._say)
        self._path: Path | None = None
        self._alarm, self._prompt = trio.CancelScope(), trio.CancelScope()
        self._wake = math.inf
        self._order, self._jobs = trio.open_memory_channel[Work[Any]](1)
        self._post, self._posted = trio.open_memory_channel[object](math.inf)

    async def run(self) -> None:
        """Returns when a match is complete and the player is done. However it ends, we leave."""
        async with task_group() as tasks:
            tasks.start_soon(self._operate)
            try:
                async with background() as prompts:
                    async for item in self._posted:
                        self._present(item, prompts)
            finally:
                self.tell(Leave())
        if self.unfinished:
            raise Unfinished(_("the rematch had just begun when one of you left"))

    def tell(self, event: Input) -> list[Effect]:
        """Never waits, so a key press may call it."""
        effects = self._sitting.step(event, trio.current_time())
        for effect in effects:
            match effect:
                case Work():
                    self._order.send_nowait(effect)
                case WakeAt(time):
                    self._wake = self._alarm.deadline = time
                case Show(news.Ending() as ending):
                    rematch = ending.wishes and Rematch(ending.wishes, partial(self.tell, Wish()))
                    self.endings.append(Ending(**vars(ending), rematch=rematch))
                    self._post.send_nowait(self.endings[-1])
                case Show(item):
                    self._post.send_nowait(item)
                case Ask() | Withdraw():
                    self._post.send_nowait(effect)
                case Over():
                    self.unfinished = effect.unfinished
                    self._order.close()
                    self._post.send_nowait(effect.error)
                case _ if self._network:
                    self._network.do(effect)
        return effects

    def post(self, item: str | Path) -> None:
        """A notice from the network, or the path that the link now takes."""
        if isinstance(item, Path):
            self.keeper.relay = item.relay
        self._post.send_nowait(item)

    async def _operate(self) -> None:
        """Shielded, so that a player who is interrupted still says goodbye."""
        with trio.CancelScope(shield=True):
            async with background() as timer, task_group() as tasks:
                timer.start_soon(self._keep_time)
                if self._network:
                    tasks.start_soon(self._network.run, self)
                self.tell(Woke())
                async for work in self._jobs:
                    try:
                        finished = Finished(await trio.to_thread.run_sync(work.job))
                    except Exception as error:
                        finished = Finished(error=error)
                    self.tell(finished)
                if self._network:
                    self._network.stop()

    async def _keep_time(self) -> None:
        while True:
            with trio.CancelScope(deadline=self._wake) as self._alarm:
                await trio.sleep_forever()
            self._wake = math.inf
            self.tell(Woke())

    def _present(self, item: object, prompts: trio.Nursery) -> None:
        screen, rematch = self.me.screen, self.ending and self.ending.rematch
        match item:
            case news.Start(opening, view):
                self._prompt.cancel()
                self._chat.available = self._sitting.has_chat
                chat = self._chat if opening.opponent else None
                self.opening, self.ending = Opening(**vars(opening), chat=chat), None
                screen.start(self.opening, view)
                if self._path and not opening.is_rematch:
                    screen.route(self._path)
            case View():
                screen.show(item)
            case Ask():
                self._start_prompt(prompts, partial(self._ask, item))
            case Withdraw():
                self._prompt.cancel()
            case Ending():
                self.ending = item
                self._start_prompt(prompts, partial(self._finish, item, prompts))
            case news.Wishes(_, theirs, possible) if rematch:
                if (theirs, possible) != rematch.wishes[1:]:
                    rematch.change(theirs=theirs, possible=possible)
                    screen.rematch(rematch)
            case news.LinkState():
                self._chat.available = self._sitting.has_chat
                screen.link(item)
            case Said(seat) if self.opening and (seat == self.opening.seat or not self._chat.muted):
                screen.chat(item)
            case news.Notice(remark, facts):
                self._present(link_text(remark, facts), prompts)
            case str():
                (screen if self.opening else self.me.lobby).notice(item)
            case Path() if item != self._path:
                self._path = item
                if self.opening:
                    screen.route(item)
            case Exception():
                raise item

    def _start_prompt(self, prompts: trio.Nursery, prompt: Callable[[], Awaitable[None]]) -> None:
        async def run(scope: trio.CancelScope) -> None:
            with scope:
                if not scope.cancel_called:
                    await prompt()

        self._prompt = trio.CancelScope()
        prompts.start_soon(run, self._prompt)

    async def _ask(self, ask: Ask) -> None:
        if isinstance(ask.about, news.Offer):
            self.tell(Answer(ask, await self.me.lobby.accept(ask.about)))
        elif self.me.bot:
            # In a thread, so that keys are answered and entries sent while it thinks.
            choice = await trio.to_thread.run_sync(self.me.bot, ask.about, abandon_on_cancel=True)
            self.tell(Answer(ask, choice))
        else:
            self.tell(Answer(ask, await self.me.screen.choose(ask.about)))

    async def _finish(self, ending: Ending, prompts: trio.Nursery) -> None:
        """The screen keeps the ending until the next match is really there."""
        await self.me.screen.finish(ending)
        prompts.cancel_scope.cancel()

    def _say(self, text: str, phrase: Phrase | None) -> Unsaid | None:
        shown = (effect.news for effect in self.tell(Say(text, phrase)) if isinstance(effect, Show))
        return next((item for item in shown if isinstance(item, Unsaid)), None)
