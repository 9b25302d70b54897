"""Invites that nobody has taken yet, kept so that a host who reloads waits under the same one."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from koikoi_net.crypto.hashes import hash32
from koikoi_net.formats.link_rules import rules_from_link, rules_in_link
from koikoi_net.game.rules import Rules
from koikoi_net.safe_text import is_name
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.home import Home

VERSION = 1


@dataclass(frozen=True)
class OpenInvite:
    code: str = field(repr=False)
    name: str
    rules: Rules

    @property
    def id(self) -> str:
        return code_id(self.code)

    def keep(self, home: Home) -> None:
        rules = dict(rules_in_link(self.rules))
        stored = {"version": VERSION, "code": self.code, "name": self.name, "rules": rules}
        write_file(self._path(home), json.dumps(stored).encode())

    def drop(self, home: Home) -> None:
        self._path(home).unlink(missing_ok=True)

    def _path(self, home: Home) -> Path:
        return _folder(home) / f"{self.id}.json"


def code_id(code: str) -> str:
    """A name for a code that is too short to lead back to it."""
    return hash32("invite-id", code.encode())[:4].hex()


def open_invites(home: Home) -> list[OpenInvite]:
    """The newest first. One that this release cannot read is left out, and left alone."""
    invites = []
    for path in sorted(_folder(home).glob("*.json"), key=lambda path: -path.stat().st_mtime):
        with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
            stored = json.loads(path.read_bytes())
            # Its file is named after its code, so a code that has changed is noticed.
            is_sound = code_id(stored["code"]) == path.stem and is_name(stored["name"])
            rules = rules_from_link(stored["rules"].items())
            if stored["version"] == VERSION and is_sound and rules:
                invites.append(OpenInvite(stored["code"], stored["name"], rules))
    return invites


def _folder(home: Home) -> Path:
    return home.path / "invites"
