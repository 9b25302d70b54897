"""The rules as an invite's link names them, for a guest to read before the two have met."""

from collections.abc import Iterable

from koikoi_net.formats.errors import BadRules
from koikoi_net.formats.rule_options import find_preset, with_options
from koikoi_net.game.rules import Rules, written


def rules_in_link(rules: Rules) -> tuple[tuple[str, str], ...]:
    preset = rules.nearest_preset
    fields = {"rules": preset, "rounds": rules.rounds, **rules.changes_to(preset)}
    return tuple((name, written(value)) for name, value in fields.items())


def rules_from_link(fields: Iterable[tuple[str, str]]) -> Rules | None:
    """None if the link names none, or any that this release does not know."""
    options = dict(fields)
    try:
        return with_options(find_preset(options.pop("rules", None)), options.items())
    except BadRules:
        return None
