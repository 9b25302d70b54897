"""`koikoi stats`: your record, your calls, your yaku, and whether you are getting better."""

import sys
from typing import Annotated

import typer

from koikoi_net.cli.career import make_reviews, own_career
from koikoi_net.cli.options import JsonFlag
from koikoi_net.cli.selecting import AgainstFlag, SinceFlag, UnderFlag, UntilFlag, selection_of
from koikoi_net.coaching.stats import Stats
from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.stats import stats_json
from koikoi_net.language import N_, _
from koikoi_net.storage.career import Career
from koikoi_net.storage.selection import Selection
from koikoi_net.terminal.lines import say, say_all, say_json
from koikoi_net.terminal.plain.stats import section_lines
from koikoi_net.wording import stats as words

ReviewFlag = Annotated[
    bool | None,
    typer.Option(
        "--review/--no-review",
        help=N_("Review the matches that lack it. It does by default, except with --json."),
    ),
]


def stats(
    against: AgainstFlag = None,
    rules: UnderFlag = None,
    since: SinceFlag = None,
    until: UntilFlag = None,
    review: ReviewFlag = None,
    as_json: JsonFlag = False,
) -> None:
    selection = selection_of(against, rules, since, until)
    career, code = own_career(selection, ask=not as_json)
    if not as_json:
        _print_counts(career, selection)
    interrupted = False
    try:
        if review or (review is None and not as_json):
            make_reviews(career, career.unreviewed())
    except KeyboardInterrupt:
        interrupted = True
    if as_json:
        say_json(stats_json(career.stats()))
    else:
        _print_costs(career.stats())
    if interrupted:
        hint = _("the reviews that were made are kept, and the next run goes on from there")
        raise Failure(_("interrupted"), hint, Exit.INTERRUPTED)
    raise typer.Exit(code)


def _print_counts(career: Career, selection: Selection) -> None:
    if career.matches:
        say(words.scope(len(career.matches), career.matches[-1].played.started))
    elif selection == Selection():
        say(_("You have finished no match yet. Try: koikoi practice"))
    else:
        say(_("No finished match fits. koikoi matches lists them all."))
    if career.against_oneself:
        say(words.against_oneself(career.against_oneself))
    if career.matches:
        say_all(section_lines(words.counted(career.stats()), sys.stdout.encoding))


def _print_costs(found: Stats) -> None:
    say_all(section_lines(words.judged(found), sys.stdout.encoding))
    if found.habits:
        say("", _("koikoi drill sets you your clear mistakes again, until you get them right."))
    if found.unreviewed:
        say("", words.still_unreviewed(found.unreviewed))
