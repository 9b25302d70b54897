"""`koikoi drill`: your own clear mistakes, set again until you get them right."""

from contextlib import suppress
from typing import Annotated

import trio
import typer

from koikoi_net.cli.career import make_reviews, own_career
from koikoi_net.cli.options import JsonFlag, PlainFlag, exclusive
from koikoi_net.coaching.drill import USUAL_COUNT
from koikoi_net.language import N_, _
from koikoi_net.play.frontend import InputEnded
from koikoi_net.storage.drilling import Drill
from koikoi_net.storage.selection import Selection
from koikoi_net.terminal.json_lines import emit
from koikoi_net.terminal.lines import has_full_screen, say
from koikoi_net.terminal.plain.drill import drill_in_json, drill_in_lines
from koikoi_net.wording import drill as words


def drill(
    count: Annotated[
        int,
        typer.Option(
            min=1, metavar="N", help=N_("Set at most N positions. It is 10 if not given.")
        ),
    ] = USUAL_COUNT,
    plain: PlainFlag = False,
    as_json: JsonFlag = False,
) -> None:
    exclusive(plain=plain, json=as_json)
    career, code = own_career(Selection())
    session = Drill(career, count)
    make_reviews(career, session.wanted(), enough=lambda: not session.wanted())
    session.begin()
    if as_json or plain or not has_full_screen():
        with suppress(InputEnded):
            trio.run(drill_in_json if as_json else drill_in_lines, session)
    elif position := session.next_position():
        from koikoi_net.terminal.fullscreen.run import show_full_screen
        from koikoi_net.terminal.replay.drilling import Drilling

        show_full_screen(Drilling(session, position))

    if as_json:
        right = sum(graded.right for graded in session.results)
        emit("done", answered=len(session.results), right=right, ready=session.ready)
    elif session.count:
        say("", words.closing(session.results, session.ready))
    else:
        say(words.nothing_to_drill(bool(career.matches), session.resting))
        if not career.matches:
            say(_("Try: koikoi practice"))
    raise typer.Exit(code)
