"""The account of luck in words, and the counts of cards that may go beside it."""

from koikoi_net.coaching.luck import Fortune, Luck
from koikoi_net.game.luck import Row
from koikoi_net.language import N_, _
from koikoi_net.text import joined
from koikoi_net.wording.match import Names, points

# Above this, "1 match in 1" would be the rounded figure.
_COMMON = 2 / 3
# Rarer odds are not spelled out: what each method ignores would matter there.
_RAREST_COUNT = 10_000
_RAREST_SWING = 200

_ROWS = {
    "brights": N_("Brights"),
    "sake_cups": N_("Sake cups"),
    "lucky_hands": N_("Lucky hands"),
}
_FORTUNES = {
    Fortune.ORDINARY: N_("So this was ordinary luck, as in {matches}."),
    Fortune.STRONG: N_("So this was a strong run of luck, as in {matches}."),
    Fortune.RARE: N_("So this was rare luck, as in {matches}."),
}


def account(luck: Luck | None, names: Names) -> list[str]:
    """What is left to the cards, and whether that is much."""
    if luck is None:
        return [_("No round was finished, so there is no luck to weigh.")]
    margin = _leaning(
        luck.margin,
        names,
        _("{name} won {points} more than {other}."),
        _("Both won the same number of points."),
    )
    choices = _leaning(
        luck.to_the_choices, names, _("{name}'s choices were better by about {points}."), ""
    )
    cards = _leaning(
        luck.to_the_cards,
        names,
        _("That leaves about {points} to the cards, in {name}'s favour."),
        _("That leaves nothing to the cards."),
    )
    swing = _(
        "With these rules, this many rounds and this much koi-koi, the cards usually swing about "
        "{usual} either way, and {rare} or more in one match in twenty."
    ).format(usual=points(luck.usual), rare=points(luck.rare))
    fortune = _(_FORTUNES[luck.fortune]).format(matches=how_often(luck.chance, _RAREST_SWING))
    return [joined(margin, choices, cards), joined(swing, fortune)]


def _leaning(lead: int, names: Names, said: str, if_level: str) -> str:
    """`lead` is seat 0's."""
    if not lead:
        return if_level
    return said.format(name=names[lead < 0], other=names[lead > 0], points=points(abs(lead)))


def counts_caveat() -> str:
    return _(
        "These few cards are only a part of the luck, and can lean the other way from the whole. "
        "When they came, what lay on the table and all the other cards count too."
    )


def row_label(row: Row) -> str:
    return _(_ROWS[row.id])


def row_odds(row: Row) -> str:
    """For a column that is headed with what it means."""
    return how_often(row.p_value, _RAREST_COUNT) if row.gap else _("no gap")


def row_phrase(row: Row) -> str:
    said = _("a gap this large comes up in {matches}") if row.gap else "{matches}"
    return said.format(matches=row_odds(row))


def how_often(chance: float, rarest: int) -> str:
    if chance > _COMMON:
        return _("most matches")
    if chance < 1 / rarest:
        return _("under 1 match in {count}").format(count=f"{rarest:,}")
    two_figures = float(f"{1 / chance:.2g}")
    return _("about 1 match in {count}").format(count=f"{round(two_figures):,}")
