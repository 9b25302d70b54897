"""The `koikoi` entry point. Commands import what is slow to load only when they run."""

import gc
import io
import os
import re
import sys
from contextlib import suppress
from glob import glob
from typing import NoReturn

import typer

from koikoi_net.cli.app import build_app
from koikoi_net.cli.language_choice import chosen_language
from koikoi_net.cli.output import explained, report
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import ENGLISH, speaking
from koikoi_net.terminal.lines import say_json

# With --json, these end on an `error` event if they fail.
_PLAYING = ("practice", "host", "join", "resume", "play", "drill")
_READING_FILES = ("verify", "replay", "review", "score", "upload")

# At Python's own 700, collections take a tenth of the time to the first screen.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def main() -> NoReturn:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _secure_standard_streams()
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run one command, and turn whatever stops it into two lines and an exit code."""
    try:
        # What a program reads is the same in every language.
        language = ENGLISH if "--json" in arguments else chosen_language()
    except Failure as failure:
        report(failure)
        return failure.code
    with speaking(language):
        return _run(arguments)


def _run(arguments: list[str]) -> int:
    if os.name == "nt":
        arguments = with_files_matched(arguments)
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    command = typer.main.get_command(build_app(loaded=arguments[:2]))
    try:
        try:
            with command.make_context("koikoi", arguments) as context:
                command.invoke(context)
        finally:
            sys.stdout.flush()
    except typer.Exit as finished:
        return finished.exit_code
    except BrokenPipeError:
        _drop_output()
        return Exit.LOCAL
    except (Exception, KeyboardInterrupt, BaseExceptionGroup) as error:
        failure = explained(error)
        if isinstance(error, OSError):
            _drop_output()
        with suppress(OSError):
            report(failure)
            if "--json" in arguments and arguments[0] in _PLAYING:
                fields = {"message": failure.message, "hint": failure.hint, "fatal": True}
                say_json({"event": "error", **fields})
        return failure.code
    return Exit.DONE


def with_files_matched(arguments: list[str]) -> list[str]:
    """Windows's shells leave `*.koikoi` to the program. Names and invites must stay as typed."""
    if not arguments or arguments[0] not in _READING_FILES:
        return arguments
    # No Windows file has these in its name, but many have brackets.
    matched = (re.search("[*?]", word) and glob(word.replace("[", "[[]")) for word in arguments)
    return [
        name
        for word, files in zip(arguments, matched, strict=True)
        for name in sorted(files or [word])
    ]


def _drop_output() -> None:
    """Or Python complains at exit about what it still cannot write."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _secure_standard_streams() -> None:
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        stream = getattr(sys, name)
        if stream is None:
            # Or the next file opened, perhaps a log, would take the closed stream's place.
            null = os.open(os.devnull, os.O_RDWR)
            setattr(sys, name, os.fdopen(null, "w" if descriptor else "r"))
        elif isinstance(stream, io.TextIOWrapper) and descriptor:
            stream.reconfigure(errors="backslashreplace")
