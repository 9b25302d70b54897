"""Rules files: TOML with `extends`, any options, and a `[points]` table."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from koikoi_net.formats.errors import BadRules, BadRulesFile, UnreadableFile
from koikoi_net.formats.rule_options import find_preset, flattened, option_name, with_options
from koikoi_net.formats.user_files import (
    MAX_TOML,
    at_line,
    naming,
    parse_toml,
    read_bytes,
    toml_text,
)
from koikoi_net.game.rules import STANDARD, Rules
from koikoi_net.language import N_, _

# TOML has no `True`, `yes` or `sdin`, but in a rules file each can mean only one thing.
_BARE_WORD = re.compile(r"(?m)^([^#=\n]+=[ \t]*)([A-Za-z][\w-]*)(?=[ \t]*(?:#|$))")


def load_rules(preset_or_file: str) -> Rules:
    """Raises `BadRules` for an unknown preset and `BadRulesFile` for a bad file."""
    path = Path(preset_or_file)
    try:
        return find_preset(preset_or_file)
    except BadRules:
        if not (path.suffix or len(path.parts) > 1 or os.path.exists(preset_or_file)):
            raise
    with naming(path, BadRulesFile, N_("cannot read the rules in {path}: {cause}")):
        return parse_rules(read_bytes(path, MAX_TOML))


def is_preset(typed: str) -> bool:
    with suppress(BadRules):
        return bool(find_preset(typed))
    return False


def parse_rules(data: bytes) -> Rules:
    # No rule holds free text, so all of the file may lose its full-width forms.
    text = normalize("NFKC", toml_text(data))
    options = list(flattened(parse_toml(_BARE_WORD.sub(r'\1"\2"', text))))
    if not options:
        raise UnreadableFile(_("it is empty, or sets no option"))
    bases = [(name, value) for name, value in options if option_name(name) == "extends"]
    settings = [option for option in options if option_name(option[0]) != "extends"]
    name = ""  # of the option being read, so that a fault can be given its line

    def read_in_turn() -> Iterator[tuple[str, object]]:
        nonlocal name
        for setting in settings:
            name = setting[0]
            yield setting

    try:
        base = STANDARD
        for index, (name, preset) in enumerate(bases):  # noqa: B007 (the handler names it)
            if index:
                raise BadRules(_("{setting} is given twice").format(setting="extends"))
            base = find_preset(preset)
        return with_options(base, read_in_turn())
    except BadRules as error:
        raise UnreadableFile(at_line(text, name.removeprefix("points."), error)) from None
