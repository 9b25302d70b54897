"""The luck report in words."""

from collections.abc import Sequence

from koikoi_net.game.luck import LuckReport, Row
from koikoi_net.language import N_, _
from koikoi_net.safe_text import printable
from koikoi_net.text import joined

# Above this, "1 match in 1" would be the rounded figure.
_COMMON = 2 / 3
# Rarer odds are not spelled out: what the method ignores would matter there.
_RAREST = 10_000

_ROWS = {
    "brights": (N_("Brights"), N_("More brights went to {name}, {more} to {fewer}.")),
    "sake_cups": (N_("Sake cups"), N_("More sake cups went to {name}, {more} to {fewer}.")),
    "lucky_hands": (N_("Lucky hands"), N_("More lucky hands went to {name}, {more} to {fewer}.")),
}
_VERDICTS = {
    "ordinary": N_(
        "That is ordinary luck: taking these counts together, chance is this uneven in {matches}."
    ),
    "unusual": N_(
        "That is unusual luck: taking these counts together, chance is this uneven in {matches}."
    ),
    "rare": N_(
        "That is rare luck: taking these counts together, chance is this uneven in {matches}."
    ),
}


def row_label(row: Row) -> str:
    return _(_ROWS[row.id][0])


def row_odds(row: Row) -> str:
    """For a column that is headed with what it means."""
    return how_often(row.p_value) if row.gap else _("no gap")


def row_phrase(row: Row) -> str:
    said = _("a gap this large comes up in {matches}") if row.gap else "{matches}"
    return said.format(matches=row_odds(row))


def luck_summary(report: LuckReport, names: Sequence[str]) -> str:
    """One or two sentences."""
    if not report.rows:
        return _("No round was finished, so there is no luck to weigh.")
    if report.p_value > _COMMON:
        return _("By these counts the luck was about even: most matches are at least as uneven.")
    row = min(report.rows, key=lambda row: row.p_value)
    ahead = printable(names[row.counts[1] > row.counts[0]])
    return joined(
        _(_ROWS[row.id][1]).format(name=ahead, more=max(row.counts), fewer=min(row.counts)),
        _(_VERDICTS[report.verdict]).format(matches=how_often(report.p_value)),
    )


def how_often(chance: float) -> str:
    if chance > _COMMON:
        return _("most matches")
    if chance < 1 / _RAREST:
        return _("under 1 match in {count}").format(count=f"{_RAREST:,}")
    two_figures = float(f"{1 / chance:.2g}")
    return _("about 1 match in {count}").format(count=f"{round(two_figures):,}")
