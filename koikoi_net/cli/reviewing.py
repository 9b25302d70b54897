"""Reviewing a match while the player waits, and the summary that they read first."""

from collections.abc import Callable
from functools import partial

from koikoi_net.bots.review import Review, review
from koikoi_net.cli.checked_match import CheckedMatch
from koikoi_net.cli.output import progress_bar
from koikoi_net.coaching.luck import Luck
from koikoi_net.language import _
from koikoi_net.storage.home import Home
from koikoi_net.storage.reviews import reader_of, review_of
from koikoi_net.terminal.lines import say
from koikoi_net.text import joined
from koikoi_net.wording import review as words
from koikoi_net.wording.match import Names


def reviewer(match: CheckedMatch) -> Callable[..., Review]:
    """It takes a `progress`, or nothing. A match of this home's is only ever reviewed once."""
    if match.verdict and match.verdict.log and not match.code:
        return partial(review_of, Home.locate(), match.verdict.log)
    return partial(review, match.record)


def own_seat(match: CheckedMatch) -> int | None:
    log = match.verdict and match.verdict.log
    return reader_of(Home.locate(), log) if log else None


def reviewed(make: Callable[..., Review]) -> Review:
    with progress_bar(_("Reviewing")) as progress:
        return make(progress)


def print_summary(
    found: Review, luck: Luck | None, names: Names, reader: int | None, replay: str
) -> None:
    """`replay` is the command that opens the match."""
    say(*words.summary(found, luck, names, reader))
    if not found.decisions:
        return
    say(words.caveat(), "")
    if found.mistakes_of(reader):
        say(_("To try each position yourself before you read the answers, press n in:"))
        say(f"  {replay}", "")
    say(words.worst_heading(found, names, reader))
    for decision in found.worst(seat=reader):
        say("- " + joined(words.headline(decision, names), *words.correction(decision)))
