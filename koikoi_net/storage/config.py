"""`config.toml`: the defaults that a user has set. Every command reads it, so it loads little."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from koikoi_net.errors import BadName
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import (
    MAX_TOML,
    at_line,
    has_too_many_dots,
    naming,
    parse_toml,
    read_bytes,
    toml_text,
)
from koikoi_net.language import _, best_language, languages
from koikoi_net.safe_text import printable
from koikoi_net.storage.durable import locked_folder, write_file
from koikoi_net.storage.errors import BadConfig, BadSetting
from koikoi_net.text import check_name, narrowed, quoted

_MAX_VALUE = 4096
_URLS = ("relay", "server", "token_server")


@dataclass(frozen=True)
class Config:
    name: str | None = None
    language: str | None = None
    rules: str | None = None  # a preset or a path
    relay: str | None = None
    public_relays: str | None = None
    server: str | None = None
    token: str | None = field(default=None, repr=False)
    token_server: str | None = None  # whose token it is; in a file without this, `server`'s

    @property
    def token_owner(self) -> str | None:
        return (self.token_server or self.server) if self.token else None


SETTINGS = [setting.name for setting in fields(Config)]


def setting_name(typed: str) -> str:
    if (name := _tidy_name(typed)) not in SETTINGS:
        from difflib import get_close_matches

        nearest = get_close_matches(name[:80], SETTINGS, n=1, cutoff=0)[0]
        message = _("unknown setting {typed}; the nearest is {nearest}")
        raise BadSetting(message.format(typed=quoted(typed), nearest=nearest))
    return name


def setting_value(name: str, typed: object) -> str | None:
    """None for an empty value. A message never repeats the value, which may be secret."""
    if not isinstance(typed, str):
        raise BadSetting(_("{setting} must be text in quotes").format(setting=name))
    # Whatever is written must be small enough to be read again.
    if len(typed) > _MAX_VALUE or has_too_many_dots(typed):
        raise BadSetting(_("{setting} is too long").format(setting=name))
    try:
        return _checked(name, typed.strip()) if typed.strip() else None
    except BadName as error:
        raise BadSetting(str(error)) from None


def _checked(name: str, value: str) -> str:
    """Only a URL's look is checked. What dials it, and `koikoi config`, check the rest."""
    if name == "name":
        return check_name(value)
    if name == "language":
        if language := best_language([narrowed(value)]):
            return language
        message = _("{setting} must be one of: {choices}")
    elif name == "rules":
        if printable(value) == value:
            return value
        message = _("{setting} must be a preset or a file")
    elif not value.isprintable() or (name == "token" and not value.isascii()):
        message = _("{setting} holds a character that cannot be sent")
    elif name in _URLS and not value.lower().startswith(("http://", "https://")):
        message = _("{setting} must be a URL that begins with https:// or http://")
    else:
        return value
    raise BadSetting(message.format(setting=name, choices=", ".join(languages())))


def read_config(path: Path) -> Config:
    text, table = _read(path)
    values: dict[str, str | None] = {}
    with naming(path, BadConfig):
        for key, typed in table.items():
            try:
                if (name := setting_name(key)) in values:
                    raise BadSetting(_("{setting} is given twice").format(setting=name))
                values[name] = setting_value(name, typed)
            except BadSetting as error:
                raise UnreadableFile(at_line(text, key, error)) from None
    return Config(**values)


def write_setting(path: Path, name: str, value: str | None) -> None:
    """Set one value, or remove it. A token stays with the server that it was given for."""
    with locked_folder(path.parent):
        # The file may hold a bad value, which this is here to mend.
        table = _read(path)[1]
        old = {_tidy_name(key): text for key, text in table.items() if isinstance(text, str)}
        changes = {name: value}
        if name == "token":
            changes["token_server"] = (old.get("server") or None) if value else None
        elif name == "server" and old.get("token") and not old.get("token_server"):
            changes["token_server"] = old.get("server") or value
        write_settings(path, changes)


def write_settings(path: Path, changes: Mapping[str, str | None]) -> None:
    """Keeps the user's comments and layout. The caller holds the home's lock."""
    import tomlkit  # slow to load, and only this needs it

    document = tomlkit.parse(_read(path)[0])
    for name, value in changes.items():
        for key in [key for key in document if _tidy_name(key) == name]:
            if key != name or value is None:
                del document[key]
        if value is not None:
            document[name] = value
    write_file(path.resolve(), tomlkit.dumps(document).encode())


def _tidy_name(typed: str) -> str:
    return re.sub("[- ]", "_", narrowed(typed).strip().lower())


def _read(path: Path) -> tuple[str, dict[str, object]]:
    if not path.exists():
        return "", {}
    with naming(path, BadConfig):
        text = toml_text(read_bytes(path, MAX_TOML))
        return text, parse_toml(text)
