"""`koikoi rules` and `koikoi cards`."""

from typing import Annotated

import typer

from koikoi_net.cli.options import (
    RULES_HELP,
    JsonFlag,
    PlainFlag,
    RoundsFlag,
    RulesFlag,
    SetFlag,
    chosen_rules,
)
from koikoi_net.game.rules import PRESETS
from koikoi_net.language import _
from koikoi_net.terminal.art.deck_picture import draw_deck
from koikoi_net.terminal.lines import say, say_all, say_json
from koikoi_net.terminal.plain.reference import deck_lines, option_lines, rules_lines, yaku_lines
from koikoi_net.text import with_commas


def rules(
    preset: Annotated[str | None, typer.Argument(metavar="[PRESET|FILE]", help=RULES_HELP)] = None,
    base: RulesFlag = None,
    settings: SetFlag = None,
    rounds: RoundsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    chosen = chosen_rules(base if preset is None else preset, settings, rounds)
    if as_json:
        say_json(chosen.options())
    else:
        say(*rules_lines(chosen), "", *option_lines(chosen), "")
        say(_("Presets: {names}").format(names=with_commas(PRESETS)))


def cards(base: RulesFlag = None, plain: PlainFlag = False) -> None:
    chosen = chosen_rules(base, None)
    if plain or not draw_deck():
        say_all(deck_lines())
    say("", *yaku_lines(chosen))
