"""Seating a peer at the right kind of screen, and seeing the match through.

What is needed only afterwards is imported then, so that the first screen does not wait for it.
"""

import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from types import FrameType

import trio
import typer

from koikoi_net.bots.levels import LEVELS
from koikoi_net.cli.play_flags import PlayFlags
from koikoi_net.errors import BadName, Exit
from koikoi_net.language import _
from koikoi_net.link.errors import Declined
from koikoi_net.link.plans import Plan
from koikoi_net.play.driver import Carrier, Driver, LocalPlayer
from koikoi_net.play.frontend import Ending, Left, Lobby, Screen
from koikoi_net.storage.config import write_setting
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.home import DEFAULT_NAME, Home
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.readiness import check_ready
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.json_lines import JsonLines
from koikoi_net.terminal.lines import has_full_screen, say
from koikoi_net.terminal.plain.lobby import PlainLobby
from koikoi_net.terminal.plain.screen import PlainScreen
from koikoi_net.text import check_name
from koikoi_net.transport.tasks import background, gravest
from koikoi_net.wording.causes import why


def run_match(
    playing: PlayFlags,
    plan: Plan,
    network: Carrier | None = None,  # None in practice
    file: MatchFile | None = None,  # the seat to resume
    greeting: Sequence[str] = (),
) -> None:
    home, hints = Home.locate(), network is None
    if network:
        check_ready(home)  # before a friend is kept waiting
    config = home.config()
    name = playing.name or config.name or (_ask_name(home) if playing.attended else DEFAULT_NAME)
    lesson = playing.attended and not home.has_had_lesson()
    answers = Answers()
    json_lines = JsonLines(answers, accept_all=playing.yes)
    lobby: Lobby = json_lines if playing.as_json else PlainLobby(answers, accept_all=playing.yes)
    bot = LEVELS[playing.bot](Random()) if playing.bot else None
    driver: Driver | None = None
    printed: Ending | None = None

    def debrief(ending: Ending) -> None:
        from koikoi_net.cli.endings import print_ending

        nonlocal printed
        if ending is not printed:
            printed = ending
            print_ending(ending)

    async def play(screen: Screen) -> None:
        nonlocal driver
        me = LocalPlayer(name, lobby, screen, playing.timeout, playing.matches, bot)
        driver = Driver(me, keeper, plan, network)
        for line in greeting:
            lobby.notice(line)
        try:
            await driver.run()
        finally:
            if lesson and driver.opening:
                with suppress(CannotWrite):
                    home.note_lesson()

    async def play_in_lines(screen: JsonLines | PlainScreen) -> None:
        async with background() as tasks:
            # A bot may be a background job, which reading its terminal would stop.
            if not playing.bot or (playing.as_json and not answers.is_terminal):
                tasks.start_soon(screen.attend)
            await play(screen)

    # An interrupt that struck the link's own task would leave no link to say goodbye on.
    run = partial(trio.run, restrict_keyboard_interrupt_to_checkpoints=True)
    _interrupt_on_termination()
    keeper, error = HomeKeeper(home, file), None
    try:
        if playing.as_json:
            run(play_in_lines, json_lines)
        elif playing.plain or not has_full_screen():
            plain = PlainScreen(
                answers, debrief, hints=hints, lesson=lesson, attended=playing.attended
            )
            run(play_in_lines, plain)
        else:
            from koikoi_net.terminal.fullscreen.run import play_full_screen

            play_full_screen(play, hints=hints, lesson=lesson)
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as raised:
        error = gravest(raised)
    finally:
        file = keeper.file
        keeper.close()

    if isinstance(error, BrokenPipeError):
        raise error from None
    from koikoi_net.cli.endings import failure_of
    from koikoi_net.cli.uploading import offer_upload

    if isinstance(error, Declined):
        say(why(error))
        error = None
    # To leave after the end of a match is no failure, unless it leaves another behind.
    if driver and driver.endings and isinstance(error, Left | KeyboardInterrupt | None):
        ending = driver.endings[-1]
        is_latest = driver.opening is not None and driver.opening.header == ending.log.header
        if playing.as_json and is_latest and ending is not driver.ending:
            trio.run(json_lines.finish, replace(ending, rematch=None))
        elif is_latest and not playing.as_json:
            debrief(ending)
        error = error if driver.unfinished else None
    if driver and driver.endings and network and playing.attended and config.server:
        logs = [Path(ending.log_path) for ending in driver.endings]
        offer_upload(logs, config, asking=not isinstance(error, KeyboardInterrupt))
    if type(error) is Left and file:
        say(_("The match is saved. Continue it with:"), f"  koikoi resume {file.stored.id}")
        raise typer.Exit(Exit.INCOMPLETE)
    if error:
        raise failure_of(error, file)
    return


def _ask_name(home: Home) -> str:
    say(_("What should your friends call you? It goes into the log of each match that you play."))
    prompt = _("Name [{default}]:").format(default=DEFAULT_NAME)
    while True:
        try:
            name = check_name(input(prompt + " ").strip() or DEFAULT_NAME)
        except (BadName, UnicodeError) as error:
            say(_("Sorry: {cause}.").format(cause=error))
        else:
            write_setting(home.config_path, "name", name)
            return name


def _interrupt_on_termination() -> None:
    """So that a closed window or `kill` still takes down a port mapping."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        # A background job ignores Ctrl-C, and trio then sets no handler that stops it safely.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _interrupt)


def _interrupt(number: int, frame: FrameType | None) -> None:
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)
