"""What `koikoi` alone adds for someone who has played: their matches and their friends."""

from collections.abc import Callable
from contextlib import suppress

from koikoi_net.cli.listing import described
from koikoi_net.cli.output import for_shell
from koikoi_net.errors import KoiKoiError
from koikoi_net.language import _
from koikoi_net.storage.friend_file import Friend, read_friends
from koikoi_net.storage.history import is_practice
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import waiting_matches
from koikoi_net.storage.names import folded
from koikoi_net.terminal.lines import columns, say, say_all

# Of each kind, so that it all fits one screen.
_MOST_ROWS = 4

Rows = list[list[str]]


def welcome_back(home: Home) -> None:
    _section(home, _("Waiting to be finished:"), _waiting, "koikoi matches")
    _section(home, _("Play again, with no invite:"), _playable, "koikoi friends")


def _section(home: Home, title: str, find: Callable[[Home], Rows], lists_all: str) -> None:
    try:
        rows = find(home)
    except (KoiKoiError, OSError):
        return  # the command that needs the file says what is wrong with it
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS:] = [[lists_all, _("lists them all")]]
    if rows:
        say("", title)
        say_all(columns(rows))


def _waiting(home: Home) -> Rows:
    if not any(home.matches_folder.glob("*.secrets")):
        return []
    friends = []
    with suppress(KoiKoiError):
        friends = _friends(home)
    # A friend's match comes before any practice.
    waiting = [(match, is_practice(match, friends)) for match in waiting_matches(home)]
    return [
        [f"koikoi resume {match.id[:8]}", described(match, practice, friends)]
        for match, practice in sorted(waiting, key=lambda pair: pair[1])
    ]


def _playable(home: Home) -> Rows:
    if not (friends := _friends(home)):
        return []
    # A key that has only borrowed its name is not offered under it.
    playable = [friend for friend in friends if friend.secrets and friend.name in friend.aliases]
    names = [folded(friend.name) for friend in playable]
    rows = []
    for friend, name in zip(playable, names, strict=True):
        is_typable = name and names.count(name) == 1 and not friend.name.startswith("-")
        typed = for_shell(friend.name) if is_typable else friend.fingerprint[:8]
        rows.append([f"koikoi play {typed}", "" if is_typable else friend.name])
    return rows[::-1]


def _friends(home: Home) -> list[Friend]:
    """A home of the first release has nobody to play by name, and its logs are slow to read."""
    if not home.friends_path.exists():
        return []
    return read_friends(home)
