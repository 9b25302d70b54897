"""A bot's reasons, addressed to the player whose choice it is."""

from koikoi_net.bots.advice import Advice
from koikoi_net.bots.reasons import Motive, Reason
from koikoi_net.bots.values import Option
from koikoi_net.game.choices import Play
from koikoi_net.game.yaku import YAKU_BY_ID
from koikoi_net.language import N_, _, ngettext
from koikoi_net.text import cells_of, joined
from koikoi_net.wording.cards import card_name
from koikoi_net.wording.yaku import yaku_name

# Two lines of 75, less what wrapping may waste.
_HINT_CELLS = 142

# Translators: two of these make a hint, which has two lines of 75 cells. {card} and {other} are
# names of cards, and {yaku} is the name of a yaku.
_SENTENCES = {
    Motive.ONLY_MOVE: N_("It is the only move that you have."),
    Motive.NO_DIFFERENCE: N_("It makes no difference which of the chaff you use."),
    Motive.COMPLETES: N_("Taking the {card} completes {yaku}."),
    Motive.ADDS_TO: N_("Taking the {card} adds to your {yaku}."),
    Motive.AWAITS_ANOTHER: N_("With the {card}, {yaku} counts once you make another yaku."),
    Motive.GATHERS: N_("Taking the {card} makes {count} of the {needs} for {yaku}."),
    Motive.REMOVES_BAIT: N_("Left there, the {card} could bring your opponent the {other}."),
    Motive.DENIES: N_("Taking the {card} leaves your opponent less to capture."),
    Motive.SAFE: N_("Lay the {card}: your opponent can have nothing to match it."),
    Motive.HOLDS_ITS_MATCH: N_("Lay the {card}: you hold its match, and may take it back."),
    Motive.PASSED_OVER: N_("Lay the {card}: your opponent has passed that month over."),
    Motive.ONLY_CHAFF_LEFT: N_("Lay the {card}: it can bring your opponent only chaff."),
    Motive.LEAST_HARM: N_("You can best spare the {card}."),
    Motive.CAPTURE_AS_GOOD: N_("Taking the {card} is about as good."),
    Motive.DISCARD_AS_GOOD: N_("Discarding the {card} is about as good."),
    Motive.SPOILS: N_("Taking the {card} would spoil your {yaku}."),
    Motive.CAN_WAIT: N_("The {card} can wait, as only you can take that month."),
    Motive.MAY_WAIT: N_("The {card} can likely wait: your opponent passed that month over."),
    Motive.SPENDS_THE_MATCH: N_("Keep the {card} to catch the {other}."),
    Motive.POORER_CARD: N_("Using the {card} would bring home less."),
    Motive.SMALLER_YAKU: N_("Scoring {yaku} with the {card} promises less."),
    Motive.ONLY_CHAFF: N_("Taking the {card} would add only chaff."),
    Motive.SCORES_NOTHING: N_("Taking the {card} would score nothing yet."),
    Motive.WORTH_LESS: N_("Taking the {card} would promise less."),
    Motive.FEEDS: N_("Laying the {card} would feed your opponent's {yaku}."),
    Motive.LETS_IN: N_("Laying the {card} could bring your opponent the {other}."),
    Motive.THROWS_AWAY: N_("Hold on to the {card} for {yaku}."),
    Motive.LEAVES_ON_TABLE: N_("If you discard, the {other} may be gone by your next turn."),
    Motive.TAKES_NOTHING: N_("Discarding the {card} would take nothing."),
    Motive.NO_WAY_BACK: N_("You hold nothing that could take the {card} back."),
    Motive.PROMISES_LESS: N_("Laying the {card} promises less."),
    Motive.GIVES_AWAY: N_("Laying the {card} would give away a card of {yaku}."),
    Motive.STOP_WINS: N_("Stopping now wins the match."),
    Motive.STOP_LOSES: N_("Stopping now would lose the match, so play on for more."),
    Motive.STOP_GUARDS_LEAD: N_("A stop leaves you ahead, which is worth guarding."),
    Motive.CALL_TO_CATCH_UP: N_("A stop would not put you ahead, so the risk is worth taking."),
    Motive.CLOSE_CALL: N_("It is close: playing on is worth about as much as the sure points."),
    Motive.LIKELY_MORE: N_("Play on: you would score again {chance}."),
    Motive.WORTH_A_TRY: N_("Play on: you would score again {chance}, and for more."),
    Motive.THEY_MAY_SCORE: N_("If you played on, your opponent would score first {chance}."),
    Motive.UNLIKELY_MORE: N_("Take the points: you would score again {chance}."),
    Motive.LITTLE_TO_GAIN: N_("Take the points: playing on would add too little for the risk."),
}

# For a card that reaches the pile from the hand, where "taking" it would puzzle.
_FROM_THE_HAND = {
    Motive.COMPLETES: N_("Playing your {card} completes {yaku}."),
    Motive.ADDS_TO: N_("Playing your {card} adds to your {yaku}."),
    Motive.GATHERS: N_("Playing your {card} makes {count} of the {needs} for {yaku}."),
    Motive.CAPTURE_AS_GOOD: N_("Playing your {card} is about as good."),
    Motive.SPOILS: N_("Playing your {card} would spoil your {yaku}."),
    Motive.ONLY_CHAFF: N_("Playing your {card} would add only chaff."),
    Motive.SCORES_NOTHING: N_("Playing your {card} would score nothing yet."),
    Motive.WORTH_LESS: N_("Playing your {card} would promise less."),
}


def hint(advice: Advice) -> str:
    """Why the choice is good and, if that fits in two lines, why it beats the obvious one."""
    said = explained(advice.reasons, advice.options)
    return said if cells_of(said) <= _HINT_CELLS else explained(advice.reasons[:1], advice.options)


def explained(reasons: tuple[Reason, ...], options: tuple[Option, ...]) -> str:
    """`options` are all the choices that there were."""
    hand = {option.card for option in options if isinstance(option.choice, Play)}
    return joined(*(_sentence(reason, held=reason.card in hand) for reason in reasons))


def _sentence(reason: Reason, *, held: bool) -> str:
    card, other = ("" if it is None else card_name(it) for it in (reason.card, reason.other))
    fields = {
        "card": card,
        "other": other,
        "count": reason.number,
        "chance": _in_ten(reason.number),
    }
    if reason.yaku:
        fields |= {"yaku": yaku_name(reason.yaku), "needs": YAKU_BY_ID[reason.yaku].needs}
    if reason.also:
        fields["also"] = yaku_name(reason.also)
    own = _pattern_from_the_hand(reason.motive, reason.number) if held else None
    return (own or _pattern(reason.motive, reason.number)).format(**fields)


def _pattern_from_the_hand(motive: Motive, count: int) -> str | None:
    match motive:
        case Motive.BUILDS:
            return ngettext(
                "Playing your {card} leaves you {count} card from {yaku}.",
                "Playing your {card} leaves you {count} cards from {yaku}.",
                count,
            )
        case Motive.BUILDS_BOTH:
            return ngettext(
                "Playing your {card} leaves you {count} card from {yaku} or {also}.",
                "Playing your {card} leaves you {count} cards from {yaku} or {also}.",
                count,
            )
        case Motive.FURTHER_OFF:
            return ngettext(
                "Playing your {card} would leave you {count} card from {yaku}.",
                "Playing your {card} would leave you {count} cards from {yaku}.",
                count,
            )
    return _(_FROM_THE_HAND[motive]) if motive in _FROM_THE_HAND else None


def _pattern(motive: Motive, count: int) -> str:
    match motive:
        case Motive.BUILDS:
            return ngettext(
                "Taking the {card} leaves you {count} card from {yaku}.",
                "Taking the {card} leaves you {count} cards from {yaku}.",
                count,
            )
        case Motive.BUILDS_BOTH:
            return ngettext(
                "Taking the {card} leaves you {count} card from {yaku} or {also}.",
                "Taking the {card} leaves you {count} cards from {yaku} or {also}.",
                count,
            )
        case Motive.BLOCKS if not count:
            return _("Take the {card}: it would add to your opponent's {yaku}.")
        case Motive.BLOCKS:
            return ngettext(
                "Take the {card}: your opponent is {count} card from {yaku}.",
                "Take the {card}: your opponent is {count} cards from {yaku}.",
                count,
            )
        case Motive.FURTHER_OFF:
            return ngettext(
                "Taking the {card} would leave you {count} card from {yaku}.",
                "Taking the {card} would leave you {count} cards from {yaku}.",
                count,
            )
        case Motive.HOPE if not count:
            return _("One more card for {yaku} lets you stop again.")
        case Motive.HOPE:
            return ngettext(
                "You are {count} card from {yaku}.", "You are {count} cards from {yaku}.", count
            )
        case Motive.THREAT if not count:
            return _("One more card for {yaku} lets them stop.")
        case Motive.THREAT:
            return ngettext(
                "They are {count} card from {yaku}.", "They are {count} cards from {yaku}.", count
            )
    return _(_SENTENCES[motive])


def _in_ten(tenths: int) -> str:
    if tenths in (0, 10):
        return _("nearly always") if tenths else _("hardly ever")
    said = ngettext("about {count} time in 10", "about {count} times in 10", tenths)
    return said.format(count=tenths)
