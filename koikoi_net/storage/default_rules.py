"""The rules that the `rules` setting names."""

import os
from pathlib import Path

from koikoi_net.formats.rule_files import is_preset, parse_rules
from koikoi_net.formats.rule_options import find_preset
from koikoi_net.formats.user_files import MAX_TOML, naming, read_bytes
from koikoi_net.game.rules import Rules
from koikoi_net.language import N_
from koikoi_net.storage.errors import BadDefaultRules
from koikoi_net.storage.home import Home


def default_rules(home: Home) -> Rules:
    if not (path := default_rules_path(home)):
        return find_preset(home.config().rules or "standard")
    with naming(path, BadDefaultRules, N_("cannot read your default rules in {path}: {cause}")):
        return parse_rules(read_bytes(path, MAX_TOML))


def default_rules_path(home: Home) -> Path | None:
    """A relative path in the settings starts in the home."""
    setting = home.config().rules
    return home.path / os.path.expanduser(setting) if setting and not is_preset(setting) else None
