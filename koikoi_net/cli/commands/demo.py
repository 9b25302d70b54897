"""`koikoi demo`: two real processes, with homes of their own, play over loopback."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from koikoi_net.cli.options import RoundsFlag, chosen_rules
from koikoi_net.cli.output import for_shell
from koikoi_net.errors import Exit, Failure
from koikoi_net.game.cards import parse_card
from koikoi_net.game.events import Drew, Played, TurnEnded
from koikoi_net.game.round import Turn
from koikoi_net.language import _, ngettext
from koikoi_net.protocol.verify import verify_log
from koikoi_net.terminal.lines import say, say_all
from koikoi_net.text import joined
from koikoi_net.wording.match import narrate, points, standing
from koikoi_net.wording.verdicts import describe, reason
from koikoi_net.wording.yaku import yaku_list

NAMES = ("Crane", "Moon")
# Slow enough for a person to see that a game is going on.
_TURN_PAUSE = 0.12


def demo(rounds: RoundsFlag = 3) -> None:
    rounds = chosen_rules("standard", None, rounds).rounds
    who = ngettext(
        "Two bots, {first} and {second}, play {count} round in separate processes, over TLS on "
        "this machine.",
        "Two bots, {first} and {second}, play {count} rounds in separate processes, over TLS on "
        "this machine.",
        rounds,
    ).format(first=NAMES[0], second=NAMES[1], count=rounds)
    how = _(
        "Each shuffles an encrypted deck and proves the shuffle sound, so neither can see the "
        "other's hand."
    )
    say(joined(who, how), "")
    with ExitStack() as stack:
        homes = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="koikoi-bots-")))
        listening = ["host", "--bind", "127.0.0.1", "--port", "0", "--rounds", str(rounds)]
        events = _events(_start(stack, homes, 0, listening))
        guest = _start(stack, homes, 1, ["join", next(events)["invite"], "--yes"])
        while (event := next(events))["event"] != "result":
            _show(event)
        guest.wait()
        log = Path(tempfile.mkdtemp(prefix="koikoi-demo-"), f"{event['id']}.koikoi")
        shutil.copy(event["log"], log)

    say(_("Now the log is checked from the start, as anyone could check it."), "")
    verdict = verify_log(log.read_bytes())
    say_all(describe(verdict))
    if verdict.verdict != "valid":
        raise Failure(
            reason(verdict), _("please report it, with {file}").format(file=log), Exit.INVALID
        )
    say("", _("The log is kept in:"), f"  {log}")
    say("", _("Next:"), f"  koikoi replay {for_shell(log)}", "  koikoi practice")


def _start(
    stack: ExitStack, homes: Path, seat: int, command: list[str]
) -> "subprocess.Popen[bytes]":
    flags = ["--name", NAMES[seat], "--bot", "normal", "--json", "--timeout", "60"]
    process = subprocess.Popen(
        # -P keeps files in the current folder from being imported.
        [sys.executable, "-P", "-m", "koikoi_net", *command, *flags],
        env={**os.environ, "KOIKOI_HOME": str(homes / NAMES[seat]), "KOIKOI_PUBLIC_RELAYS": "off"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL if seat else subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def _events(host: "subprocess.Popen[bytes]") -> Iterator[dict[str, Any]]:
    cause = _("it ended without a word")
    for line in host.stdout or ():
        event = json.loads(line)
        if event["event"] == "error":
            cause = event["message"]
            break
        yield event
    hint = _("the demo needs a temporary folder and a port on 127.0.0.1")
    raise Failure(_("the hosting bot stopped: {cause}").format(cause=cause), hint, Exit.LOCAL)


def _show(event: dict[str, Any]) -> None:
    if event["event"] == "turn":
        seat, (played, drawn) = event["seat"], map(parse_card, (event["play"], event["draw"]))
        first, second = (tuple(map(parse_card, event[f"{k}_captures"])) for k in ("play", "draw"))
        ended = TurnEnded(Turn(seat, played, first, drawn, second, event["decision"]))
        steps = (Played(seat, played, first), Drew(seat, drawn, second), ended)
        say_all(f"  {sentence}" for step in steps if (sentence := narrate(step, NAMES)))
        if sys.stdout.isatty():
            time.sleep(_TURN_PAUSE)
    elif event["event"] == "round":
        seat, how = event["winner"], _("Round {round} is a draw. Score: {score}.")
        if seat is not None:
            how = _("Round {round} goes to {name} for {points}, with {yaku}. Score: {score}.")
        said = how.format(
            round=event["round"],
            name=NAMES[seat or 0],
            points=points(event["points"][seat or 0]),
            yaku=yaku_list(event["yaku"]) or _("a lucky hand"),
            score=standing(event["totals"], NAMES),
        )
        say(said, "")
