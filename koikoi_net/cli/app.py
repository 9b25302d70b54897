"""The list of commands. Only the one that is run is imported, which keeps `--help` quick."""

from collections.abc import Container
from importlib import import_module
from typing import Annotated, NamedTuple

import typer

from koikoi_net import __version__
from koikoi_net.cli.usage import Command, Group
from koikoi_net.language import N_


class Listed(NamedTuple):
    module: str  # in `cli/commands/`, where a function has the command's name
    summary: str


COMMANDS = {
    "practice": Listed("practice", N_("Play against a bot, with hints.")),
    "host": Listed("host", N_("Print an invite, wait for a friend, and play.")),
    "join": Listed("join", N_("Play the friend who sent you an invite.")),
    "play": Listed("play", N_("Play a friend again by name, with no invite.")),
    "resume": Listed("resume", N_("Continue an unfinished match, with the same cards.")),
    "discard": Listed("discard", N_("Give up an unfinished match, and keep its log.")),
    "demo": Listed("demo", N_("Watch two bots play over loopback, and see their log verified.")),
    "verify": Listed("verify", N_("Check that a match was played fairly.")),
    "replay": Listed("replay", N_("Step through a match.")),
    "review": Listed("review", N_("See where a match was lost, and whether it was the cards.")),
    "stats": Listed("stats", N_("See your record, your habits, and whether you are improving.")),
    "drill": Listed("drill", N_("Practise the positions that you got wrong in your own matches.")),
    "score": Listed("score", N_("Check and score match records.")),
    "matches": Listed("matches", N_("List your matches, or those on a replay server.")),
    "friends": Listed("friends", N_("List your friends and your record, or rename or forget one.")),
    "upload": Listed(
        "upload", N_("Publish finished matches on a replay server, and get their links.")
    ),
    "club": Listed("club", N_("Join a club: upload to its server, and meet at its relay.")),
    "whoami": Listed("settings", N_("Show your name and your key's fingerprint.")),
    "config": Listed("settings", N_("Show your defaults, or set one.")),
    "backup": Listed("backup", N_("Save your key, friends, settings and matches in one file.")),
    "restore": Listed("backup", N_("Bring a backup onto this computer.")),
    "rules": Listed("reference", N_("Explain a rule set.")),
    "cards": Listed("reference", N_("Draw the deck, and list the yaku.")),
}


def build_app(loaded: Container[str] = COMMANDS) -> typer.Typer:
    """The commands that are not `loaded` are there only to be listed."""
    app = typer.Typer(
        cls=Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    summary = N_("Play Koi-Koi with a friend, verify that a match was fair, and replay it.")
    app.callback(invoke_without_command=True, help=summary)(_koikoi)
    for name, command in COMMANDS.items():
        body = _listed_only
        if name in loaded:
            body = getattr(import_module(f"koikoi_net.cli.commands.{command.module}"), name)
        app.command(name, cls=Command, help=command.summary)(body)
    return app


def _listed_only() -> None:
    raise AssertionError("a command was run without being loaded")


def _koikoi(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help=N_("Show the version."))] = False,
) -> None:
    if version:
        print(f"koikoi {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from koikoi_net.cli.welcome import welcome

        welcome()
