"""`koikoi practice`: a match against a bot."""

from typing import Annotated

import typer

from koikoi_net.bots.levels import LEVELS
from koikoi_net.bots.names import practice_level
from koikoi_net.cli.options import (
    JsonFlag,
    PlainFlag,
    RoundsFlag,
    RulesFlag,
    SetFlag,
    chosen_rules,
    one_of,
)
from koikoi_net.cli.play_flags import BotFlag, MatchesFlag, NameFlag, PlayFlags
from koikoi_net.cli.run_match import run_match
from koikoi_net.language import N_
from koikoi_net.link.plans import Practising
from koikoi_net.storage.errors import DamagedHome
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import IndexedMatch, summarise
from koikoi_net.storage.matches import stored_matches

# Long enough to meet a yaku and a koi-koi, and short enough to finish.
_FIRST_ROUNDS = 3
# Whoever has finished more than these against people is no beginner.
_NEWCOMER_MATCHES = 3

LevelFlag = Annotated[
    str | None,
    typer.Option(
        "--level",
        metavar="LEVEL",
        help=N_("The opponent: random, easy or normal. It is easy until you win, and then normal."),
    ),
]


def practice(
    level: LevelFlag = None,
    rules: RulesFlag = None,
    settings: SetFlag = None,
    rounds: RoundsFlag = None,
    matches: MatchesFlag = None,
    name: NameFlag = None,
    bot: BotFlag = None,
    plain: PlainFlag = False,
    as_json: JsonFlag = False,
) -> None:
    playing = PlayFlags.checked(name, bot, None, matches, plain, as_json)
    chosen, home = chosen_rules(rules, settings, rounds), Home.locate()
    gentler = _beginners_level(home) if level is None and playing.attended else None
    if gentler and not (rules or settings or rounds or home.config().rules):
        chosen = chosen.changed({"rounds": _FIRST_ROUNDS})
    opponent = (gentler or "normal") if level is None else one_of("--level", level, LEVELS)
    run_match(playing, Practising(opponent, chosen))


def _beginners_level(home: Home) -> str | None:
    """`easy` at first, and then the latest practice's level for as long as it is not beaten."""
    finished = [seats for seats in stored_matches(home) if not seats[0].resumable]
    try:
        for seats in finished[: _NEWCOMER_MATCHES + 1]:
            match = IndexedMatch(seats, summarise(seats[0]))
            if match.is_against_a_bot_name and match.summary.finished:
                level = practice_level(match.summary.names)
                return None if match.summary.winner == 0 or level == "normal" else level
    except DamagedHome:
        return None
    return "easy" if len(finished) <= _NEWCOMER_MATCHES else None
