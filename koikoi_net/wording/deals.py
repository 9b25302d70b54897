"""Each deal of a log, from its commitments to its cards."""

from koikoi_net.game.cards import Cards, codes
from koikoi_net.game.deal import Deal
from koikoi_net.game.events import Misdealt, Resigned, RoundEnded
from koikoi_net.language import _
from koikoi_net.protocol.verdict import Log, LoggedDeal
from koikoi_net.text import cells_of
from koikoi_net.wording.match import Names, narrate
from koikoi_net.wording.names import names_in


def how_dealing_works() -> str:
    return _(
        "Before each deal, both players publish a commitment: the hash of a secret seed that "
        "fixes their shuffle. When the round ends they open the seeds. Each seed must match its "
        "commitment, and the two shuffles together must give the cards that were played."
    )


def explain_deals(log: Log) -> list[str]:
    lines = [how_dealing_works()]
    for deal in log.deals:
        lines += ["", *_explain_deal(deal, names_in(log.header))]
    return lines


def _explain_deal(deal: LoggedDeal, names: Names) -> list[str]:
    title = _("Deal {number} (round {round})") if deal.steps else _("Deal {number}")
    lines = [title.format(number=deal.number + 1, round=deal.steps and deal.steps[0].number)]
    for seat, commitment in enumerate(deal.commitments):
        seed = deal.seeds[seat].hex() if seat < len(deal.seeds) else _("not opened")
        lines += [
            f"  {names[seat]}",
            "    " + _("commitment {hex}").format(hex=commitment.hex()),
            # Translators: the spaces line this up with the commitment above it.
            "    " + _("seed       {hex}").format(hex=seed),
        ]
    if deal.opened:
        lines.append("  " + _("Both seeds match their commitments, and give:"))
        lines += [f"    {line}" for line in _cards(deal.opened, names)]
    for match in deal.steps[-1:]:
        endings = [e for e in match.events if isinstance(e, Misdealt | RoundEnded | Resigned)]
        lines += [f"  {narrate(event, names)}" for event in endings]
    return lines


def _cards(deal: Deal, names: Names) -> list[str]:
    def spaced(cards: Cards) -> str:
        return " ".join(codes(cards))

    half, hand, stock = len(deal.stock) // 2, _("{name}'s hand: {cards}"), _("stock: {cards}")
    return [
        *(hand.format(name=names[s], cards=spaced(cards)) for s, cards in enumerate(deal.hands)),
        _("table: {cards}").format(cards=spaced(deal.table)),
        stock.format(cards=spaced(deal.stock[:half])),
        " " * cells_of(stock.format(cards="")) + spaced(deal.stock[half:]),
    ]
