"""What the two players of a log or a record are called."""

from koikoi_net.game.records import Record
from koikoi_net.language import _
from koikoi_net.link.people import Opponent, Standing
from koikoi_net.protocol.header import Header


def names_in(match: Header | Record) -> tuple[str, str]:
    """By seat. A log's are told apart if they are the same."""
    if isinstance(match, Record):
        return match.players or (_("Player 1"), _("Player 2"))
    return _told_apart(*(player.name for player in match.players))


def names_at_table(header: Header, seat: int, opponent: Opponent | None) -> tuple[str, str]:
    """As the player in `seat` sees them: a friend is called what that player calls them."""
    names = [player.name for player in header.players]
    if opponent:
        names[1 - seat] = called(opponent)
    return _told_apart(*names)


def called(opponent: Opponent) -> str:
    """The label of a doubtful key is the name of the friend whom it may be posing as."""
    return (opponent.standing is Standing.KNOWN and opponent.label) or opponent.name


def _told_apart(host: str, guest: str) -> tuple[str, str]:
    if host != guest:
        return host, guest
    return _("{name} (host)").format(name=host), _("{name} (guest)").format(name=guest)
