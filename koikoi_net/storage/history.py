"""The matches that this home has played against a key, and who is ahead."""

from collections import defaultdict
from collections.abc import Iterable

from koikoi_net.bots.names import practice_level
from koikoi_net.game.rules import Rules
from koikoi_net.link.people import Tally
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.friends import name_for
from koikoi_net.storage.match_index import IndexedMatch


def against(matches: Iterable[IndexedMatch], friend: Friend) -> list[IndexedMatch]:
    """Under any of the friend's keys."""
    keys = friend.fingerprints
    return [
        match
        for match in matches
        if match.opponent is not None and match.summary.fingerprints[match.opponent] in keys
    ]


def tally(matches: Iterable[IndexedMatch]) -> Tally:
    finished = [match for match in matches if match.summary.finished]
    tied = sum(match.summary.winner is None for match in finished)
    lost = sum(match.summary.winner == match.opponent for match in finished)
    last = max((match.summary.started for match in finished), default=None)
    return Tally(len(finished) - lost - tied, lost, tied, last)


def records_against(
    everyone: list[Friend], matches: list[IndexedMatch]
) -> list[tuple[Friend, Tally]]:
    """The last played comes first."""
    by_key = defaultdict(list)
    for match in matches:
        if match.opponent is not None:
            by_key[match.summary.fingerprints[match.opponent]].append(match)
    records = [
        (friend, tally(match for key in friend.fingerprints for match in by_key[key]))
        for friend in everyone
    ]
    return sorted(records, key=lambda pair: -(pair[1].last or 0))


def last_rules(matches: Iterable[IndexedMatch]) -> Rules | None:
    """Those of the latest finished match. By the host's clock, so that both homes agree."""
    finished = [match for match in matches if match.summary.finished]
    latest = max(finished, key=lambda match: match.summary.started, default=None)
    return latest.seats[0].progress()[0].header.rules if latest else None


def is_practice(match: IndexedMatch, friends: Iterable[Friend]) -> bool:
    """A log does not say. But a person who takes a bot's name is remembered, and a bot is not."""
    return match.is_against_a_bot_name and not any(
        match.summary.fingerprints[1] in friend.fingerprints for friend in friends
    )


def level_of(match: IndexedMatch, friends: Iterable[Friend]) -> str | None:
    """The bot's, if it is a practice."""
    return practice_level(match.summary.names) if is_practice(match, friends) else None


def names_shown(match: IndexedMatch, friends: list[Friend]) -> tuple[str, str]:
    """By seat, with our own name for a friend."""
    host, guest = (
        name_for(friends, key, name) if seat == match.opponent else name
        for seat, key, name in zip(
            (0, 1), match.summary.fingerprints, match.summary.names, strict=True
        )
    )
    return host, guest
