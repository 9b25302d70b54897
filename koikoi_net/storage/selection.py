"""Picking out some of a home's matches."""

from collections.abc import Iterable
from typing import NamedTuple

from koikoi_net.game.rules import Rules
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.history import level_of
from koikoi_net.storage.match_index import IndexedMatch, rules_key
from koikoi_net.storage.names import folded


class Selection(NamedTuple):
    against: str | None = None  # a bot's level, a name in a log, or our own name for a friend
    rules: Rules | None = None  # of any number of rounds
    since: float = float("-inf")  # when a match began, with both ends included
    until: float = float("inf")

    def among(self, matches: Iterable[IndexedMatch], friends: list[Friend]) -> list[IndexedMatch]:
        found = [match for match in matches if self.since <= match.summary.started <= self.until]
        if self.rules:
            wanted = rules_key(self.rules)
            found = [match for match in found if match.summary.rules == wanted]
        if self.against is not None:
            found = _against(found, self.against, friends)
        return found


def keys_named(typed: str, friends: list[Friend]) -> set[str]:
    """The fingerprints of the friends whom we call this."""
    name = folded(typed)
    return {key for friend in friends if folded(friend.name) == name for key in friend.fingerprints}


def _against(matches: list[IndexedMatch], typed: str, friends: list[Friend]) -> list[IndexedMatch]:
    """A friend is their keys, so nobody adds to a friend's record by taking their name."""
    name, keys = folded(typed), keys_named(typed, friends)

    def fits(match: IndexedMatch, seat: int) -> bool:
        if folded(level_of(match, friends) or "") == name != "":
            return True
        if keys:
            return match.summary.fingerprints[seat] in keys
        return folded(match.summary.names[seat]) == name

    return [
        match for match in matches if match.opponent is not None and fits(match, match.opponent)
    ]


def known_names(matches: Iterable[IndexedMatch], friends: list[Friend]) -> set[str]:
    """All that a player may mean by a name: those in the logs, and their own for their friends."""
    in_logs = {name for match in matches for name in match.summary.names}
    return in_logs | {friend.name for friend in friends}
