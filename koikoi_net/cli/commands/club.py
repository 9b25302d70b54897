"""`koikoi club`: one replay server for results, and as one more place to meet."""

import sys
from functools import partial
from typing import Annotated

import typer

from koikoi_net.archive_client.client import lets_upload, list_matches, server_url
from koikoi_net.cli.archives import ask, chosen_token, is_token_for
from koikoi_net.cli.options import exclusive, for_example, parsed
from koikoi_net.cli.output import for_shell
from koikoi_net.cli.questions import read_secret
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import N_, _
from koikoi_net.storage.config import Config, setting_value, write_settings
from koikoi_net.storage.home import Home
from koikoi_net.terminal.lines import flowing_columns, say


def club(
    url: Annotated[
        str | None, typer.Argument(help=N_("The club's server. With none, yours is shown."))
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(metavar="TOKEN", help=N_("If it needs one; - reads it from standard input.")),
    ] = None,
    leave: Annotated[
        bool, typer.Option("--leave", help=N_("Forget the club, its server and its token."))
    ] = False,
) -> None:
    home = Home.locate()
    exclusive(leave=leave, URL=url)
    if url is not None:
        _join(home, parsed("koikoi club", server_url, url, "https://example.org/koikoi"), token)
    elif token is not None:
        hint = for_example("koikoi club URL --token TOKEN")
        raise Failure(_("no server is named"), hint, Exit.USAGE)
    elif leave:
        _leave(home)
    _show(home.config())


def _join(home: Home, server: str, given: str | None) -> None:
    config = home.config()
    ask(partial(list_matches, server, limit=1))  # so that a mistyped URL changes nothing
    token = chosen_token(read_secret(_("Token:")) if given == "-" else given, server, config)
    is_let_in = ask(partial(lets_upload, server, token))
    if not (is_let_in or given) and sys.stdin.isatty():
        say(_("This club needs a token for uploads. Paste it, or press Enter to go without."))
        token = read_secret(_("Token:")).strip()
        is_let_in = ask(partial(lets_upload, server, token))
    if token and not is_let_in:
        message = _("{server} does not accept that token, so nothing was changed")
        hint = _("ask the club for its token, and give it with --token")
        raise Failure(message.format(server=server), hint, Exit.UNREACHABLE)
    # With no new token, an old one stays with the server that it was given for.
    changes = {"club": server, "server": server, "token_server": config.token_owner}
    if token:
        changes |= {"token": setting_value("token", token), "token_server": server}
    with home.lock():
        write_settings(home.config_path, changes)
    if not is_let_in:
        say(_("You can play there, but to upload you need its token:"))
        say(f"  koikoi club {for_shell(server)} --token -", "")


def _leave(home: Home) -> None:
    with home.lock():
        if (config := home.config()).club:
            changes = {"club": None, "token_server": config.token_owner}
            if config.server == config.club:
                changes["server"] = None
            if is_token_for(config.club, config):
                changes |= {"token": None, "token_server": None}
            write_settings(home.config_path, changes)


def _show(config: Config) -> None:
    if not config.club:
        return say(_("You are in no club. Join one with: koikoi club URL"))
    say(_("Your club is {url}").format(url=config.club))
    say(_("koikoi host, join and play use its relay as well as your other routes."))
    if config.relay:
        say(_("Your relay setting still keeps you from the public relays. To remove it:"))
        say("  koikoi config relay --unset")
    if config.server != config.club:
        say(_("Your uploads go elsewhere. To send them to the club:"))
        return say(f"  koikoi club {for_shell(config.club)}")
    say(_("After you play, you are asked whether to upload the results."), "")
    commands = [
        ["koikoi upload --all", _("send the results that it lacks")],
        [f"{config.club}/players", _("the club's table")],
    ]
    return say(*flowing_columns(commands))
