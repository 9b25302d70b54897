"""The table, the piles and the score as lines of text."""

from collections.abc import Iterable

from rich.cells import cell_len

from koikoi_net.game.cards import Card, Kind, code, kind, matching
from koikoi_net.game.choices import STOP, Choice, Play, Take
from koikoi_net.game.events import RoundEnded
from koikoi_net.game.payment import Payment
from koikoi_net.game.progress import progress
from koikoi_net.game.round import TURNS, Phase, Round
from koikoi_net.game.view import View
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.lines import TABLE_WIDTH, columns, flowing_columns, padded
from koikoi_net.text import joined, with_commas
from koikoi_net.wording.cards import kind_plural, motif, title, with_kind
from koikoi_net.wording.match import Names, narrate, standing, titles
from koikoi_net.wording.rules import multipliers
from koikoi_net.wording.score import Item, itemised, sheet_rows, slip, total_item
from koikoi_net.wording.turn import call_offer, call_risk, nearness, stop_offer
from koikoi_net.wording.yaku import yaku_list

_LABEL_WIDTH = 11
_NEAREST_YAKU = 3


def full_title(card: Card) -> str:
    """With the kind, where the motif does not give it away: `8-1 moon (bright)`."""
    return with_kind(title(card), card)


def labelled(label: str, items: Iterable[str], indent: int = 2) -> list[str]:
    """A list that runs on over as many lines as it needs, and never breaks inside an item."""
    start = " " * indent + padded(label, _LABEL_WIDTH if label else 0) + " "
    rows: list[list[str]] = [[]]
    for item in list(items) or [pgettext("no cards", "none")]:
        if rows[-1] and cell_len(start + with_commas([*rows[-1], item, ""])) > TABLE_WIDTH:
            rows[-1].append("")  # for the comma at the line's end
            rows.append([])
        rows[-1].append(item)
    leads = [start, *[" " * cell_len(start)] * (len(rows) - 1)]
    return [lead + with_commas(row).rstrip() for lead, row in zip(leads, rows, strict=True)]


def board(view: View, names: Names) -> list[str]:
    match, round = view.match, view.round
    heading = _("Round {round} of {rounds}, turn {turn} of {turns}. {score}").format(
        round=match.number,
        rounds=view.rules.rounds,
        turn=len(round.turns) + 1,
        turns=TURNS,
        score=standing(match.totals, names),
    )
    return [
        "",
        f"== {heading} ==",
        *pile_lines(round, 1 - view.seat, _("{name}'s pile:").format(name=names[1 - view.seat])),
        *pile_lines(round, view.seat, _("Your pile:")),
        *table_lines(view),
    ]


def table_lines(view: View) -> list[str]:
    return labelled(_("Table:"), map(full_title, sorted(view.table)))


def hand_lines(view: View) -> list[str]:
    return labelled(_("Hand:"), map(full_title, view.hand))


def pile_lines(round: Round, seat: int, heading: str) -> list[str]:
    held = round.piles[seat]
    if not held:
        return ["  " + joined(heading, pgettext("pile", "empty"))]
    lines = [f"  {heading}"]
    for wanted in Kind:
        if cards := sorted(card for card in held if kind(card) is wanted):
            shown = (code(c) if wanted is Kind.CHAFF else f"{code(c)} {motif(c)}" for c in cards)
            label = _("{kind} {count}:").format(kind=kind_plural(wanted), count=len(cards))
            lines += labelled(label, shown, indent=4)
    if yaku := round.yaku[seat]:
        lines += labelled(_("yaku:"), (yaku_list({id: n}) for id, n in yaku.items()), indent=4)
    if round.calls[seat]:
        lines += labelled(_("koi-koi:"), [f"x{round.calls[seat]}"], indent=4)
    if near := progress(held, round.piles[1 - seat], round.rules, round.number)[:_NEAREST_YAKU]:
        # Translators: before the yaku that a pile is nearest to.
        lines += labelled(_("toward:"), map(nearness, near), indent=4)
    return lines


def question(view: View, names: Names) -> list[str]:
    """All that a choice needs. A drawn card's follows the board that was shown for the play."""
    if view.drawn is not None:
        lines = [_("Which card does {card} take?").format(card=title(view.drawn))]
    elif view.asked is Phase.DECIDE:
        lines = [*board(view, names), *hand_lines(view), *stakes(view, names)]
    else:
        lines = [*board(view, names), _("Your hand:")]
    return [*lines, *menu(view)]


def menu(view: View) -> list[str]:
    """The legal choices, numbered from 1, with what each does."""
    rows = [[f"{number:2}.", *_described(c, view)] for number, c in enumerate(view.legal, 1)]
    playable = {choice.card for choice in view.legal if isinstance(choice, Play)}
    if playable:
        held_back = (card for card in view.hand if card not in playable)
        rows += [["", full_title(card), _("(you must capture if you can)")] for card in held_back]
    return flowing_columns(rows)


def stakes(view: View, names: Names) -> list[str]:
    """What a stop pays now, and what a call risks."""
    payment = view.round.payment(view.seat)
    return [
        _("A stop pays:"),
        *_itemised(itemised(payment, view.seat, names), payment),
        call_risk(view, names[1 - view.seat]),
        *(f"- {way}" for way in multipliers(view.rules)),
        _("Stop or koi-koi?"),
    ]


def score_lines(result: RoundEnded, names: Names) -> list[str]:
    lines = ["", narrate(result, names)]
    if items := slip(result, names):
        lines += _itemised(items, result.payment)
    return [*lines, _("Score: {score}.").format(score=standing(result.totals, names)), ""]


def score_sheet(results: Iterable[RoundEnded], names: Names) -> list[str]:
    rows = [[_("Round"), *names, _("Won with")]]
    for row in sheet_rows(results, names):
        cells = [
            f"{total} ({points:+})" if points else str(total)
            for total, points in zip(row.totals, row.points, strict=True)
        ]
        rows.append([str(row.round), *cells, row.how])
    return flowing_columns(rows)


def _itemised(items: list[Item], payment: Payment) -> list[str]:
    return columns([list(item) for item in (*items, total_item(payment))])


def _described(choice: Choice, view: View) -> list[str]:
    match choice:
        case Play(card, capture):
            taken = matching(card, view.table) if capture is None else (capture,)
            effect = _("takes {cards}") if taken else _("goes to the table")
            return [full_title(card), effect.format(cards=titles(taken))]
        case Take(card):
            return [_("take {card}").format(card=full_title(card))]
        case _ if choice == STOP:
            return [_("Stop"), stop_offer(view)]
        case _:
            return [_("Koi-koi"), call_offer(view)]
