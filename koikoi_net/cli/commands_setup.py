"""The commands about oneself and about the game: `whoami`, `config`, `rules` and `cards`."""

import sys
from typing import Annotated

import typer

from koikoi_net.cli.failure import Exit, Failure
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
from koikoi_net.terminal.lines import columns, say, say_all, say_json
from koikoi_net.terminal.reference import deck_lines, option_lines, rules_lines, yaku_lines


def whoami(as_json: JsonFlag = False) -> None:
    """Show your name and your key's fingerprint."""
    from koikoi_net.crypto.identity import fingerprint, grouped
    from koikoi_net.storage.home import DEFAULT_NAME, Home

    home = Home.locate()
    name, key = home.config().name, fingerprint(home.identity().public)
    if as_json:
        say_json({"name": name or DEFAULT_NAME, "fingerprint": key, "home": str(home.path)})
        return
    name = name or f"{DEFAULT_NAME} (choose one with: koikoi config name NAME)"
    say_all(columns([["Name", name], ["Fingerprint", grouped(key)], ["Home", str(home.path)]]))


def config(
    setting: Annotated[str | None, typer.Argument(help="name, server, relay or token.")] = None,
    value: Annotated[
        str | None, typer.Argument(help="Its new value; - reads it from stdin.")
    ] = None,
    unset: Annotated[bool, typer.Option("--unset", help="Remove the setting.")] = False,
) -> None:
    """Show your defaults, or set one."""
    from koikoi_net.storage.config import SETTINGS, setting_name, setting_value, write_setting
    from koikoi_net.storage.home import Home

    home = Home.locate()
    if unset and (setting is None or value is not None):
        message = "--unset takes one setting and no value"
        raise Failure(message, "for example: koikoi config relay --unset", Exit.USAGE)
    if setting is None:
        current = home.config()
        say(f"Settings in {home.config_path}")
        say_all(columns([[name, _shown(name, getattr(current, name))] for name in SETTINGS]))
        return
    name = setting_name(setting)
    if value is None and not unset:
        say(_shown(name, getattr(home.config(), name)))
        return
    tidy = setting_value(name, sys.stdin.readline(4096) if value == "-" else value or "")
    write_setting(home.config_path, name, tidy)
    say(f"{name}: {_shown(name, tidy)}")


def _shown(name: str, value: str | None) -> str:
    return "(not set)" if value is None else "(set, and not shown)" if name == "token" else value


def rules(
    preset: Annotated[str | None, typer.Argument(metavar="[PRESET|FILE]", help=RULES_HELP)] = None,
    base: RulesFlag = "standard",
    settings: SetFlag = None,
    rounds: RoundsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Explain a rule set."""
    chosen = chosen_rules(base if preset is None else preset, settings, rounds)
    if as_json:
        say_json(chosen.options())
    else:
        say(*rules_lines(chosen), "", *option_lines(chosen), "", f"Presets: {', '.join(PRESETS)}")


def cards(base: RulesFlag = "standard", plain: PlainFlag = False) -> None:
    """Draw the deck, and list the yaku."""
    from koikoi_net.terminal.deck_picture import draw_deck

    chosen = chosen_rules(base, None)
    if plain or not draw_deck():
        say_all(deck_lines())
    say("", *yaku_lines(chosen))
