"""`koikoi whoami` and `koikoi config`."""

import os
from contextlib import suppress
from typing import Annotated

import typer

from koikoi_net.archive_client.client import check_token, server_url
from koikoi_net.archive_client.errors import BadServerRequest
from koikoi_net.cli.archives import is_token_for
from koikoi_net.cli.options import JsonFlag
from koikoi_net.cli.questions import read_secret
from koikoi_net.crypto.identity import fingerprint, grouped
from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.rule_files import is_preset, load_rules
from koikoi_net.language import N_, _
from koikoi_net.storage.config import (
    SETTINGS,
    setting_name,
    setting_value,
    write_setting,
)
from koikoi_net.storage.errors import BadConfig, BadSetting
from koikoi_net.storage.home import DEFAULT_NAME, Home
from koikoi_net.terminal.lines import columns, say, say_all, say_json
from koikoi_net.text import narrowed
from koikoi_net.transport.errors import BadAddress
from koikoi_net.transport.urls import is_url, parse_public_relays, parse_relay


def whoami(as_json: JsonFlag = False) -> None:
    home = Home.locate()
    name, key = home.config().name, fingerprint(home.identity().public)
    if as_json:
        say_json({"name": name or DEFAULT_NAME, "fingerprint": key, "home": str(home.path)})
        return
    name = name or _("{name} (choose one with: koikoi config name NAME)").format(name=DEFAULT_NAME)
    rows = [[_("Name"), name], [_("Fingerprint"), grouped(key)], [_("Home"), str(home.path)]]
    say_all(columns(rows))


def config(
    setting: Annotated[
        str | None, typer.Argument(help=N_("With none, every setting is listed."))
    ] = None,
    value: Annotated[
        str | None, typer.Argument(help=N_("Its new value; - reads it from standard input."))
    ] = None,
    unset: Annotated[bool, typer.Option("--unset", help=N_("Remove the setting."))] = False,
) -> None:
    home = Home.locate()
    if unset and (setting is None or value is not None):
        message = _("--unset takes one setting and no value")
        raise Failure(message, _("for example: koikoi config relay --unset"), Exit.USAGE)
    if setting is None:
        current = home.config()
        say(_("Settings in {path}").format(path=home.config_path))
        say_all(columns([[name, _shown(name, getattr(current, name))] for name in SETTINGS]))
        return
    name = setting_name(setting)
    if value is None and not unset:
        say(_shown(name, getattr(home.config(), name)))
        return
    typed = _from_input(name) if value == "-" else (value or "").strip()
    tidy = setting_value(name, _usable(name, typed) if typed else "")
    write_setting(home.config_path, name, tidy)
    say(f"{name}: {_shown(name, tidy)}")
    if name == "server" and tidy:
        _note_foreign_token(home, tidy)


def _from_input(name: str) -> str:
    if not (typed := read_secret(f"{name}:").strip()):
        message = _("no value came from standard input, so {setting} was left as it is")
        hint = _("to remove it: koikoi config {setting} --unset")
        raise Failure(message.format(setting=name), hint.format(setting=name), Exit.USAGE)
    return typed


def _usable(name: str, typed: str) -> str:
    """Checked by the code that will use it. Reading the file checks less, so that it opens."""
    try:
        match name:
            case "server" | "token_server" if is_url(typed):
                return server_url(typed)
            case "relay" if is_url(typed):
                return parse_relay(typed)
            case "public_relays":
                relays = parse_public_relays(typed)
                return "default" if relays is None else ",".join(relays) or "off"
            case "token":
                check_token(typed)
            case "rules":
                return _rules(typed)
    except (BadAddress, BadServerRequest) as error:
        raise BadSetting(f"{name}: {error}") from None
    return typed


def _rules(typed: str) -> str:
    if is_preset(typed):
        return narrowed(typed).lower()
    load_rules(path := os.path.expanduser(typed))
    return os.path.abspath(path)


def _note_foreign_token(home: Home, server: str) -> None:
    with suppress(BadConfig):  # the next command that needs the file will say
        if (current := home.config()).token and not is_token_for(server, current):
            message = _(
                "Your token belongs to {server}, and is sent to no other. "
                "If the new server needs one: koikoi config token -"
            )
            say(message.format(server=current.token_owner))


def _shown(name: str, value: str | None) -> str:
    if value is None:
        return _("(not set)")
    return _("(set, and not shown)") if name == "token" else value
