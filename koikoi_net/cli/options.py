"""Flags that several commands share."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

import typer

from koikoi_net.errors import Exit, Failure, KoiKoiError
from koikoi_net.formats.rule_files import load_rules
from koikoi_net.formats.rule_options import with_options
from koikoi_net.game.rules import Rules
from koikoi_net.language import N_, _
from koikoi_net.storage.default_rules import default_rules
from koikoi_net.storage.home import Home
from koikoi_net.text import listed, narrowed, quoted

T = TypeVar("T")

RULES_HELP = N_("A preset (standard, sdin, nintendo, koikoi-japan) or a TOML file.")

RulesFlag = Annotated[str | None, typer.Option("--rules", metavar="PRESET|FILE", help=RULES_HELP)]
SetFlag = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help=N_("Change one rule. May be repeated.")),
]
RoundsFlag = Annotated[
    int | None, typer.Option("--rounds", metavar="N", help=N_("1 to 120 rounds."))
]
PlainFlag = Annotated[bool, typer.Option("--plain", help=N_("Lines of text, not the full screen."))]
JsonFlag = Annotated[bool, typer.Option("--json", help=N_("One JSON object a line."))]
OneSource = Annotated[
    str | None,
    typer.Argument(
        metavar="[SOURCE]",
        help=N_("A log, a file of records, a match id or a URL. By default, the latest match."),
    ),
]
MatchNumber = Annotated[
    int, typer.Option("--match", min=1, metavar="N", help=N_("Which record of the file."))
]


def chosen_rules(
    base: str | None,
    settings: list[str] | None,
    rounds: int | None = None,
    usual: Rules | None = None,
) -> Rules:
    """With no `base`, they start from `usual`, or else from the `rules` setting."""
    options: list[tuple[str, object]] = [] if rounds is None else [("rounds", rounds)]
    for setting in settings or []:
        name, equals, value = narrowed(setting).partition("=")
        if not equals:
            message = _("--set needs OPTION=VALUE, not {value}").format(value=quoted(setting))
            raise Failure(message, for_example("--set must_match=yes"), Exit.USAGE)
        options.append((name, value.strip().strip("\"'")))
    start = (usual or default_rules(Home.locate())) if base is None else load_rules(base)
    return with_options(start, options)


def for_example(typed: str) -> str:
    return _("for example: {example}").format(example=typed)


def parsed(flag: str, parse: Callable[[str], T], text: str, example: str) -> T:
    try:
        return parse(text)
    except KoiKoiError as error:
        raise Failure(f"{flag}: {error}", for_example(f"{flag} {example}"), Exit.USAGE) from None


def one_of(flag: str, text: str, allowed: Iterable[str]) -> str:
    if (tidy := narrowed(text).strip().lower()) not in allowed:
        hint = _("choose {choices}").format(choices=listed(list(allowed), "or"))
        raise Failure(
            _("{flag} cannot be {value}").format(flag=flag, value=quoted(text)), hint, Exit.USAGE
        )
    return tidy


def exclusive(**flags: object) -> None:
    given = ["--" + name.replace("_", "-") for name, value in flags.items() if value]
    if len(given) > 1:
        message = _("{flags} cannot be used together").format(flags=listed(given))
        raise Failure(message, _("give one of them"), Exit.USAGE)
