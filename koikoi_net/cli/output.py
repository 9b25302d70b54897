"""Errors and progress, which go to standard error."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.safe_text import printable


def report(failure: Failure) -> None:
    print(_("error: {message}").format(message=printable(failure.message)), file=sys.stderr)
    print(_("hint: {hint}").format(hint=printable(failure.hint)), file=sys.stderr, flush=True)


def explained(error: BaseException) -> Failure:
    from koikoi_net.cli.hints.explain import explain  # it loads every kind of error, and trio

    return explain(error)


def reported(error: Exception) -> Exit:
    report(failure := explained(error))
    return failure.code


def for_shell(text: str | Path) -> str:
    """A path or a name as it is typed in a command."""
    text = str(text)
    if os.name != "nt":
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:\\/-]+", text):
        return text
    # Double quotes serve both of Windows's shells, but PowerShell expands `$` inside them.
    return "'" + text.replace("'", "''") + "'" if re.search('[$`"]', text) else f'"{text}"'


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Takes how much is done, and of how much. It shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Results pass above the bar when they share its terminal, and must not otherwise.
    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
