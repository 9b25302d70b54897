"""The matches that this home has finished against others, and what their reviews say."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from koikoi_net.bots.review import Review, review
from koikoi_net.coaching.mistakes import Costs, costs_of
from koikoi_net.coaching.stats import Played, Stats, stats_of
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.history import level_of
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import IndexedMatch
from koikoi_net.storage.matches import StoredMatch, fullest
from koikoi_net.storage.reviews import keep_review, kept_costs


class OwnMatch(NamedTuple):
    stored: StoredMatch
    head: str
    played: Played


class Career:
    """A match against oneself has no side to take, so it is left out, as are unfinished ones."""

    def __init__(self, home: Home, matches: Iterable[IndexedMatch], friends: list[Friend]) -> None:
        """`matches` has the last played first."""
        self.home = home
        self.matches: list[OwnMatch] = []  # the newest first
        self.against_oneself = 0
        self.unsound: list[Path] = []  # logs that are damaged, or stop short for good
        for match in matches:
            if match.summary.counts and match.opponent is None:
                self.against_oneself += 1
            elif match.summary.counts:
                self.matches.append(_own(match, friends))
            elif match.summary.finished or not (match.resumable or match.seats[0].discarded):
                self.unsound.append(fullest(match.seats).log_path)
        self.matches.sort(key=lambda match: -match.played.started)
        self._costs = {it.stored: kept_costs(home, it.head, it.stored.seat) for it in self.matches}

    def costs(self, match: OwnMatch) -> Costs | None:
        return self._costs[match.stored]

    def unreviewed(self) -> list[OwnMatch]:
        """The newest first."""
        return [match for match in self.matches if self.costs(match) is None]

    def keep(self, match: OwnMatch, found: Review) -> None:
        keep_review(self.home, match.head, found)
        self._costs[match.stored] = costs_of(found, match.stored.seat)

    def stats(self) -> Stats:
        return stats_of([it.played._replace(costs=self.costs(it)) for it in reversed(self.matches)])


def review_stored(stored: StoredMatch) -> Review:
    """The slow part, which any process may do."""
    return review(stored.progress()[0].record())


def _own(match: IndexedMatch, friends: list[Friend]) -> OwnMatch:
    stored, summary = match.seats[0], match.summary
    assert summary.counts
    won = None if summary.winner is None else summary.winner == stored.seat
    ours, theirs = summary.counts[stored.seat], summary.counts[1 - stored.seat]
    level = level_of(match, friends)
    return OwnMatch(
        stored, summary.head, Played(summary.started, level, won, summary.rounds, ours, theirs)
    )
