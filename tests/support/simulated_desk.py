"""The page's real presenter at a desk that simulates a match, with no link and no cryptography."""

import json
from random import Random

from koikoi_net.browser.presenter.desk import Claim
from koikoi_net.browser.presenter.presenter import Presenter
from koikoi_net.game.match import Match
from koikoi_net.game.round import Phase
from koikoi_net.game.rules import STANDARD
from koikoi_net.game.simulation import open_round, shuffled
from koikoi_net.game.view import View, view_of
from koikoi_net.language import speaking
from koikoi_net.link.chat import Said
from koikoi_net.link.news import Ending, Opening, Wishes
from koikoi_net.link.people import Opponent, Standing
from koikoi_net.protocol.header import Header, Participant
from koikoi_net.protocol.verdict import Log
from koikoi_net.storage.home import Home

LINK = f"https://example.org/play#from=Aki&rules=standard&rounds=3&invite={'A1' * 24}"


class SimulatedDesk:
    """It keeps the presenter's `calls` and `choices`. The other seat plays `bot`, at once."""

    def __init__(self, seed=1, language="en", opponent="Ben"):
        self.random, self.language, self.opponent_name = Random(seed), language, opponent
        self.bot = lambda view: self.random.choice(view.legal)
        self.calls, self.choices, self.matches, self.claim = [], [], [], Claim()
        self.views, self._posted = [], []
        self.home = Home.locate()
        self.presenter = Presenter(self, self._posted.append)

    def do(self, action):
        """The messages that it causes, as the page gets them."""
        with speaking(self.language):
            action()
        posted, self._posted[:] = json.loads(json.dumps(self._posted)), []
        return posted

    def receive(self, command):
        return self.do(lambda: self.presenter.receive(command))

    @property
    def view(self):
        return view_of(self.match, self.seat, self.deal.hands[self.seat])

    def begin(self, name, rules, seat=0, level=None):
        names = (name, self.opponent_name)[:: -1 if seat else 1]
        players = tuple(Participant(n, bytes([s]) * 32, bytes(32)) for s, n in enumerate(names))
        self.header, self.seat, self.level = Header(0, rules, players), seat, level
        self.opponent = None if level else self.stranger()
        self.match = Match.begin(rules, rules.agreed_dealer(self.random.randrange(2)))
        self.open_at(View(seat, (), self.match))
        self.play_on()

    def skip_to(self, wanted, bot=None):
        """Play our seat too, until its view is `wanted`. Rounds must not run out before."""
        while not wanted(self.view):
            self.do(lambda: self.choose((bot or self.bot)(self.view)))
        self.choices.clear()

    def stranger(self, standing=Standing.FIRST_TIME):
        return Opponent(self.opponent_name, "0123456789abcdef" * 2, standing, label="Ben")

    def open_at(self, view):
        opening = Opening(self.header, self.seat, "", opponent=self.opponent)
        self.presenter.start(opening, view, self.header.id, self.level)

    def _step(self, match):
        self.match = match
        self.views.append(self.view)
        self.presenter.show(self.view)

    def play_on(self):
        while not self.match.over:
            match, round = self.match, self.match.round
            if round.phase is Phase.OVER:
                self.deal = shuffled(self.random)
                for step in open_round(match, self.deal):
                    self._step(step)
            elif round.phase is Phase.DRAW:
                self._step(match.draw(self.deal.stock[len(round.turns)]))
            elif round.mover == self.seat:
                return self.presenter.ask(self.view)
            else:
                theirs = view_of(match, round.mover, self.deal.hands[round.mover])
                self._step(match.choose(self.bot(theirs)))
        log = Log(self.header, self.match, (), b"", 0, ())
        wishes = Wishes(theirs=bool(self.level))
        self.presenter.finish(Ending(log, "", self.seat, self.opponent, self.level, wishes))

    # What the presenter calls.

    def kept(self):
        return self.matches

    def practise(self, name, rules, level):
        self.calls.append(("practise", name, rules, level))
        self.begin(name, rules, level=level)

    def host(self, name, rules):
        self.calls.append(("host", name, rules))
        self.presenter.invite(LINK, "an-invite")

    def read_invite(self, text):
        if isinstance(self.claim, Exception):
            raise self.claim
        return self.claim

    def join(self, name, text):
        self.calls.append(("join", name, text))

    def resume(self, id):
        self.calls.append(("resume", id))
        if id != "an-invite":
            self.open_at(self.view)
            self.play_on()

    def accept(self, accepted):
        self.calls.append(("accept", accepted))

    def choose(self, choice):
        self.choices.append(choice)
        self._step(self.match.choose(choice))
        self.play_on()

    def chat(self, text, phrase):
        self.presenter.chat(Said(self.seat, text, phrase))

    def rematch(self):
        self.calls.append(("rematch",))

    def leave(self):
        pass

    def evidence(self):
        return "match.koikoi", b"a log"


def seated_until(wanted, seed=1, rules=STANDARD, **seating):
    """A desk at the first of Aki's turns whose view is `wanted`."""
    desk = SimulatedDesk(seed)
    desk.do(lambda: desk.begin("Aki", rules, **seating))
    desk.skip_to(wanted)
    return desk
