"""Reading the files that users name, as their editors really save them."""

import json
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.language import N_, _
from koikoi_net.text import narrowed

STDIN = Path("-")

# Rules and settings take a few hundred bytes.
MAX_TOML = 64 * 1024
# tomllib's memory grows with the square of the parts of a dotted key, which is on one line.
_MAX_DOTS = 80
_LONE_DOT = re.compile(r"(?<!\.)\.(?!\.)")

# What stands before a value in quotes, the value, and the start of a comment after it.
_AROUND_A_VALUE = re.compile(
    r"""(?m)^([^#＃=＝\n]*+(?:[=＝][^\S\n]*+)?)"""
    r"""(?:("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')|[＂“”]([^＂“”"\n]*+)[＂“”])?"""
    r"""([^\S\n]*+＃?)"""
)


@contextmanager
def naming(
    path: Path, kind: type[UnreadableFile], sentence: str = N_("cannot read {path}: {cause}")
) -> Iterator[None]:
    """Say which file was unreadable, in an error of this kind unless it is of a narrower one."""
    try:
        yield
    except UnreadableFile as error:
        kind = type(error) if isinstance(error, kind) else kind
        raise kind(_(sentence).format(path=path, cause=error)) from None


def read_bytes(path: Path, limit: int) -> bytes:
    """A file, a pipe, or standard input for `-`. Its errors leave the path to `naming`."""
    with _reading():
        if path == STDIN:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with opened(path) as file:
                data = file.read(limit + 1)
    if len(data) > limit:
        raise UnreadableFile(past_the_limit(limit))
    return data


def past_the_limit(limit: int) -> str:
    size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
    return _("it is larger than the limit of {size}").format(size=size)


def opened(path: Path) -> BinaryIO:
    with _reading():
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise UnreadableFile(_("it is a folder, not a file"))
        if stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
            raise UnreadableFile(_("it is a device, not a file"))
        return path.open("rb")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UnreadableFile(_("no such file or directory")) from None
    except PermissionError:
        raise UnreadableFile(_("permission denied")) from None
    except OSError as error:
        raise UnreadableFile((error.strerror or str(error)).lower()) from None


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and any line ends."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        message = _("line {line} is not {encoding} text; save it as UTF-8")
        raise UnreadableFile(message.format(line=line, encoding=error.encoding.upper())) from None
    # Joining files leaves a mark at the start of each.
    return re.sub("(?m)^\ufeff+", "", re.sub(r"\r+\n?", "\n", text))


def toml_text(data: bytes) -> str:
    """Mends the full-width names, signs and quotes of an input method. Values stay as typed."""

    def mend(found: re.Match[str]) -> str:
        before, value, in_wide_quotes, after = found.groups()
        value = (value or "") if in_wide_quotes is None else f'"{in_wide_quotes}"'
        return narrowed(before) + value + narrowed(after)

    return _AROUND_A_VALUE.sub(mend, decode_text(data))


def has_too_many_dots(line: str) -> bool:
    return len(_LONE_DOT.findall(line)) > _MAX_DOTS


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # every command reads the settings, but many homes have none

    for number, line in enumerate(text.split("\n"), 1):
        if has_too_many_dots(line):
            raise UnreadableFile(_("line {line} has far too many dots").format(line=number))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UnreadableFile(_("it is nested too deeply")) from None
    except tomllib.TOMLDecodeError as error:
        cause = str(error).replace("end of document", f"line {len(text.splitlines())}")
        raise UnreadableFile(_("it is not valid TOML: {cause}").format(cause=cause)) from None
    except ValueError:
        raise UnreadableFile(_("it holds a number that is far too long")) from None


def at_line(text: str, key: str, cause: object) -> str:
    """`cause`, after the number of the last line of TOML that sets `key`."""
    setting = re.compile(rf"""(?:^|[\s.{{,\["']){re.escape(key)}["']?\s*[=.\]]""")
    lines = [n for n, line in enumerate(text.split("\n"), 1) if setting.search(line.split("#")[0])]
    return _("line {line}: {cause}").format(line=lines[-1], cause=cause) if lines else str(cause)
