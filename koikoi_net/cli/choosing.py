"""Asking which of several things was meant."""

from collections.abc import Iterable
from contextlib import suppress

from koikoi_net.bots.levels import LEVELS
from koikoi_net.crypto.identity import grouped
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import IndexedMatch
from koikoi_net.storage.names import folded, names_meant
from koikoi_net.storage.selection import Selection, known_names
from koikoi_net.terminal.lines import columns, in_terminal, say, say_all
from koikoi_net.text import narrowed, quoted, with_commas


def chosen_row(rows: list[list[str]], *, first_by_default: bool = False) -> int:
    """Numbers the rows, and gives the index of the one whose number is typed."""
    indexes = {str(index + 1): index for index in range(len(rows))}
    say_all(columns([[f"{number}.", *rows[index]] for number, index in indexes.items()]))
    question = _("Which one? (1-{last})")
    if first_by_default:
        question, indexes[""] = _("Which one? (1-{last}, or Enter for 1)"), 0
    while True:
        with suppress(KeyError, UnicodeDecodeError):
            return indexes[narrowed(input(question.format(last=len(rows)) + " ")).strip()]
        say(_("Please type one of the numbers."))


def friends_in(home: Home, *, ask: bool) -> Friends:
    """With nobody to ask, a name that fits several is an error."""

    def choose(typed: str, found: list[Friend]) -> Friend:
        return found[_which(typed, [[each.name, grouped(each.fingerprint)] for each in found])]

    return Friends(home, choose if ask and in_terminal() else None)


def name_meant(typed: str, names: Iterable[str], *, ask: bool) -> str:
    """What was typed, if it fits none of them."""
    meant = names_meant(typed, names)
    if len(meant) < 2:
        return meant[0] if meant else typed
    if not (ask and in_terminal()):
        message = _("{name} fits more than one name: {names}")
        message = message.format(name=quoted(typed), names=with_commas(meant))
        raise Failure(message, _("give one of them as it is written"), Exit.USAGE)
    return meant[_which(typed, [[name] for name in meant])]


def with_name_meant(
    selection: Selection, matches: list[IndexedMatch], friends: list[Friend], *, ask: bool
) -> Selection:
    if selection.against is None or folded(selection.against) in LEVELS:
        return selection
    names = known_names(matches, friends)
    return selection._replace(against=name_meant(selection.against, names, ask=ask))


def _which(typed: str, rows: list[list[str]]) -> int:
    say(_("{name} could be any of these:").format(name=quoted(typed)))
    return chosen_row(rows)
