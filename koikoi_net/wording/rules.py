"""Rule sets as plain statements of what holds."""

from collections.abc import Mapping
from typing import NamedTuple

from koikoi_net.game.rules import PRESETS, Rules, Value
from koikoi_net.language import N_, _, ngettext, pgettext
from koikoi_net.wording.match import points
from koikoi_net.wording.yaku import yaku_name

# Stands for every number that has no sentence of its own.
_ANY = ...

# For each option, what holds at each of its values.
_STATEMENTS: Mapping[str, Mapping[object, str]] = {
    "rounds": {_ANY: N_("The match ends after round {value}.")},
    "first_dealer": {
        "cut": N_("The players cut for the first deal."),
        "host": N_("The host deals first."),
        "guest": N_("The guest deals first."),
    },
    "must_match": {
        True: N_("If a card in your hand can capture, you must play one that can."),
        False: N_("You may play any card, even when another could capture."),
    },
    "table_pairs_redeal": {
        True: N_("Four pairs on the table are dealt again."),
        False: N_("Four pairs on the table are played."),
    },
    "lucky_hands": {
        "win": N_("A hand with a whole month or four pairs is lucky, and wins the round at once."),
        "redeal": N_("A hand with a whole month is dealt again, and four pairs are played."),
        "off": N_("A hand with a whole month or four pairs is played like any other."),
    },
    "lucky_points": {_ANY: N_("Where a lucky hand wins, it is paid {points}.")},
    "cup_is_chaff": {
        True: N_("The sake cup counts as chaff as well as an animal."),
        False: N_("The sake cup counts only as an animal."),
    },
    "rain_out": {
        True: N_("A pile with the rain man in it has no viewing yaku."),
        False: N_("The rain man does not spoil the viewing yaku."),
    },
    "fog_out": {
        True: N_("A pile with any paulownia in it has no viewing yaku."),
        False: N_("Paulownia does not spoil the viewing yaku."),
    },
    "viewing_needs_yaku": {
        True: N_("The viewing yaku count only in a pile that has some other yaku."),
        False: N_("The viewing yaku count by themselves."),
    },
    "set_extras": {
        True: N_(
            "Further animals and ribbons add a point each to the sets of their kind, and only "
            "the best yaku of each kind counts."
        ),
        False: N_("Sets of three animals or ribbons do not grow, and add to the other yaku."),
    },
    "viewing_call_bonus": {
        0: N_("A koi-koi call adds nothing to the viewing yaku."),
        _ANY: N_("Once you have called koi-koi, each of your viewing yaku gains {points}."),
    },
    "max_calls": {
        0: N_("You may call koi-koi any number of times."),
        1: N_("You may call koi-koi only once in a round."),
        _ANY: N_("You may call koi-koi at most {value} times in a round."),
    },
    "own_call_bonus": {
        True: N_(
            "The winner gains a point for each of their own calls. Four or more calls multiply "
            "the payment instead, by their number less two."
        ),
        False: N_("The winner gains no points for their own calls."),
    },
    "call_multiplier": {
        True: N_("The winner's own calls multiply the payment: one by 2, two by 3, and so on."),
        False: N_("There is no multiplier for each of the winner's own calls."),
    },
    "double_at": {
        0: N_("A win is never doubled for its size."),
        _ANY: N_("A win with yaku worth {points} or more is doubled."),
    },
    "double_after_call": {
        True: N_("A win is doubled if the loser had called koi-koi."),
        False: N_("A win is not doubled if the loser had called koi-koi."),
    },
    "comeback": {
        True: N_(
            "A win over a player whose own yaku are worth {big} or more is a comeback: it pays "
            "four times, in place of any doubling."
        ),
        False: N_("There is no bonus for a comeback."),
    },
    "dealer_privilege": {
        0: N_("If nobody stops, nobody is paid."),
        _ANY: N_("If nobody stops, the dealer is paid {points}."),
    },
    "swap_after_draw": {
        True: N_("After a drawn round, the other player deals."),
        False: N_("After a drawn round, the same player deals again."),
    },
    "stake": {
        0: N_("Both start at 0, and the loser of a round pays nothing."),
        _ANY: N_("Both start with {points} and pay each other. Whoever runs out loses."),
    },
}
_YAKU_STATEMENTS: Mapping[object, str] = {
    0: N_("The yaku {yaku} is not played."),
    _ANY: N_("The yaku {yaku} is worth {points}."),
}
# In the order in which they apply.
_MULTIPLIERS = ("own_call_bonus", "call_multiplier", "double_at", "double_after_call", "comeback")


class Section(NamedTuple):
    heading: str
    statements: list[str]


def statement(rules: Rules, option: str) -> str:
    value, yaku = _in_effect(rules)[option], option.partition(".")[2]
    sentences = _YAKU_STATEMENTS if yaku else _STATEMENTS[option]
    return _(sentences.get(value) or sentences[_ANY]).format(
        value=value,
        points=points(value) if isinstance(value, int) else "",
        big=points(rules.double_at),
        yaku=yaku and yaku_name(yaku),
    )


def multipliers(rules: Rules) -> list[str]:
    """Each way in which a payment grows under these rules, or else that there is none."""
    ways = [statement(rules, option) for option in _multiplying(rules)]
    return ways or [_("A win pays just what its yaku are worth.")]


def rules_name(rules: Rules) -> str:
    """`nintendo rules with 2 changes`."""
    count = len(rules.changes_to(rules.nearest_preset))
    preset = preset_name(rules.nearest_preset)
    if not count:
        return _("{preset} rules").format(preset=preset)
    said = ngettext(
        "{preset} rules with {count} change", "{preset} rules with {count} changes", count
    )
    return said.format(preset=preset, count=count)


def preset_name(preset: str) -> str:
    """The others are named after a site or an app."""
    names = {"standard": pgettext("preset", "standard"), "nintendo": pgettext("preset", "nintendo")}
    return names.get(preset, preset)


def rules_title(rules: Rules) -> str:
    said = ngettext("{rules}, {count} round", "{rules}, {count} rounds", rules.rounds)
    return said.format(rules=rules_name(rules), count=rules.rounds)


def options_in_sections(rules: Rules) -> tuple[list[str], list[str], list[str]]:
    """Those that multiply, those of the nearest preset, and the changes to it. None is in two."""
    preset = rules.nearest_preset
    changes = list(rules.changes_to(preset))
    multiplying = [name for name in _multiplying(rules) if name not in changes]
    own = [n for n in PRESETS[preset].changes_to("standard") if n not in (*changes, *multiplying)]
    return multiplying, own, changes


def rule_sections(rules: Rules) -> list[Section]:
    """The multipliers, and whatever else is not as in `standard` or the nearest preset."""
    preset, (multiplying, own, changes) = rules.nearest_preset, options_in_sections(rules)
    ways = [statement(rules, name) for name in multiplying]
    ways = ways if _multiplying(rules) else multipliers(rules)
    sections = [
        Section(_("Playing by {rules}.").format(rules=rules_title(rules)), ways),
        Section(
            _("As in {preset}, and unlike the standard rules:").format(preset=preset_name(preset)),
            [statement(rules, name) for name in own],
        ),
        Section(
            _("Changed from {preset}:").format(preset=preset_name(preset)),
            [statement(rules, name) for name in changes],
        ),
    ]
    return [sections[0], *(section for section in sections[1:] if section.statements)]


def rules_summary(rules: Rules) -> list[str]:
    """The sections as lines of text."""
    return [
        line
        for heading, statements in rule_sections(rules)
        for line in (heading, *(f"- {said}" for said in statements))
    ]


def _in_effect(rules: Rules) -> dict[str, Value]:
    """A comeback needs some base to count as big."""
    return rules.options() | {"comeback": rules.comeback and rules.double_at > 0}


def _multiplying(rules: Rules) -> list[str]:
    return [option for option in _MULTIPLIERS if _in_effect(rules)[option]]
