"""`koikoi review`: where a match was lost, and whether it was the cards."""

import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

import typer

from koikoi_net.bots.review import Decision, Review
from koikoi_net.cli.checked_match import CheckedMatch, checked_match
from koikoi_net.cli.options import JsonFlag, MatchNumber, OneSource
from koikoi_net.cli.records import record_outcome
from koikoi_net.cli.reviewing import print_summary, reviewed
from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.reviews import review_json
from koikoi_net.language import N_, _
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.storage.matches import StoredMatch
from koikoi_net.terminal.lines import say, say_json
from koikoi_net.text import joined
from koikoi_net.wording import review as words
from koikoi_net.wording.match import Names


def review(
    source: OneSource = None,
    number: MatchNumber = 1,
    every: Annotated[
        bool,
        typer.Option("--all", help=N_("List every choice. Into a file or a pipe, it always does.")),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    match = checked_match(source, number)
    if being_played(match):
        message = _("this match is still being played, so it cannot be reviewed")
        raise Failure(message, _("finish it first, with: koikoi resume"), Exit.INCOMPLETE)
    found = reviewed(match.record)
    if as_json:
        say_json(review_json(found))
    else:
        say(record_outcome(match.record), "")
        print_summary(found, match.names)
        _print_choices(found, match.names, every or not sys.stdout.isatty())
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


def _print_choices(found: Review, names: Names, every: bool) -> None:
    if not found.decisions:
        return
    say("", _("koikoi replay shows each position, and lets you try it yourself."))
    if not every:
        say(_("koikoi review --all lists every choice."))
        return
    for number, decisions in groupby(found.decisions, key=lambda decision: decision.round):
        say("", _("Round {round}").format(round=number), *_lines(decisions, names))


def _lines(decisions: Iterator[Decision], names: Names) -> Iterator[str]:
    for decision in decisions:
        turn = _("Turn {turn}.").format(turn=decision.turn)
        yield "- " + joined(turn, *words.commentary(decision, names))
