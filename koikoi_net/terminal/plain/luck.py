"""The counts of brights and cups as lines of text."""

from collections.abc import Sequence

from koikoi_net.game.luck import LuckReport
from koikoi_net.language import _, ngettext
from koikoi_net.safe_text import printable
from koikoi_net.terminal.lines import columns, cut
from koikoi_net.wording.luck import counts_caveat, row_label, row_odds

# Two names of this width leave room for the other columns within 78.
_NAME_CELLS = 16


def count_lines(report: LuckReport, names: Sequence[str]) -> list[str]:
    """Table lines, which are indented and fit 78 columns, and sentences, to be wrapped."""
    if not report.rows:
        return []
    table = [
        ["", *(cut(printable(name), _NAME_CELLS, "...") for name in names), _("Such a gap is in")]
    ]
    for row in report.rows:
        cells = (
            f"{n} ({mean:.{2 if mean < 0.1 else 1}f})"
            for n, mean in zip(row.counts, row.expected, strict=True)
        )
        table.append([row_label(row), *cells, row_odds(row)])
    return [
        ngettext(
            "Dealt or drawn in {count} round (in brackets, what chance gives):",
            "Dealt or drawn in {count} rounds (in brackets, what chance gives):",
            report.rounds,
        ).format(count=report.rounds),
        *columns(table),
        counts_caveat(),
    ]
