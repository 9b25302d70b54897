"""What the commands that list matches share."""

from contextlib import ExitStack
from functools import cache

from koikoi_net.cli.output import progress_bar, reported
from koikoi_net.errors import Exit
from koikoi_net.language import _, pgettext
from koikoi_net.storage.errors import DamagedHome
from koikoi_net.storage.friend_file import Friend, read_friends
from koikoi_net.storage.history import names_shown
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import IndexedMatch, indexed_matches


def listed_matches(home: Home) -> tuple[list[IndexedMatch], list[Exit]]:
    """A damaged log is reported, and gives an exit code."""
    damage: list[DamagedHome] = []
    with ExitStack() as stack:
        # Mostly no log is new, and a bar would only flicker.
        bar = cache(lambda: stack.enter_context(progress_bar(_("Reading your matches"))))
        matches = indexed_matches(home, damage.append, lambda done, total: bar()(done, total))
    return matches, [reported(error) for error in damage]


def listed_friends(home: Home) -> tuple[list[Friend], list[Exit]]:
    """Matches can be listed without them."""
    try:
        return read_friends(home), []
    except DamagedHome as error:
        return [], [reported(error)]


def described(match: IndexedMatch, practice: bool, friends: list[Friend]) -> str:
    """An unfinished match, in a few words."""
    summary = match.summary
    if practice:
        text = _("practice, in round {round} of {rounds}")
    else:
        text = _("against {name}, in round {round} of {rounds}")
    seat, rounds = 1 if match.opponent is None else match.opponent, summary.rounds_agreed
    name = names_shown(match, friends)[seat]
    return text.format(name=name, round=min(summary.rounds + 1, rounds), rounds=rounds)


def versus(host: str, guest: str) -> str:
    return _("{host} v {guest}").format(host=host, guest=guest)


def score(host: int, guest: int) -> str:
    return pgettext("score", "{host} to {guest}").format(host=host, guest=guest)


def result(names: tuple[str, str], winner: int | None, resigned: int | None) -> str:
    if winner is None:
        return _("a tie")
    if names[0] == names[1]:
        names = pgettext("seat", "host"), pgettext("seat", "guest")
    # Translators: in a table, so keep it short.
    text = _("{winner} won") if resigned is None else _("{winner} won, {loser} resigned")
    return text.format(winner=names[winner], loser=names[1 - winner])
