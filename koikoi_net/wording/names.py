"""What the two players of a log or a record are called."""

from koikoi_net.game.records import Record
from koikoi_net.language import _
from koikoi_net.protocol.header import Header


def names_in(match: Header | Record) -> tuple[str, str]:
    """By seat. A log's are told apart if they are the same."""
    if isinstance(match, Record):
        return match.players or (_("Player 1"), _("Player 2"))
    host, guest = (player.name for player in match.players)
    if host != guest:
        return host, guest
    return _("{name} (host)").format(name=host), _("{name} (guest)").format(name=guest)
