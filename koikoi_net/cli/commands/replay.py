"""`koikoi replay`: verify first, then show as much as is sound."""

from pathlib import Path
from typing import Annotated

import typer

from koikoi_net.cli.checked_match import CheckedMatch, checked_match
from koikoi_net.cli.options import MatchNumber, OneSource, PlainFlag, exclusive
from koikoi_net.cli.records import record_outcome
from koikoi_net.cli.reviewing import own_seat, reviewer
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import N_, _
from koikoi_net.protocol.snapshots import Snapshot, snapshots_of_log, snapshots_of_record
from koikoi_net.terminal.lines import has_full_screen, say, say_all, say_json
from koikoi_net.terminal.plain.replay import replay_lines
from koikoi_net.wording.verdicts import describe, meaning


def replay(
    source: OneSource = None,
    number: MatchNumber = 1,
    plain: PlainFlag = False,
    as_json: Annotated[
        bool, typer.Option("--json", help=N_("Print the match as a record."))
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(
            "--html", metavar="FILE", help=N_("Write it as one web page, to send to anyone.")
        ),
    ] = None,
    web: Annotated[bool, typer.Option("--web", help=N_("Open it in the browser."))] = False,
) -> None:
    exclusive(plain=plain, json=as_json, html=html)
    exclusive(plain=plain, json=as_json, web=web)
    match = checked_match(source, number)
    if html or web:
        from koikoi_net.cli.replay_page import write_page

        write_page(match, html, browse=web)
    elif as_json:
        _print_record(match)
    else:
        _show(match, plain)
    raise typer.Exit(match.code)


def _print_record(match: CheckedMatch) -> None:
    say_json(match.record.to_json())
    if match.code:
        hint = _("the record holds only the rounds that are settled; koikoi verify says more")
        raise Failure(f"{match.source}: {match.heading}", hint, match.code)


def _show(match: CheckedMatch, plain: bool) -> None:
    if (verdict := match.verdict) and verdict.log:
        snapshots, summary = snapshots_of_log(verdict.log), describe(verdict)
        closing = [match.heading, *meaning(verdict)]
    else:
        snapshots, summary = snapshots_of_record(match.record), [match.heading]
        closing = [record_outcome(match.record), match.heading]
    if snapshots and has_full_screen() and not plain:
        _show_full_screen(match, snapshots, closing)
        say_all(summary)
    else:
        say(*summary, "")
        say_all(replay_lines(snapshots, match.names))
        say("", closing[0])


def _show_full_screen(match: CheckedMatch, snapshots: list[Snapshot], closing: list[str]) -> None:
    from koikoi_net.terminal.fullscreen.run import show_full_screen
    from koikoi_net.terminal.replay.replay import Replay
    from koikoi_net.terminal.replay.reviewing import Reviewing

    shown = snapshots, match.names, match.heading, closing
    if match.code:  # It may still be played, and so is never reviewed.
        viewer = Replay(*shown)
        viewer.invalid = match.code is Exit.INVALID
    else:
        viewer = Reviewing(match.record, *shown, reviewer(match), own_seat(match))
    show_full_screen(viewer)
