"""The `koikoi-server` command line. Its options are made from the fields of `Settings`.

`commands` is slow to load, and `--help` and the workers need none of it, so it is imported late.
"""

import inspect
import io
import os
import re
import signal
import sys
from collections.abc import Callable
from dataclasses import Field, fields
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from koikoi_net import __version__
from koikoi_net.errors import Exit, Failure
from koikoi_net.safe_text import printable
from replay_server.settings import Settings

_PROGRAM = "koikoi-server"
_EPILOG = "An option with a value is also read from a variable, as KOIKOI_SERVER_DATABASE."

_app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Any terminal can then show any name.
    # Uvicorn raises this again once it has shut down. An exit closes the database properly.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    command = typer.main.get_command(_app)
    try:
        with command.make_context(_PROGRAM, sys.argv[1:]) as context:
            command.invoke(context)
    except typer.Exit:
        return
    except typer.TyperException as error:
        _fail(_misuse(error))
    except Failure as failure:
        _fail(failure)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        _fail(Failure(cause, "check the path, its permissions and the free space", Exit.LOCAL))
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)


def flag(setting: Field[Any]) -> str:
    return "--" + setting.name.replace("_", "-")


def variable(setting: Field[Any]) -> str:
    return f"KOIKOI_SERVER_{setting.name.upper()}"


def shown_default(setting: Field[Any]) -> str:
    """The default as one would type it; empty if there is none."""
    default, metavar = setting.default, setting.metadata["option"].metavar
    if isinstance(default, bool):
        return "on" if default else "off"
    if isinstance(default, int) and metavar == "SIZE":
        return f"{default >> 30}GiB" if default >> 30 else f"{default >> 10}KiB"
    if isinstance(default, float):
        return f"{default:g}"
    return str(default or "")


def _command(name: str, *settings: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a function, with a flag for each of these settings in place of its `**flags`."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        *own, _ = inspect.signature(function).parameters.values()
        flags = [_parameter(setting) for setting in fields(Settings) if setting.name in settings]
        function.__signature__ = inspect.Signature(own + flags)  # type: ignore[attr-defined]
        return _app.command(name, epilog=_EPILOG)(function)

    return register


def _parameter(setting: Field[Any]) -> inspect.Parameter:
    about = setting.metadata["option"]
    default = f" (default: {shown})" if (shown := shown_default(setting)) else ""
    option = typer.Option(flag(setting), metavar=about.metavar, help=about.help + default)
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(
        setting.name, kind, default=None, annotation=Annotated[str | None, option]
    )


@_app.callback(invoke_without_command=True)
def _koikoi_server(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """An archive of verified Koi-Koi matches, and a relay."""
    if version or context.invoked_subcommand is None:
        print(f"{_PROGRAM} {__version__}" if version else context.get_help())
        raise typer.Exit


@_command("serve", *(setting.name for setting in fields(Settings)))
def _serve(**flags: str | None) -> None:
    """Run the archive, its pages and the relay."""
    from replay_server import commands

    commands.serve(_settings(flags))


@_app.command("fetch-runtime")
def _fetch_runtime() -> None:
    """Download what the page at /play runs on, with npm."""
    from koikoi_net.browser import runtime

    if not runtime.is_fetched():
        runtime.fetch()
    print(f"The runtime is in {printable(str(runtime.folder()))}.")


@_app.command("export-page")
def _export_page(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A new or empty folder")],
    relay: Annotated[
        str | None, typer.Option(metavar="URL", help="The only relay that the copy dials")
    ] = None,
) -> None:
    """Write the page that plays and checks as static files."""
    from koikoi_net.browser.export import export_page

    dialled = export_page(Path(folder), relay)
    print(f"Exported the page to {printable(folder)}. Serve it from an origin of its own.")
    if dialled:
        print(f"It plays through {dialled}, and no other relay.")
    else:
        print("With no --relay, it has only practice and checking.")


@_command("remove", "database")
def _remove(
    match: Annotated[str, typer.Argument(metavar="ID|URL", help="The match's id or link")],
    force: Annotated[bool, typer.Option("--force", help="Bar it even if it is not here")] = False,
    **flags: str | None,
) -> None:
    """Take a match down, and keep it from being uploaded again."""
    from replay_server import commands

    commands.remove(_settings(flags), match, force)


@_command("export", "database")
def _export(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="A new or empty folder")],
    **flags: str | None,
) -> None:
    """Write every log, upload time and removal to a folder."""
    from replay_server import commands

    commands.export(_settings(flags), Path(folder))


@_command("import", "database")
def _import(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="An export, or any logs")],
    **flags: str | None,
) -> None:
    """Verify and add the logs in a folder, and apply its removals."""
    from replay_server import commands

    commands.import_(_settings(flags), Path(folder))


def _settings(flags: dict[str, str | None]) -> Settings:
    """A flag beats its variable. An empty value is an error: it could drop a token unnoticed.

    Typer's own variables would count an empty one as unset, and its errors repeat the value.
    """
    values = {}
    for setting in fields(Settings):
        if setting.name not in flags:
            continue
        source, text = flag(setting), flags[setting.name]
        if text is None:
            source, text = variable(setting), os.environ.get(variable(setting))
        try:
            if text is not None:
                values[setting.name] = setting.metadata["option"].parse(text.strip())
        except ValueError as error:
            hint = f"see {_PROGRAM} serve --help"
            raise Failure(f"{source} must be {error}", hint, Exit.USAGE) from None
    return Settings(**values)


def _misuse(error: typer.TyperException) -> Failure:
    """Only a flag is repeated back: a stray word may be a token or a database URL."""
    said: str = getattr(error, "format_message", error.__str__)()
    context = getattr(error, "ctx", None)
    option = getattr(error, "option_name", "")
    if context and context.parent is None:
        message = (
            "the first argument must be serve, fetch-runtime, export-page, remove, export or import"
        )
    elif hasattr(error, "possibilities") and re.fullmatch("--?[a-z][a-z-]*", option):
        message = f"there is no option {option}"
    elif hasattr(error, "param") or (option and not hasattr(error, "possibilities")):
        message = said[:1].lower() + said[1:].rstrip(".")  # An argument or a value is missing.
    else:
        message = "there is an extra argument"
    return Failure(
        message, f"see {context.command_path if context else _PROGRAM} --help", Exit.USAGE
    )


def _fail(failure: Failure) -> NoReturn:
    print(f"error: {printable(failure.message)}\nhint: {failure.hint}", file=sys.stderr)
    sys.exit(failure.code)
