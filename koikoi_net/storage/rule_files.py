"""Moved to `formats`. This stays until the commands import it from there."""

from koikoi_net.formats.rule_files import load_rules as load_rules
from koikoi_net.storage.default_rules import default_rules as default_rules
