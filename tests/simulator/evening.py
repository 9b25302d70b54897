"""Two players' evening of faults, the calm after it, and what must be true throughout."""

from functools import cache

from koikoi_net.crypto.identity import Identity
from koikoi_net.errors import KoiKoiError
from koikoi_net.game.choices import Resign
from koikoi_net.game.view import View
from koikoi_net.link import errors, news
from koikoi_net.link.effects import Ask, Over, Show
from koikoi_net.link.inputs import Answer, Leave, Say, Wish
from koikoi_net.link.plans import Appointment, Hosting, Joining, Resuming
from koikoi_net.protocol.codec import unpack
from koikoi_net.protocol.header import Header
from tests.simulator.stand_ins import Crash, Disk, DiskFull
from tests.simulator.world import Process, World
from tests.support.matches import ONE_ROUND

RULES = ONE_ROUND.changed({"lucky_hands": "off"})
OTHER_RULES = RULES.changed({"must_match": True})
MISHAPS = ["cut", "cut", "silence", "kill", "quit", "quit", "chat", "back up", "restore", "lose"]
identity = cache(lambda number: Identity(bytes([number]) * 32))


class Player:
    """What somebody types and is shown. It checks each thing that their process sends or says."""

    def __init__(self, evening, name, key):
        self.evening, self.world, self.random = evening, evening.world, evening.world.random
        self.name, self.key, self.disk = name, key, Disk(key, self._hazard)
        self.other = self.process = self.backup = self.over = None
        self.on_screen, self.endings, self.is_leaving = None, [], False
        self.told_aside, self._had = set(), set()

    @property
    def is_running(self):
        return bool(self.process and self.process.is_running)

    def note(self, *what):
        if self.world.tell:
            self.world.tell(f"{self.world.now:8.2f} {self.name}", *(str(w)[:110] for w in what))

    def unfinished(self):
        return [h.id for h in self.disk.held_with() if not (h.finished or h.set_aside)]

    def run(self, plan, **options):
        self.note("runs", plan, options)
        self.process, self._had = Process(self, plan, **options), set(self.disk.logs)
        self.on_screen, self.over, self.is_leaving = None, None, False

    def by_name(self, rules=RULES):
        return Appointment(self.other.key.public, self.disk.friend.hex(), rules, rules != RULES)

    def later(self, seconds, event):
        self.world.after(seconds, self.process.tell, event)

    def leave(self, process=None):
        if self.is_running and process in (None, self.process):
            self.note("leaves")
            self.is_leaving = True
            self.process.tell(Leave())

    def crash(self):
        if self.is_running:
            self.note("is killed")
            self.process.stop(silently=self.random.random() < 0.3)
            self.evening.stopped(self)

    def _hazard(self, before):
        if (chance := self.random.random()) < self.evening.hazard:
            raise DiskFull if before and chance < self.evening.hazard / 4 else Crash

    def sends(self, message):
        self.note("  sends", message)
        disk = self.disk
        log = disk.logs.get(disk.open, ())
        match message:
            case ["entry", seq, frame]:
                assert log[seq : seq + 1] == (frame,), "an entry was sent before it was stored"
                first = self.evening.signed.setdefault((disk.open, seq), frame)
                assert first == frame, "a seat signed two histories"
                _, seat, kind, _ = unpack(frame[64:])
                if (kept := disk.secrets.get(disk.open)) and (seat, kind) == (kept.seat, "key"):
                    assert kept.seed_entry >= seq or self.evening.was_restored, (
                        "a key was sent before its seed was stored"
                    )
            case ["header", encoded]:
                assert Header.decode(encoded).id in disk.secrets, "a header was sent unstored"
            case ["state", match, count, _]:
                assert len(disk.logs[match[:8].hex()]) == count, "a state was sent unstored"
            case ["done", _]:
                assert disk.is_finished(disk.open), "an end was acknowledged before it was stored"
            case ["secret", _]:
                assert disk.friend is None, "a half was given before the old secret had gone"
        self.evening.on_send()

    def sees(self, effect):
        self.note("sees", effect)
        rough, random = self.world.is_rough, self.random
        match effect:
            case Ask(news.Offer()):
                self.later(random.random() / 2, Answer(effect, not rough or random.random() < 0.9))
            case Ask(view):
                choice = Resign() if isinstance(view, View) else random.choice(view.legal)
                self.later(random.random() / 2, Answer(effect, choice))
            case Show(news.Start(opening)):
                self.on_screen = opening.header.id
                self.told_aside.discard(self.on_screen)
            case Show(news.Ending() as ending):
                self._see_ending(ending)
            case Show(news.Wishes(possible=False)):
                self._check_friend_has_gone()
            case Show(news.Notice(news.Remark.SET_ASIDE, {"id": id})):
                (match,) = [match for match in self.disk.logs if match.startswith(id)]
                assert match not in self.told_aside, "a lost match was mentioned twice"
                self.told_aside.add(match)
            case Over():
                self._see_over(effect)

    def _see_ending(self, ending):
        match, random = ending.log.header.id, self.random
        self.endings.append(match)
        assert self.disk.is_finished(match), "a match was called finished, and is not"
        assert ending.acknowledged == (match not in self.disk.secrets), "an untrue ending"
        if self.world.is_rough and random.random() < 0.6:
            self.later(random.random() / 2, Wish())
        if self.world.is_rough and random.random() < 0.25:
            self.world.after(random.random() / 2, self.evening.mishap, self, "kill")
        elif not self.evening.is_scripted:
            stays = self.world.is_rough and random.random() < 0.6
            self.world.after(random.random() * (40 if stays else 1), self.leave, self.process)

    def _check_friend_has_gone(self):
        end, when = self.process.last_met or (None, 0)
        friend = self.other
        if end and friend.is_running and end.far.process is friend.process:
            is_free = not (friend.disk.secrets or friend.is_leaving or end.far.has_said_leave)
            plan = friend.process.plan
            if is_free and isinstance(plan, Appointment) and self.world.now < when + 30:
                assert plan.rules != RULES or self.evening.rules_vary, (
                    "a friend who is waiting was said to have left"
                )

    def _see_over(self, over):
        self.over, error = over, over.error
        assert isinstance(error, KoiKoiError | None), f"a fault of its own: {error!r}"
        assert not isinstance(error, errors.Diverged), "the logs have diverged"
        assert not isinstance(error, errors.StaleCopy) or self.evening.was_restored
        if isinstance(self.process.plan, Appointment) and not self.on_screen:
            is_refused = type(error) is errors.Refused
            assert not is_refused, f"a friend who came to play was sent away: {error!r}"
        made = set(self.unfinished()) - self._had
        if not isinstance(error, DiskFull):
            assert made <= {over.unfinished}, "a match is held that nobody mentioned"
            assert over.unfinished in (None, *self.disk.secrets), "a match is mentioned, not held"
        self.evening.stopped(self)


class Evening:
    def __init__(self, seed, tell=None):
        self.world = world = World(seed, tell)
        keys = world.random.sample(range(1, 5), 2)
        self.players = [Player(self, n, identity(k)) for n, k in zip("AB", keys, strict=True)]
        self.players[0].other, self.players[1].other = reversed(self.players)
        self.signed = {}  # every entry that has been sent, by match and number
        self.hazard = 0.0  # the chance of a fault at each write
        self.was_restored = self.rules_vary = self.is_scripted = False
        self.on_send = lambda: None
        self._code = "0"

    def befriend(self):
        for player in self.players:
            player.disk.friend = bytes(32)

    def invite(self, **options):
        self._code += "0"
        self.players[0].run(Hosting(self._code, RULES), **options)
        self.players[1].run(Joining(self._code), **options)

    # The rough part.

    def be_rough(self):
        world, random = self.world, self.world.random
        world.is_rough, self.hazard = True, random.choice([0, 0.005, 0.03])
        self.rules_vary = random.random() < 0.2
        if random.random() < 0.6:
            self.befriend()
        length = random.uniform(3, 14)
        for what in random.choices(MISHAPS, k=random.randrange(9)):
            world.after(random.uniform(0, length), self.mishap, random.choice(self.players), what)
        for player in self.players:
            self.stopped(player)
        world.run(length)
        world.is_rough, self.hazard = False, 0

    def stopped(self, player):
        if self.world.is_rough:
            self.world.after(self.world.random.choice([0.1, 0.1, 2]), self._come_back, player)

    def _come_back(self, player):
        if player.is_running or not self.world.is_rough:
            return
        random, held = self.world.random, player.disk.held_with()
        plan = Hosting(self._code, RULES) if player is self.players[0] else Joining(self._code)
        if held and random.random() < (0.3 if player.disk.friend else 0.8):
            plan = Resuming(held[0].id if random.random() < 0.8 else random.choice(held).id)
        elif player.disk.friend and random.random() < 0.9:
            plan = player.by_name(random.choice([RULES, OTHER_RULES][: 1 + self.rules_vary]))
        options = {"timeout": random.choice([None, 60]), "matches": random.choice([None, None, 2])}
        player.run(plan, **options)

    def mishap(self, player, what):
        if not self.world.is_rough:
            return
        player.note("mishap:", what)
        match what:
            case "cut" | "silence":
                self.world.break_links(silently=what == "silence")
            case "kill":
                player.crash()
            case "quit":
                player.leave()
            case "chat" if player.is_running:
                player.process.tell(Say("hello"))
            case "back up":
                self.world.after(2 * self.world.random.random(), self.mishap, player, "restore")
                player.backup = player.disk.copy()
            case "restore" if player.backup:
                player.crash()
                self._restore(player)
            case "lose":
                player.crash()
                for match in player.unfinished()[:1]:
                    del player.disk.secrets[match]  # as `koikoi discard` does

    def _restore(self, player):
        """What only the lost disk held may be signed again, which nobody can prevent."""
        player.disk.restore(player.backup)
        player.told_aside.clear()
        self.was_restored = True
        self.signed = {
            (match, seq): frame
            for (match, seq), frame in self.signed.items()
            if any(frame in each.disk.logs.get(match, ()) for each in self.players)
        }

    # The calm.

    def wait_for_both(self, seconds):
        return self.world.run(seconds, lambda: not any(p.is_running for p in self.players))

    def calm_down(self):
        players = self.players
        match = players[0].on_screen
        if match and all(p.is_running and not p.is_leaving for p in players):
            is_under_way = all(p.on_screen == match and match not in p.endings for p in players)
            if is_under_way:
                self.world.run(150, lambda: all(match in p.endings or p.over for p in players))
                assert any(p.over for p in players) or all(match in p.endings for p in players), (
                    "a match that both are playing does not end"
                )
        for player in players:
            player.leave()
        assert self.wait_for_both(30), "a player cannot leave"
        while self._go_on_with_one():
            pass
        self._meet_again()

    def _are_friends(self):
        ours, theirs = (player.disk.friend for player in self.players)
        assert self.was_restored or None in (ours, theirs) or ours == theirs, "two secrets"
        return ours is not None and ours == theirs

    def _go_on_with_one(self):
        """The latest match that both hold, and that one of them has yet to finish."""
        ours, theirs = (player.disk for player in self.players)
        owed = [
            held.id
            for held in ours.held_with()
            if held.id in theirs.secrets and not (held.finished and theirs.is_finished(held.id))
        ]
        if not owed:
            return False
        for player in self.players:
            may_play = self._are_friends() and player.unfinished()[:1] == owed[:1]
            by_name = may_play and self.world.random.random() < 0.5
            player.run(player.by_name() if by_name else Resuming(owed[0]), timeout=100)
        assert self.wait_for_both(500), "two who resume never end"
        if any(isinstance(player.over.error, errors.StaleCopy) for player in self.players):
            ours.secrets.pop(owed[0], None)
        else:
            assert ours.is_finished(owed[0]), "two who resume do not finish"
            assert ours.logs[owed[0]] == theirs.logs[owed[0]], "two who resume do not agree"
        return True

    def _meet_again(self):
        by_name = self._are_friends() and self.world.random.random() < 0.7
        if by_name:
            for player in self.players:
                player.run(player.by_name(), timeout=100)
        else:
            self.invite(timeout=100)
        before = [len(player.endings) for player in self.players]
        assert self.wait_for_both(200), "a new match does not end"
        for player, count in zip(self.players, before, strict=True):
            assert (player.over, len(player.endings)) == ((None, None), count + 1), player.over
            assert not any(held.finished for held in player.disk.held_with()), (
                "a finished match's secrets outlive a later meeting"
            )
            assert not (by_name and player.unfinished()), "a lost match is still offered"
        assert self._are_friends(), "a finished match leaves no friends' secret"


def run_seed(seed, tell=None):
    evening = Evening(seed, tell)
    try:
        evening.be_rough()
        evening.calm_down()
    except Exception as error:
        if tell:
            raise
        how = f"python -m tests.simulator {seed}"
        raise AssertionError(f"seed {seed}: {error!r} (repeat it with: {how})") from error
    return evening
