"""What happens in a match, for every kind of screen."""

from datetime import datetime
from typing import TypeAlias

from koikoi_net.game.cards import Cards, codes
from koikoi_net.game.deal import Pattern
from koikoi_net.game.events import (
    Claimed,
    Dealt,
    Drew,
    Event,
    Formed,
    Misdealt,
    Played,
    Resigned,
    Revealed,
    RoundEnded,
    RoundEnding,
    TurnEnded,
)
from koikoi_net.game.match import Match
from koikoi_net.language import _, ngettext
from koikoi_net.text import joined, listed
from koikoi_net.wording.cards import title
from koikoi_net.wording.yaku import yaku_list

Names: TypeAlias = tuple[str, str]


def narrate(event: Event, names: Names) -> str:
    """One or two sentences, or an empty string for an event that needs none."""
    match event:
        case Dealt(number, dealer):
            return _("Round {round}: {name} deals and goes first.").format(
                round=number, name=names[dealer]
            )
        case Misdealt(Pattern.WHOLE_MONTH, None):
            return _("Misdeal: a whole month on the table. The cards are dealt again.")
        case Misdealt(_, None):
            return _("Misdeal: four pairs on the table. The cards are dealt again.")
        case Misdealt(pattern, int(seat)):
            said = _("Misdeal: {pattern} in {name}'s hand. The cards are dealt again.")
            return said.format(pattern=pattern_name(pattern), name=names[seat])
        case Claimed(seat, pattern, hand):
            return _("{name} shows {pattern}: {cards}.").format(
                name=names[seat], pattern=pattern_name(pattern), cards=" ".join(codes(sorted(hand)))
            )
        case Played(seat, card, captures):
            said = (
                _("{name} plays {card} and takes {taken}.")
                if captures
                else _("{name} plays {card} to the table.")
            )
            return said.format(name=names[seat], card=title(card), taken=titles(captures))
        case Revealed(seat, card):
            said = _("{name} turns up {card}, which matches two cards.")
            return said.format(name=names[seat], card=title(card))
        case Drew(seat, card, captures):
            said = (
                _("{name} draws {card} and takes {taken}.")
                if captures
                else _("{name} draws {card} to the table.")
            )
            return said.format(name=names[seat], card=title(card), taken=titles(captures))
        case Formed(seat, yaku):
            return _("{name} makes {yaku}.").format(name=names[seat], yaku=yaku_list(yaku))
        case TurnEnded(turn) if turn.decision:
            said = _("{name} stops.") if turn.decision == "stop" else _("{name} calls koi-koi!")
            return said.format(name=names[turn.seat])
        case RoundEnded():
            return _round_ending(event, names)
        case Resigned(seat):
            return _("{name} resigns, and so loses the match.").format(name=names[seat])
    return ""


def caption(event: Event, names: Names) -> str:
    """As `narrate`, for a screen that shows the round's number itself."""
    if isinstance(event, Dealt):
        return _("{name} deals and goes first.").format(name=names[event.dealer])
    return narrate(event, names)


def titles(cards: Cards) -> str:
    return listed([title(card) for card in cards])


def pattern_name(pattern: Pattern) -> str:
    return _("a whole month") if pattern is Pattern.WHOLE_MONTH else _("four pairs")


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def day(time: int) -> str:
    """By this computer's clock."""
    return datetime.fromtimestamp(time).strftime("%Y-%m-%d")


def standing(totals: tuple[int, int], names: Names) -> str:
    return _("{first} {first_total}, {second} {second_total}").format(
        first=names[0], first_total=totals[0], second=names[1], second_total=totals[1]
    )


def round_title(result: RoundEnded, names: Names) -> str:
    """A heading, with no full stop."""
    if result.winner is None:
        return _("Round {round} is a draw").format(round=result.number)
    return _("{name} wins round {round} for {points}").format(
        name=names[result.winner], round=result.number, points=points(result.payment.total)
    )


def outcome(match: Match, names: Names) -> str:
    """How a finished match ended."""
    count, winner = len(match.results), match.winner
    first = winner or 0
    if winner is None:
        said = ngettext(
            "A tie, {ours} to {theirs}, after {count} round.",
            "A tie, {ours} to {theirs}, after {count} rounds.",
            count,
        )
    elif match.resigned is not None:
        said = _("{winner} wins: {loser} resigned in round {round}, at {ours} to {theirs}.")
    else:
        said = ngettext(
            "{winner} wins {ours} to {theirs} after {count} round.",
            "{winner} wins {ours} to {theirs} after {count} rounds.",
            count,
        )
    broke = match.rules.stake and min(match.totals) <= 0
    return joined(said, _("{loser}'s stake ran out.") if broke else "").format(
        winner=names[first], loser=names[1 - first], ours=match.totals[first],
        theirs=match.totals[1 - first], count=count, round=count + 1,
    )  # fmt: skip


def _round_ending(result: RoundEnded, names: Names) -> str:
    if result.winner is not None:
        said = _("{name} wins round {round} for {points}.")
    elif result.ending is RoundEnding.BOTH_LUCKY:
        said = _("Round {round} is a draw: both hands are lucky.")
    elif result.payment.total:
        said = _("Round {round} is a draw: nobody stopped. {name} is paid {points} as dealer.")
    else:
        said = _("Round {round} is a draw: nobody stopped.")
    return said.format(
        name=names[result.paid], round=result.number, points=points(result.payment.total)
    )
