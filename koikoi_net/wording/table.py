"""What a table says during play, in a terminal or a browser. Its cards show their own months."""

from collections.abc import Mapping
from typing import NamedTuple

from koikoi_net.game.cards import CHAFF, PICTURED, Card, Cards, month
from koikoi_net.game.round import Phase, Turn
from koikoi_net.game.view import View
from koikoi_net.language import _, pgettext
from koikoi_net.text import joined, with_commas
from koikoi_net.wording.cards import motif
from koikoi_net.wording.match import Names
from koikoi_net.wording.score import effect
from koikoi_net.wording.yaku import yaku_list


class CardSentence(NamedTuple):
    """`str` gives it whole. A table that colours the cards fills in the template itself."""

    template: str
    card: Card  # named with its month
    matches: Mapping[str, Card] = {}  # by field; they are of that month, so their motifs will do
    words: Mapping[str, str] = {}  # the other fields

    def __str__(self) -> str:
        return self.naming(f"{month(self.card)} {motif(self.card)}")

    def naming(self, named: str) -> str:
        """With this for its card."""
        motifs = {field: motif(card) for field, card in self.matches.items()}
        return self.template.format(card=named, **motifs, **self.words)


class Confirmation(NamedTuple):
    title: str
    words: str
    no: str
    yes: str


def preview(card: Card, matches: Cards) -> CardSentence:
    """What playing this card would do."""
    # Translators: 66 cells. {own} is in the hand or was just drawn. The others are on the table.
    if not matches:
        said = _("Month {month}: nothing matches, so your {own} joins the table.")
    elif len(matches) == 1:
        said = _("Month {month}: your {own} takes the table's {match}.")
    elif len(matches) == 3:
        said = _("Month {month}: your {own} takes all three on the table.")
    elif CHAFF.difference(PICTURED).issuperset(matches):
        said = _("Month {month}: your {own} takes either {match} on the table.")
    else:
        said = _("Month {month}: your {own} takes the {match} or the {other}.")
    cards = dict(zip(("own", "match", "other"), (card, *matches), strict=False))
    return CardSentence(said, card, cards, {"month": str(month(card))})


def take_question(card: Card, match: Card) -> CardSentence:
    return CardSentence(_("{card} matches two cards. Take the {match}?"), card, {"match": match})


def story(turn: Turn, drawn: Card | None, names: Names, you: int | None) -> list[CardSentence]:
    """The card from the hand, then the card from the stock. `drawn` has yet to take one of two."""
    # Translators: the lines of a turn have 54 cells. A card is like "8 moon", what it took "geese".
    if turn.seat == you:
        took, missed = _("You played {card}, took {taken}"), _("You played {card}, no match")
    else:
        took, missed = _("{name} played {card}, took {taken}"), _("{name} played {card}, no match")
    played = took if turn.play_captures else missed
    lines = [_laying(played, turn.play, turn.play_captures, names[turn.seat])]
    if turn.draw is not None:
        if turn.draw == drawn:
            drew = _("then drew {card}, which matches two")
        elif turn.draw_captures:
            drew = _("then drew {card}, took {taken}")
        else:
            drew = _("then drew {card}, no match")
        lines.append(_laying(drew, turn.draw, turn.draw_captures))
    return lines


def _laying(template: str, card: Card, captures: Cards, name: str = "") -> CardSentence:
    if len(captures) == 1:
        return CardSentence(template, card, {"taken": captures[0]}, {"name": name})
    # Translators: what a card took, when it took the three other cards of its month.
    return CardSentence(template, card, {}, {"name": name, "taken": _("all three")})


def waiting(view: View, opponent: str) -> str:
    """Why nothing is happening, on a link that works. Nothing, if the move is ours."""
    if view.match.over:
        return _("Checking the last deal...")
    if view.round.phase in (Phase.OVER, Phase.CLAIM):
        return _("Shuffling together, and checking each other's shuffle...")
    if view.round.mover == view.seat:
        return ""
    if view.round.phase is Phase.DECIDE:
        return _("{name} is choosing between a stop and koi-koi...").format(name=opponent)
    return _("Waiting for {name}...").format(name=opponent)


def holdings(view: View) -> str:
    """The yaku that a stop would score, and what multiplies them."""
    payment = view.round.payment(view.seat)
    held = with_commas([yaku_list(payment.yaku), *map(effect, payment.bonuses)])
    return _("You have {yaku}").format(yaku=held)


def resignation(*, held: bool) -> Confirmation:
    """`held` is for a player whose turn it is not."""
    words = joined(
        _("You lose the match, whatever the score, and it cannot be resumed."),
        _("This takes effect when your turn comes.") if held else "",
    )
    return Confirmation(
        _("Resign the match?"), words, _("Keep playing"), pgettext("answer", "Resign")
    )


def result_title(winner: int | None, you: int, names: Names) -> str:
    """The heading of the end screen."""
    if winner is None:
        return _("The match is a tie")
    if winner == you:
        return _("You win the match")
    return _("{name} wins the match").format(name=names[winner])
