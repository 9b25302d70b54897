"""Where each kind of error gets its hint and its exit code."""

import os

import typer

from koikoi_net.archive_client.errors import ServerError
from koikoi_net.cli.hints.archive import failure_for
from koikoi_net.cli.hints.table import HINTS
from koikoi_net.cli.usage import misuse
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.transport.tasks import gravest
from koikoi_net.wording.causes import why


def explain(error: BaseException) -> Failure:
    error = gravest(error)
    if isinstance(error, Failure):
        return error
    if isinstance(error, KeyboardInterrupt):
        return Failure(
            _("interrupted"), _("run the command again when you are ready"), Exit.INTERRUPTED
        )
    if isinstance(error, EOFError | typer.Abort):
        return Failure(_("the question was not answered"), _("run the command again"), Exit.USAGE)
    if isinstance(error, typer.TyperException):
        return misuse(error)
    if isinstance(error, ServerError):
        return failure_for(error)
    for kind in type(error).__mro__:
        for code, hints in HINTS.items():
            if kind in hints:
                return Failure(why(error), _(hints[kind]), code)
    if isinstance(error, OSError):
        message = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        return Failure(message, _("check the free space, the path and its permissions"), Exit.LOCAL)
    if os.environ.get("KOIKOI_DEBUG"):
        raise error
    return Failure(
        _("koikoi met a fault of its own ({kind})").format(kind=type(error).__name__),
        _("your matches are kept; please report it, with what KOIKOI_DEBUG=1 shows"),
        Exit.LOCAL,
    )
