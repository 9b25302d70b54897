"""Matches with stacked decks for the full-screen table, with or without Textual."""

import asyncio
from functools import cache, partial
from pathlib import Path
from random import Random
from time import monotonic
from types import SimpleNamespace

import trio

from koikoi_net.game.cards import DECK, parse_cards
from koikoi_net.game.choices import STOP, Play
from koikoi_net.game.deal import Deal
from koikoi_net.game.match import Match
from koikoi_net.game.round import Phase
from koikoi_net.game.simulation import open_round, shuffled
from koikoi_net.game.view import view_of
from koikoi_net.link.people import Opponent, Standing, Tally
from koikoi_net.play.frontend import Ending, Opening
from koikoi_net.protocol.snapshots import snapshots_of_log
from koikoi_net.protocol.verify import verify_log
from koikoi_net.terminal.board.talk import Talk
from koikoi_net.terminal.fullscreen.run import play_at_table
from koikoi_net.terminal.replay.replay import Replay
from koikoi_net.terminal.replay.reviewing import Reviewing
from koikoi_net.terminal.table.table import Table
from koikoi_net.wording.names import names_in
from koikoi_net.wording.verdicts import headline, meaning
from tests.support import matches
from tests.support.careers import review_of_vector
from tests.support.chat import LoneChat

LOG_PATH = Path("match.koikoi")
PATIENCE = 60


def stacked(hand="", theirs="", table="", stock=""):
    """A deal with these cards first in each place, and the rest spread so that none is lucky."""
    parts = [list(parse_cards(text)) for text in (hand, theirs, table, stock)]
    rest = sorted(set(DECK).difference(*parts), key=lambda card: (-(card % 4), card))
    for part, size in zip(parts, (8, 8, 8, 24), strict=True):
        while len(part) < size:
            part.append(rest.pop(0))
    return Deal.of([card for part in parts for card in part])


# Seat 0 can take the moon (one of two matches), then the sake cup, then the curtain.
VIEWING = stacked(
    hand="8-3 9-3 3-3 1-2 11-2 12-1",
    theirs="2-1 5-1 6-1",
    table="8-1 8-2 9-1 3-1 2-2 5-3 10-2 11-1",
    stock="4-1 7-1 4-2 6-2 1-1",
)


def first_legal(view):
    return view.legal[0]


def steps(rules, deals, opponent, seat=0):
    """Yields each view of a match in which seat 0 deals. Send a choice to one that asks."""
    match, deals, random = Match.begin(rules, 0), list(deals), Random(0)
    while not match.over:
        deal = deals.pop(0) if deals else shuffled(random)
        *earlier, match = open_round(match, deal)
        yield from (view_of(step, seat, deal.hands[seat]) for step in earlier)
        while True:
            choice = yield view_of(match, seat, deal.hands[seat])
            round = match.round
            if round.phase is Phase.OVER:
                break
            if round.phase is Phase.DRAW:
                match = match.draw(deal.stock[len(round.turns)])
            elif round.mover == seat:
                match = match.choose(choice)
            else:
                match = match.choose(opponent(view_of(match, 1 - seat, deal.hands[1 - seat])))


@cache
def header_of(rules, names=("Aki", "Ben")):
    return matches.Table(rules=rules, names=names).header


def opening(rules, names=("Aki", "Ben"), seat=0, **more):
    header = header_of(rules, names)
    return Opening(header, seat, LOG_PATH, **more), view_of(Match.begin(rules, 0), seat, ())


def ben(standing=Standing.KNOWN, record=()):
    """An opponent, as the home knows them."""
    old = "0" * 32 if standing is Standing.NEW_KEY else ""
    key = header_of(matches.ONE_ROUND).players[1].fingerprint
    return Opponent("Ben", key, standing, Tally(*record), "Ben", old)


def ending(match, **more):
    return Ending(SimpleNamespace(match=match), LOG_PATH, **more)


def stacked_match(
    *deals, rules=matches.ONE_ROUND, opponent=first_legal, watch=lambda view: None, **end
):
    """A `play` for `play_full_screen`, which returns the match."""

    async def play(screen):
        screen.start(*opening(rules))
        game, choice = steps(rules, deals, opponent), None
        try:
            while True:
                view = game.send(choice)
                watch(view)
                screen.show(view)
                await trio.lowlevel.checkpoint()
                choice = await screen.choose(view) if view.asked else None
        except StopIteration:
            await screen.finish(ending(view.match, **end))
        return view.match

    return play


def drive(play, user, size=(80, 24), **options):
    """Run `play` against the real application, while the coroutine `user` works its pilot."""

    async def run_app(app):
        ended, exit = asyncio.Event(), app.exit
        app.exit = lambda: (exit(), ended.set())
        async with app.run_test(size=size) as pilot, asyncio.timeout(PATIENCE):
            await user(pilot)
            await ended.wait()

    options = {"hints": False, "lesson": False} | options
    return asyncio.run(play_at_table(play, run_app, **options)).unwrap()


@cache
def checked(name):
    return verify_log(matches.vector(name))


def replay(name, size=(80, 24), closing=None, reviewed=False, reader=None):
    verdict = checked(name)
    frames, names = snapshots_of_log(verdict.log), names_in(verdict.log.header)
    shown = frames, names, headline(verdict), closing or meaning(verdict)
    if not reviewed:
        return Desk(Replay(*shown), size)
    make = partial(review_of_vector, name.removeprefix("valid-"))
    return Desk(Reviewing(verdict.log.record(), *shown, make, reader), size)


class Window:
    """Stands in for the terminal and its clock."""

    def __init__(self):
        self.waiting = self.copied = None
        self.bells, self.last_input = 0, monotonic()
        self.exited = False
        self.pictures, self.encoding = True, "utf-8"
        self.thoughts = []

    def show(self, viewer):
        self.viewer, viewer.window = viewer, self
        viewer.advance()

    def think(self, work, done):
        self.thoughts.append(lambda: done(work()))

    def later(self, seconds, action):
        self.waiting = action

    def tick(self):
        action, self.waiting = self.waiting, None
        action()

    def bell(self):
        self.bells += 1

    def copy_to_clipboard(self, text):
        self.copied = text

    def exit(self):
        self.exited = True


class Desk:
    """A viewer with no event loop: press keys, click, and read the screen."""

    def __init__(self, viewer, size=(80, 24)):
        self.size, self.window, self._clock = size, Window(), 0.0
        self._seen = None  # the size of what has been painted since the last key
        self.window.show(viewer)

    @property
    def viewer(self):
        return self.window.viewer

    @property
    def canvas(self):
        self._seen = self.size
        return self.viewer.paint(*self.size)

    @property
    def text(self):
        return str(self.canvas)

    @property
    def words(self):
        return " ".join(self.text.split())

    def press(self, *keys, gap=1.0):
        for key in keys:
            if self._seen != self.size:
                self.viewer.paint(*self.size)
            self._clock, self._seen = self._clock + gap, None
            self.viewer.press(key, self._clock)
            self.react()
        return self

    def type(self, words, gap=0.1):
        """After a pause, and with a line end for Enter."""
        self._clock += 1
        return self.press(*("enter" if key == "\n" else key for key in words), gap=gap)

    def click(self, target):
        assert target in [found for _, found in self.canvas.targets]
        self.viewer.click(target)
        self.react()
        return self

    def think(self):
        while self.window.thoughts:
            self.window.thoughts.pop(0)()
        return self

    def settle(self):
        """Let time pass until the screen waits for a key."""
        while self.window.waiting:
            self.window.tick()
        return self

    def react(self):
        pass


class Sitting(Desk):
    """A match at the table. The opponent answers at once, and time passes only when told to."""

    def __init__(
        self, *deals, rules=matches.ONE_ROUND, opponent=first_legal, size=(80, 24),
        hints=False, lesson=False, seat=0, bot=None, friend=None, rematch=None, **details,
    ):  # fmt: skip
        self.left, self.choices, self._sent, self._bot = [], [], 0, bot
        self.opening, self.view = opening(rules, seat=seat, opponent=friend, **details)
        self._ending = {"opponent": friend, "rematch": rematch}
        self.chat = LoneChat(lambda said: talk.add(said), seat)
        self.sent = self.chat.sent
        talk = Talk(self.chat, seat) if friend else None
        self.table = Table(
            self.opening, self.view, self.left.append, talk, hints=hints, lesson=lesson
        )
        super().__init__(self.table, size)
        self._game = steps(rules, deals, opponent, seat)
        self._play_on(None)

    def react(self):
        if self._sent < len(self.choices):
            self._sent += 1
            self._play_on(self.choices[-1])

    def choose(self, choice):
        """Make a choice without the keys."""
        self.table.withdraw()
        self.choices.append(choice)
        self.react()
        return self

    def _play_on(self, choice):
        try:
            while True:
                self.view, choice = self._game.send(choice), None
                if self.view.asked and self._bot:
                    choice = self._bot(self.view)
                elif self.view.asked:
                    return self.table.ask(self.view, self.choices.append)
                self.table.show(self.view)
        except StopIteration:
            return self.table.finish(ending(self.view.match, **self._ending))


def at_first_turn(deal=VIEWING, **options):
    return Sitting(deal, **options).settle()


def at_koikoi_prompt(**options):
    """With Moon Viewing, after the second turn."""
    sitting = at_first_turn(**options).choose(Play(*parse_cards("8-3 8-1"))).settle()
    return sitting.choose(Play(*parse_cards("9-3"))).settle()


def at_the_end(**options):
    return at_koikoi_prompt(**options).choose(STOP).settle().press("enter")


def crowded(view, cards=17):
    """This view with as many cards on its table as a round can leave there."""
    spare = [card for card in DECK if card not in view.hand and card % 4 < 2]
    return view._replace(
        match=view.match._replace(round=view.round._replace(table=tuple(spare[:cards])))
    )
