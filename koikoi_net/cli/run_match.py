"""Seating a peer at the right kind of screen, and seeing the match through."""

import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from random import Random
from types import FrameType
from typing import TypeAlias

import trio
import typer

from koikoi_net.bots.levels import LEVELS
from koikoi_net.cli.endings import failure_of, print_ending
from koikoi_net.cli.play_flags import PlayFlags
from koikoi_net.cli.uploading import offer_upload
from koikoi_net.errors import BadName, Exit
from koikoi_net.language import _
from koikoi_net.play.bot_screen import BotScreen
from koikoi_net.play.errors import Declined
from koikoi_net.play.frontend import Ending, Left, Lobby, Screen
from koikoi_net.play.peer import LocalPlayer, Peer
from koikoi_net.protocol.errors import Cheat
from koikoi_net.storage.config import write_setting
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.home import DEFAULT_NAME, Home
from koikoi_net.storage.readiness import check_ready
from koikoi_net.terminal.answers import Answers
from koikoi_net.terminal.json_lines import JsonLines
from koikoi_net.terminal.lines import has_full_screen, say
from koikoi_net.terminal.plain.lobby import PlainLobby
from koikoi_net.terminal.plain.screen import PlainScreen
from koikoi_net.text import check_name
from koikoi_net.transport.tasks import background, gravest

Seated: TypeAlias = Callable[[Peer], None]


def run_match(
    playing: PlayFlags, make_peer: Callable[[LocalPlayer], Peer], *, hints: bool = False
) -> None:
    async def sit(me: LocalPlayer, seated: Seated) -> None:
        with closing(make_peer(me)) as peer:
            seated(peer)
            await peer.run()

    run_sitting(playing, sit, hints=hints)


def run_sitting(
    playing: PlayFlags,
    sit: Callable[[LocalPlayer, Seated], Awaitable[None]],
    *,
    hints: bool = False,  # which are for practice
) -> None:
    """`sit` plays one match or several, and says which peer is playing."""
    home = Home.locate()
    if not hints:
        check_ready(home)  # before a friend is kept waiting
    config = home.config()
    name = playing.name or config.name or (_ask_name(home) if playing.attended else DEFAULT_NAME)
    lesson = playing.attended and not home.has_had_lesson()
    answers = Answers()
    json_lines = JsonLines(answers, accept_all=playing.yes)
    lobby: Lobby = json_lines if playing.as_json else PlainLobby(answers, accept_all=playing.yes)
    peer: Peer | None = None
    printed: Ending | None = None

    def seated(new: Peer) -> None:
        nonlocal peer
        peer = new

    def debrief(ending: Ending) -> None:
        nonlocal printed
        if ending is not printed:
            printed = ending
            print_ending(ending)

    async def play(screen: Screen) -> None:
        if playing.bot:
            screen = BotScreen(LEVELS[playing.bot](Random()), screen)
        try:
            await sit(
                LocalPlayer(home, name, lobby, screen, playing.timeout, playing.matches), seated
            )
        except Cheat:
            if peer and peer.file:
                peer.file.retire()
            raise
        finally:
            if lesson and peer and peer.started:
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
        if isinstance(error := gravest(raised), Declined):
            return say(str(error))
        _raise_unless_finished(error, peer)
        assert peer
        if not peer.ending:
            peer.ending = peer.make_ending()
            if playing.as_json:
                trio.run(json_lines.finish, peer.ending)

    if peer and peer.ending and not playing.as_json:
        debrief(peer.ending)
        if playing.attended and config.server and peer.ending.opponent:
            offer_upload(peer.ending.log_path, config)
    return None


def _raise_unless_finished(error: BaseException, peer: Peer | None) -> None:
    """To leave after the end of a match is no failure."""
    if isinstance(error, BrokenPipeError):
        raise error from None
    if peer and (peer.ending or peer.complete) and isinstance(error, Left | KeyboardInterrupt):
        return
    if type(error) is Left and peer and peer.file:
        say(_("The match is saved. Continue it with:"), f"  koikoi resume {peer.file.stored.id}")
        raise typer.Exit(Exit.INCOMPLETE) from None
    raise failure_of(error, peer) from None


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
