"""Files of records: one, one a line, pretty-printed one after another, or in an array."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from koikoi_net.formats.errors import MalformedRecord, UnreadableFile
from koikoi_net.formats.record_check import check_record
from koikoi_net.formats.user_files import decode_text
from koikoi_net.game.records import Record
from koikoi_net.game.rules import Rules
from koikoi_net.language import _
from koikoi_net.protocol.logfile import MAGIC
from koikoi_net.text import quoted

# Some five thousand matches.
MAX_RECORDS = 64 * 1024 * 1024

# Most records fit.
_FIRST_WINDOW = 32 * 1024

_BETWEEN = re.compile(r"[\s,\[\]]*")
_NEXT_RECORD = re.compile(r"^\{", re.MULTILINE)


class Found(NamedTuple):
    """One JSON value of a file, or what is wrong with the text in its place."""

    line: int
    value: object
    problem: str = ""

    def check(self, rules: Rules | None = None, *, rescore: bool = False) -> Record:
        if self.problem:
            raise MalformedRecord(self.problem)
        return check_record(self.value, rules, rescore=rescore)


def find_records(data: bytes) -> Iterator[Found]:
    """Raises `UnreadableFile` at once if there are none. A broken line does not hide the next."""
    if data.startswith(MAGIC):
        raise UnreadableFile(_("it is a log, for koikoi verify or koikoi replay, and not a record"))
    text = decode_text(data)
    start = _skip(text, 0)
    if not text.startswith("{", start):
        if first := _NEXT_RECORD.search(text):
            message = _("what comes before line {line} is not a JSON record")
            raise UnreadableFile(message.format(line=text.count("\n", 0, first.start()) + 1))
        raise UnreadableFile(
            _("it holds no JSON record") if text.strip() else _("the file is empty")
        )
    return _values(text, start)


def _values(text: str, start: int) -> Iterator[Found]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line = text.count("\n", 0, start) + 1
    while start < len(text):
        try:
            value, end = _decode(decoder, text, start)
            yield Found(line, value)
        except (ValueError, RecursionError, MalformedRecord) as error:
            yield Found(line, None, _problem(error, line, start - text.rfind("\n", 0, start) - 1))
            following = _NEXT_RECORD.search(text, start + 1)
            end = following.start() if following else len(text)
        end = _skip(text, end)
        line += text.count("\n", start, end)
        start = end


def _decode(decoder: json.JSONDecoder, text: str, start: int) -> tuple[object, int]:
    """From a window of the text: an error counts all the lines before it, which is quadratic."""
    size = _FIRST_WINDOW
    while True:
        window, is_all = text[start : start + size], start + size >= len(text)
        try:
            value, length = decoder.raw_decode(window)
            if is_all or window[0] == "{" or length + 2 < size:  # 1e-5 may be cut to 1e-
                return value, start + length
        except json.JSONDecodeError as error:
            if is_all or "\n" in window[error.pos :]:  # no token runs past the end of a line
                raise
        size *= 2


def _skip(text: str, start: int) -> int:
    between = _BETWEEN.match(text, start)
    assert between
    return between.end()


def _problem(error: Exception, line: int, indent: int) -> str:
    """`line` and `indent` say where the value began."""
    if isinstance(error, json.JSONDecodeError):
        return _("not valid JSON at line {line}, column {column}: {cause}").format(
            line=line + error.lineno - 1,
            column=error.colno + (indent if error.lineno == 1 else 0),
            cause=error.msg,
        )
    if isinstance(error, MalformedRecord):
        return str(error)
    return _("the JSON is nested too deeply, or holds a number that is far too long")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value:
            raise MalformedRecord(_("the key {key} is given twice").format(key=quoted(key)))
    return found
