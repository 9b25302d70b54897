"""Reviewing a match while the player waits, and the summary that they read first."""

from koikoi_net.bots.review import Review, review
from koikoi_net.cli.output import progress_bar
from koikoi_net.game.records import Record
from koikoi_net.language import _
from koikoi_net.terminal.lines import say
from koikoi_net.text import joined
from koikoi_net.wording import review as words
from koikoi_net.wording.match import Names


def reviewed(record: Record) -> Review:
    with progress_bar(_("Reviewing")) as progress:
        return review(record, progress)


def print_summary(found: Review, names: Names) -> None:
    say(*words.summary(found, names))
    if not found.decisions:
        return
    say(words.caveat(), "", words.worst_heading(found))
    for decision in found.worst():
        say("- " + joined(words.headline(decision, names), *words.correction(decision)))
