"""`koikoi review`: where a match was lost, and whether it was the cards."""

import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

import typer

from koikoi_net.bots.review import Decision, Review
from koikoi_net.cli.checked_match import CheckedMatch, checked_match
from koikoi_net.cli.options import JsonFlag, MatchNumber, OneSource, exclusive
from koikoi_net.cli.output import for_shell
from koikoi_net.cli.records import record_outcome
from koikoi_net.cli.reviewing import own_seat, print_summary, reviewed, reviewer
from koikoi_net.coaching.luck import luck_of
from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.reviews import review_json
from koikoi_net.game.luck import luck_report
from koikoi_net.language import N_, _
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.storage.matches import ROLES, StoredMatch
from koikoi_net.storage.names import folded
from koikoi_net.terminal.lines import say, say_json
from koikoi_net.terminal.plain.luck import count_lines
from koikoi_net.text import joined, listed, quoted
from koikoi_net.wording import review as words
from koikoi_net.wording.match import Names


def review(
    source: OneSource = None,
    number: MatchNumber = 1,
    player: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=N_("Review this player's choices, in place of your own.")
        ),
    ] = None,
    both: Annotated[bool, typer.Option("--both", help=N_("Review both players alike."))] = False,
    every: Annotated[
        bool,
        typer.Option("--all", help=N_("List every choice. Into a file or a pipe, it always does.")),
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help=N_("Also count the brights and sake cups."))
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    exclusive(player=player, both=both)
    match = checked_match(source, number)
    if being_played(match):
        message = _("this match is still being played, so it cannot be reviewed")
        raise Failure(message, _("finish it first, with: koikoi resume"), Exit.INCOMPLETE)
    asked = None if player is None else _seat_of(player, match.names)
    found = reviewed(reviewer(match))
    luck = luck_of(match.record, found)
    if as_json:
        say_json(review_json(found, luck))
    else:
        reader = own_seat(match) if asked is None and not both else asked
        typed = [] if source is None else [for_shell(source)]
        typed += [f"--match {number}"] if number > 1 else []
        say(record_outcome(match.record), "")
        print_summary(found, luck, match.names, reader, " ".join(["koikoi replay", *typed]))
        if explain:
            say("", *count_lines(luck_report(match.record), match.names))
        if found.decisions:
            _print_the_rest(found, match.names, reader, every=every or not sys.stdout.isatty())
    if match.code:
        hint = _("only the rounds that are settled were reviewed; koikoi verify says more")
        raise Failure(f"{match.source}: {match.heading}", hint, match.code)


def being_played(match: CheckedMatch) -> bool:
    """Whether this home can still resume the match against a person, wherever the log lies."""
    if not (match.code and match.verdict and match.verdict.log):
        return False
    folder, id = Home.locate().matches_folder, match.verdict.log.header.id
    seats = (StoredMatch(folder, id, seat) for seat in (0, 1))
    return any(seat.resumable and not Secrets.read(seat.secrets_path).bot_level for seat in seats)


def _seat_of(typed: str, names: Names) -> int:
    """By name, or by role, which also tells two players of one name apart."""
    for pair in (names, ROLES):
        seats = [seat for seat, word in enumerate(pair) if folded(word) == folded(typed)]
        if len(seats) == 1:
            return seats[0]
    message = _("{flag} cannot be {value}").format(flag="--player", value=quoted(typed))
    choices = listed([*map(for_shell, names if names[0] != names[1] else ()), *ROLES], "or")
    raise Failure(message, _("choose {choices}").format(choices=choices), Exit.USAGE)


def _print_the_rest(found: Review, names: Names, reader: int | None, *, every: bool) -> None:
    say("")
    if reader is not None:
        other = _("For {name}'s choices, add: {flag}")
        say(other.format(name=names[1 - reader], flag=f"--player {ROLES[1 - reader]}"))
    if not every:
        say(_("koikoi review --all lists every choice."))
        return
    for number, decisions in groupby(found.decisions, key=lambda decision: decision.round):
        say("", _("Round {round}").format(round=number), *_lines(decisions, names))


def _lines(decisions: Iterator[Decision], names: Names) -> Iterator[str]:
    for decision in decisions:
        turn = _("Turn {turn}.").format(turn=decision.turn)
        yield "- " + joined(turn, *words.commentary(decision, names))
