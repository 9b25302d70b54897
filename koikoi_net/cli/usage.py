"""`--help` and mistakes in a command line. Typer has these only in English."""

import shutil
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

import typer
from rich.cells import cell_len
from typer.core import TyperCommand, TyperGroup

from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.safe_text import printable
from koikoi_net.terminal.lines import padded
from koikoi_net.terminal.wrapping import wrapped
from koikoi_net.text import joined, listed, narrowed, quoted

# The flags whose digits may come from an input method.
_NUMBERS = ("N", "PORT", "SECONDS")
_WIDEST_HELP = 80
# A longer flag has its text on the next line.
_WIDEST_FLAG = 26


class Command(TyperCommand):
    allow_extra_args = True  # to be refused below, in our own words

    def get_help(self, ctx: Any) -> str:
        params = [param for param in self.params if not getattr(param, "hidden", False)]
        arguments = [param for param in params if param.param_type_name == "argument"]
        usage = " ".join(["[OPTIONS]", *map(_placeholder, arguments)])
        sections = {
            _("Arguments:"): [(_placeholder(param), _about(param)) for param in arguments],
            _("Options:"): _options([param for param in params if param not in arguments]),
        }
        return _page(f"{ctx.command_path} {usage}", self.help, sections)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        numeric = {flag for p in self.params if p.metavar in _NUMBERS for flag in p.opts}
        args = [narrowed(word) if flag in numeric else word for flag, word in pairwise(["", *args])]
        try:
            extra = super().parse_args(ctx, args)
        except typer.TyperException as error:
            raise misuse(error, ctx.command_path) from None
        if extra:
            message = _("unexpected extra argument: {words}").format(words=" ".join(extra))
            hint = _("put a value with spaces in quotes; {command} --help shows how it is used")
            raise Failure(message, hint.format(command=ctx.command_path), Exit.USAGE)
        return extra


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        commands = [(name, _(str(command.help))) for name, command in self.commands.items()]
        sections = {_("Options:"): _options(self.params), _("Commands:"): commands}
        return _page(f"{ctx.command_path} [OPTIONS] COMMAND [ARGS]...", self.help, sections)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            message = _("no such command: {name}").format(name=quoted(args[0]))
            hint = _nearest(get_close_matches(args[0][:80], self.commands))
            raise Failure(message, hint or _("koikoi --help lists the commands"), Exit.USAGE)
        return super().resolve_command(ctx, args)


def misuse(error: typer.TyperException, command: str = "koikoi") -> Failure:
    """Typer keeps the classes of its errors private, so they are told apart by their fields."""
    hint = _("{command} --help shows how it is used").format(command=command)
    flag = printable(getattr(error, "option_name", ""))
    if hasattr(error, "possibilities"):
        message = _("no such option: {flag}").format(flag=flag)
        hint = _nearest(sorted(error.possibilities or [])) or hint
    elif flag:
        message = _("{flag} lacks its value, or was given one that it does not take")
        message = message.format(flag=flag)
    elif param := getattr(error, "param", None):
        name = param.opts[0] if param.param_type_name == "option" else _placeholder(param)
        said = _("{name} is missing") if hasattr(error, "param_type") else _expected(param)
        message = said.format(name=name, least=param.min, most=param.max)
    else:
        message = str(error)
    return Failure(message, hint, Exit.USAGE)


def _expected(param: Any) -> str:
    """Only numbers are left to typer to check."""
    if param.min is None:
        return _("{name} must be a number")
    if param.max is None:
        return _("{name} must be a whole number from {least} up")
    return _("{name} must be a whole number from {least} to {most}")


def _nearest(names: list[str]) -> str:
    return _("did you mean {names}?").format(names=listed(names, "or")) if names else ""


def _placeholder(param: Any) -> str:
    name = str(param.name).upper()
    return str(param.metavar or (name if param.required else f"[{name}]"))


def _about(param: Any) -> str:
    text = _(param.help) if param.help else ""
    if param.default is None or isinstance(param.default, bool):
        return text
    return joined(text, _("The default is {value}.").format(value=param.default))


def _options(params: list[Any]) -> list[tuple[str, str]]:
    def flags(param: Any) -> str:
        names = ", ".join(sorted(param.opts, key=len))
        return names if param.is_flag else f"{names} {param.metavar or str(param.name).upper()}"

    return [
        *((flags(param), _about(param)) for param in params),
        ("-h, --help", _("Show this help.")),
    ]


def _page(usage: str, summary: str | None, sections: dict[str, list[tuple[str, str]]]) -> str:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST_HELP) - 1, _WIDEST_FLAG + 20)
    lines = [_("Usage: {command}").format(command=usage), "", *wrapped(_(str(summary)), width)]
    for heading, rows in sections.items():
        if not rows:
            continue
        lead = min(max(cell_len(name) for name, text in rows), _WIDEST_FLAG) + 4
        lines += ["", heading]
        for name, text in rows:
            beside = [""] * (cell_len(name) > _WIDEST_FLAG) + wrapped(text, width - lead)
            for index, line in enumerate(beside):
                lines.append((padded("" if index else f"  {name}", lead) + line).rstrip())
    return "\n".join(lines)
