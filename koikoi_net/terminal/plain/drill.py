"""A drill in lines of text, or of JSON."""

from koikoi_net.coaching.drill import Position
from koikoi_net.formats.stats import graded_json
from koikoi_net.game.choices import Choice, Resign
from koikoi_net.language import _
from koikoi_net.storage.drilling import Drill
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.json_lines import JsonLines, emit
from koikoi_net.terminal.lines import say, say_all
from koikoi_net.terminal.plain import board
from koikoi_net.terminal.plain.asking import ask, choices_meant, tidy
from koikoi_net.text import joined
from koikoi_net.wording import drill as wording
from koikoi_net.wording.review import after_trying


async def drill_in_lines(drill: Drill) -> None:
    answers = Answers()
    while position := drill.next_position():
        heading = wording.heading(len(drill.results) + 1, drill.count)
        say("", f"{heading}: {wording.question(position)}")
        if position.view.drawn is not None:
            say_all([*board.board(position.view, position.names), *board.hand_lines(position.view)])
        say_all(board.question(position.view, position.names))
        if (choice := await _choice(answers, position)) is None:
            return
        graded = drill.answer(position, choice)
        say("", joined(wording.verdict(graded), wording.schedule(graded)))
        say_all(after_trying(graded.answer, position.decision))


async def drill_in_json(drill: Drill) -> None:
    """To resign is to leave the drill."""
    lines = JsonLines(Answers())
    while position := drill.next_position():
        if (choice := await lines.choose(position.view)) == Resign():
            return
        emit("graded", **graded_json(drill.answer(position, choice)))


async def _choice(answers: Answers, position: Position) -> Choice | None:
    """None, to leave."""
    answers.forget_typing()
    prompt = _("Your choice (1-{last}, or q to leave):").format(last=len(position.view.legal))
    while (answer := tidy(await ask(answers, prompt))) not in ("q", "quit"):
        meant = choices_meant(answer, position.view)
        if len(meant) == 1:
            return meant[0]
        say(_("Type the number of one of the choices."))
    return None
