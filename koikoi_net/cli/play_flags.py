"""The flags that the commands which play have in common."""

import math
from dataclasses import dataclass
from typing import Annotated, Self

import typer

from koikoi_net.bots.levels import LEVELS
from koikoi_net.cli.options import exclusive, for_example, one_of, parsed
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import N_, _
from koikoi_net.terminal.lines import in_terminal
from koikoi_net.text import check_name

NameFlag = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help=N_("Your name in this match."))
]
BotFlag = Annotated[
    str | None,
    typer.Option(
        "--bot", metavar="LEVEL", help=N_("Let a bot (random, easy, normal) play your seat.")
    ),
]
TimeoutFlag = Annotated[
    float | None,
    typer.Option("--timeout", metavar="SECONDS", help=N_("How long to wait for an absent player.")),
]
MatchesFlag = Annotated[
    int | None,
    typer.Option("--matches", min=1, metavar="N", help=N_("Play N matches, without asking.")),
]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help=N_("Accept your friend's rules."))]


@dataclass(frozen=True)
class PlayFlags:
    """Who plays this seat, and through what."""

    name: str | None
    bot: str | None
    timeout: float | None
    matches: int | None
    plain: bool
    as_json: bool
    yes: bool

    @classmethod
    def checked(
        cls,
        name: str | None,
        bot: str | None,
        timeout: float | None,
        matches: int | None,
        plain: bool,
        as_json: bool,
        yes: bool = False,
    ) -> Self:
        exclusive(plain=plain, json=as_json)
        if timeout is not None and not 0 < timeout <= math.inf:
            raise Failure(_("--timeout must be above 0"), for_example("--timeout 600"), Exit.USAGE)
        if name is not None:
            name = parsed("--name", check_name, name.strip(), "Aki")
        if bot is not None:
            bot = one_of("--bot", bot, LEVELS)
        return cls(name, bot, timeout, matches, plain, as_json, yes)

    @property
    def attended(self) -> bool:
        """Whether a person at a terminal plays."""
        return in_terminal() and not self.as_json and not self.bot
