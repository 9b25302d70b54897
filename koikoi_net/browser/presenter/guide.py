"""The help beside the table, for one set of rules."""

from koikoi_net.game.cards import DECK
from koikoi_net.game.match import Match
from koikoi_net.game.rules import Rules
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.setting import setting
from koikoi_net.wording.cards import motif, with_kind
from koikoi_net.wording.manual import all_rules, month_title
from koikoi_net.wording.match import Names


def guide(match: Match, names: Names) -> Json:
    """The viewer's setting, with each card's name for a long press and every rule."""
    made = setting(match, names)
    for card, shown in zip(DECK, made["cards"], strict=True):
        shown |= {"flower": month_title(card), "motif": with_kind(motif(card), card)}
    return made | {"all_rules": all_rules(match.rules)}


def guide_to(rules: Rules) -> Json:
    """Before there is a match."""
    return guide(Match.begin(rules, 0), ("", ""))
