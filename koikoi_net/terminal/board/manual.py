"""The pages that teach: the lesson, the yaku, the deck, the rules and the keys."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from koikoi_net.game.cards import DECK, cards_of_month
from koikoi_net.game.rules import Rules
from koikoi_net.language import _, pgettext
from koikoi_net.terminal.lines import padded
from koikoi_net.terminal.widgets import theme
from koikoi_net.terminal.widgets.faces import motif_of
from koikoi_net.terminal.widgets.sheet import Block, Hanging, Pictures
from koikoi_net.text import joined
from koikoi_net.wording.lesson import lesson_steps
from koikoi_net.wording.manual import all_rules, month_title, yaku_rows
from koikoi_net.wording.yaku import yaku_notes

BLANK = Text()
# The room of a yaku's example, in whole cards, which leaves enough for its words in 80 columns.
_EXAMPLE_CARDS = 5


def heading(words: str) -> Text:
    return Text(words, theme.GOLD)


def lesson() -> list[Block]:
    blocks: list[Block] = []
    for step in lesson_steps():
        example = Text(joined(step.caption, step.at_table), theme.GOOD)
        words = [heading(step.title), Text(step.words), example]
        blocks += [Pictures(step.cards, words, span=3), BLANK]
    return blocks[:-1]


def yaku_page(rules: Rules, round: int) -> list[Block]:
    """All of them on the first screen, and then each in pictures."""
    in_force = yaku_rows(rules, round)
    rows = [
        [pgettext("column", "Yaku"), "", pgettext("column", "Points"), pgettext("column", "Cards")]
    ]
    for yaku in in_force:
        worth = yaku.worth.rjust(3 + yaku.worth.endswith("+"))
        rows.append([yaku.name, yaku.romanised, worth, yaku.cards])
    widths = [max(map(cell_len, column)) + 1 for column in zip(*rows, strict=True)]
    blocks: list[Block] = []
    for *cells, cards in rows:
        styles = (theme.STRONG, theme.MUTED, theme.GOLD) if blocks else (theme.MUTED,) * 3
        lead = Text.assemble(*zip(map(padded, cells, widths), styles, strict=True))
        blocks.append(Hanging(lead, Text(cards, theme.PLAIN if blocks else theme.MUTED)))
    blocks += [BLANK, *(Text(note, theme.MUTED) for note in yaku_notes(rules))]
    for yaku in in_force:
        words = [heading(yaku.name)]
        if yaku.romanised:
            words.append(Text(f"{yaku.romanised} {yaku.japanese}"))
        words += [Text(yaku.points), Text(yaku.cards)]
        blocks += [BLANK, Pictures(yaku.example, words, _EXAMPLE_CARDS)]
    return blocks


def deck_page() -> list[Block]:
    blocks: list[Block] = []
    for number, first in enumerate(DECK[::4], 1):
        cards = cards_of_month(number)
        blocks += [Pictures(cards, [heading(month_title(first)), *map(motif_of, cards)]), BLANK]
    return blocks[:-1]


def rules_page(rules: Rules) -> list[Block]:
    blocks: list[Block] = []
    for title, statements in all_rules(rules):
        blocks += [heading(title), *(Hanging(Text("- "), Text(s)) for s in statements), BLANK]
    return blocks[:-1]


def keys_page(keys: Sequence[tuple[str, str]]) -> list[Block]:
    rows = [
        *keys,
        ("?", _("the yaku, the cards and this match's rules")),
        ("Tab", _("the score sheet")),
        ("p", _("both piles in pictures")),
        ("t", _("switch between pictures and text cards")),
    ]
    width = max(cell_len(row[0]) for row in rows) + 2
    return [Hanging(heading(padded(key, width)), Text(words)) for key, words in rows]
