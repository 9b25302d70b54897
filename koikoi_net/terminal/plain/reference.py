"""The lesson, the yaku, the options and the deck, as lines of text."""

from koikoi_net.game.cards import DECK, code
from koikoi_net.game.rules import Rules, written
from koikoi_net.language import _
from koikoi_net.terminal.lines import flowing_columns
from koikoi_net.terminal.plain.board import full_title, labelled
from koikoi_net.text import with_commas
from koikoi_net.wording.cards import flower, motif, with_kind
from koikoi_net.wording.lesson import lesson_steps, lesson_title
from koikoi_net.wording.manual import yaku_rows
from koikoi_net.wording.rules import rules_summary, statement
from koikoi_net.wording.yaku import yaku_notes


def lesson_lines() -> list[str]:
    lines = [lesson_title()]
    for step in lesson_steps():
        example = "  " + with_commas(map(full_title, step.cards))
        lines += ["", step.title, step.words, example, step.caption]
    return lines


def yaku_lines(rules: Rules) -> list[str]:
    rows = []
    for yaku in yaku_rows(rules):
        worth = yaku.worth.rjust(2 + yaku.worth.endswith("+"))
        rows.append([*filter(None, [yaku.name, yaku.romanised]), worth, yaku.cards])
    if not rows:
        return [_("No yaku scores under these rules.")]
    return [_("Yaku:"), *flowing_columns(rows), *yaku_notes(rules)]


def rules_lines(rules: Rules) -> list[str]:
    return [*rules_summary(rules), "", *yaku_lines(rules)]


def option_lines(rules: Rules) -> list[str]:
    rows = [
        [f"{name}={written(value)}", statement(rules, name)]
        for name, value in rules.options().items()
        if "." not in name
    ]
    ids = with_commas(rules.points._fields)
    return [
        _("Options, to change with --set:"),
        *flowing_columns(rows),
        _("Each yaku's points are the option points.ID: {ids}.").format(ids=ids),
    ]


def deck_lines() -> list[str]:
    lines = []
    for first in DECK[::4]:
        cards = (with_kind(f"{code(c)} {motif(c)}", c) for c in range(first, first + 4))
        lines += [f"  {flower(first)}", *labelled("", cards, indent=3)]
    return lines
