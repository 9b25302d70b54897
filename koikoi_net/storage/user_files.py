"""Reading the files that users name, as their editors really save them."""

import codecs
import re
import stat
import sys
import tomllib
from pathlib import Path
from typing import Any

from koikoi_net.storage.errors import UnreadableFile

STDIN = Path("-")

# Rules and settings take a few hundred bytes.
MAX_TOML = 64 * 1024

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """A file, a pipe, or standard input for `-`. Messages leave it to the caller to name it."""
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            mode = path.stat().st_mode
            if stat.S_ISDIR(mode):
                raise UnreadableFile("it is a folder, not a file")
            if stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
                raise UnreadableFile("it is a device, not a file")
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise UnreadableFile((error.strerror or str(error)).lower()) from None
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise UnreadableFile(f"it is larger than the limit of {size}")
    return data


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and any line ends."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise UnreadableFile(
            f"line {line} is not {encoding.upper()} text; save it as UTF-8"
        ) from None
    # Joining files leaves a mark at the start of each.
    return re.sub("(?m)^\ufeff+", "", re.sub(r"\r+\n?", "\n", text))


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UnreadableFile("it is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        cause = str(error).replace("end of document", f"line {len(text.splitlines())}")
        raise UnreadableFile(f"it is not valid TOML: {cause}") from None
    except ValueError:
        raise UnreadableFile("it holds a number that is far too long") from None


def at_line(text: str, key: str) -> str:
    """`line 3: ` for the last line of TOML that sets `key`, to begin a message with."""
    setting = re.compile(rf"""(?:^|[\s.{{,\["']){re.escape(key)}["']?\s*[=.\]]""")
    lines = [n for n, line in enumerate(text.split("\n"), 1) if setting.search(line.split("#")[0])]
    return f"line {lines[-1]}: " if lines else ""
